"""The one running app of a user, and how a second start finds it."""

import contextlib
import json
import os
import secrets
import shutil
import socket
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from bingo.app.fields import json_in
from bingo.errors import HostError, WriteError
from bingo.formats.files import write_whole
from bingo.host.addresses import LOOPBACK
from bingo.host.network import listen

VERSION = 1
_START_SECONDS = 10
_SCRATCH = ".scratch"
_DRAFTS = ".bingo-*.tmp"
_OLDER_IMPORTS = "tmp" + "[a-z0-9_]" * 8  # as tempfile names them


class Instance:
    """`listener` is None if another process is the app, and `url` is then that one's."""

    def __init__(self, port: int | None) -> None:
        self.folder = platformdirs.user_data_path("bingo", appauthor=False)
        self.listener: socket.socket | None = None
        self._notice = self.folder / "app.json"
        self._lock_path = self.folder / "app.lock"
        self._usual_tempdir = tempfile.tempdir
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = self._open_lock()
        except (OSError, sqlite3.Error) as error:
            raise WriteError(f"cannot write in {self.folder}: {error}") from error
        deadline = time.monotonic() + _START_SECONDS
        while not self._take_lock():
            self.port, self.key = self._read_notice()
            with contextlib.suppress(OSError), socket.create_connection((LOOPBACK, self.port), 1):
                return
            if time.monotonic() > deadline:
                raise HostError("bingo app is running but does not answer: end it, and try again")
            time.sleep(0.1)
        scratch = self._swept_scratch()
        self._announce(port)
        tempfile.tempdir = str(scratch)

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/#{self.key}"

    def close(self) -> None:
        if self.listener:
            self.listener.close()
            tempfile.tempdir = self._usual_tempdir
        self._lock.close()

    def _open_lock(self) -> sqlite3.Connection:
        # SQLite's lock works on every system, and dies with its process.
        return sqlite3.connect(self._lock_path, timeout=0, isolation_level=None)

    def _take_lock(self) -> bool:
        with contextlib.suppress(sqlite3.Error):
            return self._lock_unless_held()
        self._lock.close()
        try:
            # Garbled. Emptied in place, since two starts could each lock a replacement.
            os.truncate(self._lock_path, 0)
            self._lock = self._open_lock()
            return self._lock_unless_held()
        except (OSError, sqlite3.Error) as error:
            raise WriteError(f"cannot lock {self._lock_path}: delete it, and try again") from error

    def _lock_unless_held(self) -> bool:
        try:
            self._lock.execute("PRAGMA journal_mode = OFF")
            self._lock.execute("BEGIN EXCLUSIVE")
            # A file that SQLite takes for read-only is not locked, and only a write shows it.
            self._lock.execute("PRAGMA user_version = 1")
        except sqlite3.Error as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                return False
            raise
        return True

    def _swept_scratch(self) -> Path:
        """Only the holder of the lock knows that what is lying about is no longer in use."""
        scratch = self.folder / _SCRATCH
        try:
            for path in [scratch, *_leftovers(self.folder)]:
                _remove(path)
            scratch.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise WriteError(f"cannot write in {self.folder}: {error.strerror}") from error
        return scratch

    def _announce(self, port: int | None) -> None:
        """At the last address if it can, so that a page left open still works."""
        last_port, key = self._read_notice()
        with contextlib.suppress(HostError):
            self.listener = listen(last_port) if port is None else None
        self.listener = self.listener or listen(port or 0)
        self.port, self.key = self.listener.getsockname()[1], key or secrets.token_urlsafe(16)
        notice = {"version": VERSION, "port": self.port, "key": self.key}
        write_whole(self._notice, json.dumps(notice).encode())
        os.chmod(self._notice, 0o600)

    def _read_notice(self) -> tuple[int, str]:
        match json_in(self._notice):
            case {"port": int(port), "key": str(key)} if 0 < port < 2**16 and key.isascii():
                return port, key
        return 0, ""


def _leftovers(folder: Path) -> Iterator[Path]:
    yield from folder.glob(_DRAFTS)
    for inner in folder.iterdir():
        with contextlib.suppress(OSError):
            if inner.is_dir() and not inner.is_symlink():
                yield from [inner] if _is_older_import(inner) else inner.glob(_DRAFTS)


def _is_older_import(folder: Path) -> bool:
    """Earlier versions unpacked a session here. A user's folder may have a name like it."""
    return folder.match(_OLDER_IMPORTS) and all(
        path.name.partition("-")[0] == "session" for path in folder.iterdir()
    )


def _remove(path: Path) -> None:
    """What will not go can wait for the next start."""
    with contextlib.suppress(OSError):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()
