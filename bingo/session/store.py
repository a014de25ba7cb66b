"""The state file: a session's settings and its journal, in SQLite."""

import contextlib
import hashlib
import os
import sqlite3
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import msgspec

from bingo.errors import (
    BingoError,
    FormatError,
    HostError,
    NewerError,
    Remedy,
    WriteError,
)
from bingo.formats.files import reading, system_cause
from bingo.language import tr
from bingo.session.images import WAL, Image

APPLICATION_ID = int.from_bytes(b"BNGO")
VERSION = 4
SQLITE_START = b"SQLite format 3\0"


class UnsavedError(WriteError):
    """It is worded for each reader, since the terminal and all the caller's pages are told."""

    def __init__(self, path: str, why: object = None) -> None:
        self._path, self._why = path, why
        super().__init__(str(self))

    def __str__(self) -> str:
        why = self._why or tr("the disk is full or failing; free some space and try again")
        return tr("cannot write {file}: {cause}", file=self._path, cause=why)


class Settings(NamedTuple):
    deck: bytes
    caller_key: str  # "" in a copy, until it is hosted
    seed: int | None
    port: int
    id: str  # the same in every copy
    proofs: dict[str, int]  # of card codes that other laptops gave, each with its guest's arrival


def has_session(path: str) -> bool:
    """Whether anything is there. SQLite would delete a session's -wal file to start a new one."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise _not_ours(path)
    size, wal_size = (os.path.getsize(p) if os.path.isfile(p) else 0 for p in (path, path + WAL))
    if wal_size and not size:
        cause = tr(
            "{side_file} is part of a session whose main file is gone: put that file back as"
            " {file}, or rename {side_file} to match it, or delete it to start afresh",
            side_file=path + WAL,
            file=path,
        )
        raise HostError(cause)
    return size > 0


def was_a_session(path: str) -> bool:
    """Whether a damaged file begins as a session does."""
    with reading(path) as file:
        start = file.read(72)
    return start.startswith(SQLITE_START) and start[68:] == APPLICATION_ID.to_bytes(4)


class Store:
    """Holds the file locked until it is closed, or the process dies."""

    def __init__(
        self,
        path: str,
        *,
        creating: tuple[Settings, Sequence[str]] | None = None,
        copy: str | Image | None = None,
    ) -> None:
        """With a `copy`, in another file or in memory, `path` is only what it is called."""
        self.path = path
        self._is_durable = True
        if isinstance(copy, Image):
            place, self.modified = ":memory:", copy.modified
        else:
            place = os.path.abspath(copy or path)
            try:
                # Private, since it holds the caller's key.
                os.close(os.open(place, os.O_RDWR | os.O_CREAT, 0o600))
                self.modified = os.path.getmtime(place)
            except OSError as error:
                raise UnsavedError(path, system_cause(error)) from error
        with self._explaining():
            self._database = sqlite3.connect(
                place, timeout=0, isolation_level=None, check_same_thread=place != ":memory:"
            )
        try:
            with self._explaining():
                if isinstance(copy, Image) and copy.data:
                    self._database.deserialize(copy.for_memory())
                self._open(creating)
        except BingoError:
            self.close()
            raise

    @classmethod
    def copy_of(cls, path: str) -> contextlib.AbstractContextManager[Self]:
        has_session(path)
        return contextlib.closing(cls(path, copy=Image.of_file(path)))

    def _open(self, creating: tuple[Settings, Sequence[str]] | None) -> None:
        execute = self._database.execute
        execute("PRAGMA locking_mode = EXCLUSIVE")
        execute("PRAGMA fullfsync = ON")  # Without it, macOS does not wait for the disk.
        execute("PRAGMA synchronous = FULL")
        with self.transaction():
            if creating:
                self._create(*creating)
        (application,) = execute("PRAGMA application_id").fetchone()
        (version,) = execute("PRAGMA user_version").fetchone()
        if application != APPLICATION_ID and execute("SELECT 1 FROM sqlite_master").fetchone():
            raise _not_ours(self.path)
        if version > VERSION:
            cause = tr(
                "the session is version {version}, from a newer bingo: upgrade to resume it",
                version=version,
            )
            raise NewerError(cause, self.path)
        # Either is a program, which could run for ever.
        if execute("SELECT 1 FROM sqlite_master WHERE type IN ('view', 'trigger')").fetchone():
            raise _not_ours(self.path)
        execute("PRAGMA journal_mode = WAL")

    def _create(self, settings: Settings, records: Sequence[str]) -> None:
        execute = self._database.execute
        execute(f"PRAGMA application_id = {APPLICATION_ID}")
        execute(f"PRAGMA user_version = {VERSION}")
        execute(
            "CREATE TABLE night"
            " (deck BLOB, caller_key TEXT, seed INT, port INT, id TEXT, proofs BLOB)"
        )
        execute("CREATE TABLE journal (id INTEGER PRIMARY KEY, action TEXT NOT NULL)")
        row = (*settings[:-1], msgspec.json.encode(settings.proofs))
        execute("INSERT INTO night VALUES (?, ?, ?, ?, ?, ?)", row)
        self._database.executemany("INSERT INTO journal (action) VALUES (?)", zip(records))

    def close(self) -> None:
        self._database.close()

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        with self._explaining(), self._database as database:
            database.execute("BEGIN EXCLUSIVE")
            yield

    def settings(self) -> Settings:
        with self._explaining():
            execute = self._database.execute
            if not execute("SELECT 1 FROM sqlite_master").fetchone():
                cause = tr(
                    "there is no session in it: if one was, it is in a -wal file, which belongs"
                    " here as {side_file}",
                    side_file=self.path + WAL,
                )
                afresh = Remedy("If not, start afresh", "new", True)
                raise FormatError(cause, self.path, remedies=[afresh])
            row = execute("SELECT * FROM night").fetchone()
        match row:
            case (bytes(), str(key), int() | None, int()):  # It was begun before version 4.
                return Settings._make([*row, hashlib.sha256(key.encode()).hexdigest()[:12], {}])
            case (bytes(), str(), int() | None, int(), str(), bytes(proofs)):
                with contextlib.suppress(msgspec.DecodeError, UnicodeError):
                    known = msgspec.json.decode(proofs, type=dict[str, int])
                    return Settings._make([*row[:-1], known])
        raise damaged(self.path, "its settings are missing")

    def take_over(self, port: int) -> None:
        """Older records stay as they were written, so a session needs just its new number."""
        with self._explaining():
            self._database.execute(f"PRAGMA user_version = {VERSION}")
            self._database.execute("UPDATE night SET port = ?1 WHERE port != ?1", [port])

    def set_caller_key(self, key: str) -> None:
        with self._explaining():
            self._database.execute("UPDATE night SET caller_key = ?", [key])

    def records(self) -> list[tuple[int, str]]:
        with self._explaining():
            return self._database.execute("SELECT id, action FROM journal ORDER BY id").fetchall()

    def append(self, *records: str, outlast_power_cut: bool = True) -> None:
        """Commit all or none. They always outlast the process; waiting for the disk is optional."""
        with self._explaining():
            if outlast_power_cut != self._is_durable:
                level = "FULL" if outlast_power_cut else "NORMAL"
                self._database.execute(f"PRAGMA synchronous = {level}")
                self._is_durable = outlast_power_cut
            rows = ", ".join(["(?)"] * len(records))
            self._database.execute(f"INSERT INTO journal (action) VALUES {rows}", records)

    def as_bytes(self) -> bytes:
        """The whole session as one file, even while it is hosted."""
        with self._explaining():
            return self._database.serialize()

    def make_one_file(self) -> None:
        """Unlike a checkpoint, this must succeed."""
        with self._explaining():
            self._database.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def checkpoint(self) -> None:
        """Bring the main file up to date. If that fails, the -wal file still has everything."""
        with contextlib.suppress(sqlite3.Error):
            self._database.execute("PRAGMA wal_checkpoint")

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:
            match getattr(error, "sqlite_errorcode", 0) & 0xFF:
                case sqlite3.SQLITE_BUSY:
                    raise in_use(self.path) from error
                case sqlite3.SQLITE_NOTADB:
                    raise _not_ours(self.path) from error
                case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                    raise UnsavedError(self.path) from error
                case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
                    raise UnsavedError(self.path, error) from error
            raise damaged(self.path, error) from error


def is_in_use(path: str) -> bool:
    """Whether a host has it. Asking needs no room on the disk."""
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=0)) as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            database.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
    return False


def damaged(path: str, why: object) -> FormatError:
    return FormatError(tr("the session is damaged: {cause}", cause=why), path)


def in_use(path: str) -> HostError:
    return HostError(tr("another bingo host is using {file}", file=path))


def _not_ours(path: str) -> FormatError:
    return FormatError(tr("this file is not a saved session"), path)
