"""The state file: a night's settings and its journal of actions, in SQLite."""

import contextlib
import json
import os
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from bingo.errors import BingoError, FormatError, HostError, WriteError
from bingo.host.wire import Message

APPLICATION_ID = int.from_bytes(b"BNGO")
VERSION = 1


class Settings(NamedTuple):
    deck: bytes
    caller_key: str
    seed: int | None
    port: int


class Store:
    """Holds the file locked until it is closed, or the process dies."""

    def __init__(self, path: str) -> None:
        self.path = path
        try:
            # Private, since it holds the caller's key.
            os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
        except OSError as error:
            raise WriteError(f"cannot write {path}: {error.strerror}") from error
        if not os.path.isfile(path):
            raise self._not_ours()
        with self._explaining():
            self._database = sqlite3.connect(os.path.abspath(path), timeout=0, isolation_level=None)
        try:
            with self._explaining():
                self._open()
        except BingoError:
            self.close()
            raise

    def _open(self) -> None:
        execute = self._database.execute
        execute("PRAGMA locking_mode = EXCLUSIVE")
        execute("BEGIN EXCLUSIVE")
        execute("COMMIT")
        self._is_new = not execute("SELECT 1 FROM sqlite_master").fetchone()
        (application,), (version,) = (
            execute(f"PRAGMA {name}").fetchone() for name in ("application_id", "user_version")
        )
        if not self._is_new and application != APPLICATION_ID:
            raise self._not_ours()
        if version > VERSION:
            cause = f"the night is version {version}, from a newer bingo: upgrade to resume it"
            raise FormatError(cause, self.path)
        execute("PRAGMA journal_mode = WAL")

    def close(self) -> None:
        self._database.close()

    def settings(self) -> Settings | None:
        """None until a night is created."""
        if self._is_new:
            return None
        with self._explaining():
            row = self._database.execute(
                "SELECT deck, caller_key, seed, port FROM night"
            ).fetchone()
        match row:
            case (bytes(), str(), int() | None, int()):
                return Settings(*row)
        raise FormatError("the night is damaged: its settings are missing", self.path)

    def create(self, settings: Settings, first_action: Message) -> None:
        with self._explaining(), self._database as database:
            database.execute("BEGIN")
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            database.execute(f"PRAGMA user_version = {VERSION}")
            database.execute("CREATE TABLE night (deck BLOB, caller_key TEXT, seed INT, port INT)")
            database.execute("CREATE TABLE journal (id INTEGER PRIMARY KEY, action TEXT NOT NULL)")
            database.execute("INSERT INTO night VALUES (?, ?, ?, ?)", settings)
            self._insert(first_action)
        self._is_new = False

    def set_port(self, port: int) -> None:
        with self._explaining():
            self._database.execute("UPDATE night SET port = ?1 WHERE port != ?1", [port])

    def actions(self) -> Iterator[tuple[int, str]]:
        with self._explaining():
            yield from self._database.execute(
                "SELECT id, action FROM journal ORDER BY id"
            ).fetchall()

    def append(self, action: Message, *, outlast_power_cut: bool = True) -> None:
        """Commit an action. It always outlasts the process; waiting for the disk is optional."""
        with self._explaining():
            self._database.execute(
                f"PRAGMA synchronous = {'FULL' if outlast_power_cut else 'NORMAL'}"
            )
            self._insert(action)

    def _insert(self, action: Message) -> None:
        self._database.execute("INSERT INTO journal (action) VALUES (?)", [json.dumps(action)])

    def _not_ours(self) -> FormatError:
        return FormatError("this is not a hosted night: name another file with --state", self.path)

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:
            match getattr(error, "sqlite_errorcode", 0) & 0xFF:
                case sqlite3.SQLITE_BUSY:
                    raise HostError(f"another bingo host is using {self.path}") from error
                case sqlite3.SQLITE_NOTADB:
                    raise self._not_ours() from error
                case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                    cause = "the disk is full or failing; free some space and try again"
                    raise WriteError(f"cannot write {self.path}: {cause}") from error
                case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
                    raise WriteError(f"cannot write {self.path}: {error}") from error
            raise FormatError(f"the night is damaged: {error}", self.path) from error
