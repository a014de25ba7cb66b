"""The one running app of a user, and how a second start finds it."""

import contextlib
import json
import os
import secrets
import socket
import sqlite3
import time

import platformdirs

from bingo.app.fields import json_in
from bingo.errors import HostError, WriteError
from bingo.formats.files import write_whole
from bingo.host.addresses import LOOPBACK
from bingo.host.network import listen

VERSION = 1
_START_SECONDS = 10


class Instance:
    """`listener` is None if another process is the app, and `url` is then that one's."""

    def __init__(self, port: int | None) -> None:
        self.folder = platformdirs.user_data_path("bingo", appauthor=False)
        self.listener: socket.socket | None = None
        self._notice = self.folder / "app.json"
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite's lock works on every system, and dies with its process.
            self._lock = sqlite3.connect(self.folder / "app.lock", timeout=0, isolation_level=None)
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
        self._announce(port)

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/#{self.key}"

    def close(self) -> None:
        if self.listener:
            self.listener.close()
        self._lock.close()

    def _take_lock(self) -> bool:
        try:
            self._lock.execute("PRAGMA journal_mode = OFF")
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error:
            return False
        return True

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
