"""The one running app of a user, and how a second start finds it."""

import contextlib
import os
import secrets
import shutil
import socket
import time
from pathlib import Path
from typing import Annotated

import filelock
import platformdirs
from msgspec import Meta, field

from bingo.app.folders import Folder
from bingo.app.records import Record, converted, fields_in
from bingo.errors import BingoError, HostError
from bingo.formats.files import KIB, read_bytes, write_whole
from bingo.host.addresses import LOOPBACK
from bingo.host.network import listen

_START_SECONDS = 10
_DRAFTS = ".bingo-*.tmp"


class Notice(Record, frozen=True, kw_only=True):
    version: int = field(name="version", default=1)
    port: Annotated[int, Meta(ge=0, lt=2**16)] = field(name="port", default=0)
    key: Annotated[str, Meta(pattern=r"\A[!-~]*\Z")] = field(name="key", default="")


class Instance:
    """`listener` is None if another process is the app, and `url` is then that one's.

    It starts even where nothing can be written, since the bingos there may need rescuing.
    """

    def __init__(self, port: int | None) -> None:
        self.folder = platformdirs.user_data_path("bingo", appauthor=False)
        self.listener: socket.socket | None = None
        self._notice = self.folder / "app.json"
        self._lock = filelock.FileLock(self.folder / "app.lock", blocking=False)
        deadline = time.monotonic() + _START_SECONDS
        while self._is_another_running():
            self.port, self.key = self._read_notice()
            with contextlib.suppress(OSError), socket.create_connection((LOOPBACK, self.port), 1):
                return
            if time.monotonic() > deadline:
                raise HostError("bingo app is running but does not answer: end it, and try again")
            time.sleep(0.1)
        if self._lock.is_locked:
            _tidy(self.folder)
        self._announce(port)

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/#{self.key}"

    def close(self) -> None:
        if self.listener:
            self.listener.close()
        self._lock.release()

    def _is_another_running(self) -> bool:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire()
        except OSError as error:
            return isinstance(error, filelock.Timeout)
        return False

    def _announce(self, port: int | None) -> None:
        """At the last address if it can, so that a page left open still works."""
        last_port, key = self._read_notice()
        with contextlib.suppress(HostError):
            self.listener = listen(last_port) if port is None else None
        self.listener = self.listener or listen(port or 0)
        self.port, self.key = self.listener.getsockname()[1], key or secrets.token_urlsafe(16)
        with contextlib.suppress(BingoError, OSError):
            write_whole(self._notice, Notice(port=self.port, key=self.key).encode())
            os.chmod(self._notice, 0o600)

    def _read_notice(self) -> tuple[int, str]:
        try:
            notice = converted(fields_in(read_bytes(self._notice, KIB)), Notice)
        except BingoError:
            notice = Notice()
        return notice.port, notice.key


def _tidy(folder: Path) -> None:
    """After a kill. Only the holder of the lock knows that what is lying about is not in use."""
    for inner in [folder, *(path for path in folder.glob("[!.]*/") if not path.is_symlink())]:
        Folder(inner).settle()
        for draft in inner.glob(_DRAFTS):
            shutil.rmtree(draft, ignore_errors=True)
            with contextlib.suppress(OSError):
                draft.unlink()
