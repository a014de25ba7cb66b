"""A bingo's files. Any number of them are written in one step: all, or none."""

import contextlib
import os
import threading
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from bingo.errors import BingoError, NewerError, UnreadableError, WriteError
from bingo.formats.files import draft_beside, read_bytes, system_cause
from bingo.language import tr, tr_later

# Whoever holds it sees no step half taken.
LOCK = threading.RLock()
# A step's files are whole once they are in this folder. They then move up beside it.
_STEP = ".step"
_COARSEST_CLOCK_SECONDS = 2  # FAT's


class File(NamedTuple):
    data: bytes
    modified: float | None = None  # if its date is a fact to keep


class Fault(NamedTuple):
    """Why a file cannot be used. It is worded for each reader."""

    file: str
    error: BingoError

    @property
    def may_pass(self) -> bool:
        """The file may well be sound, so nothing may take its place."""
        cause = self.error.__cause__
        return isinstance(self.error, UnreadableError) and not isinstance(cause, FileNotFoundError)

    @property
    def is_damage(self) -> bool:
        return not (self.may_pass or isinstance(self.error, NewerError))

    def __str__(self) -> str:
        text = tr_later("The file {file} is damaged. If you have a backup, import it.")
        if isinstance(self.error, NewerError):
            text = tr_later("The file {file} is from a newer bingo. Upgrade to open it.")
        elif self.may_pass:
            text = tr_later("The file {file} could not be read just now. Try again in a moment.")
        elif isinstance(self.error, UnreadableError):
            text = tr_later("The file {file} is missing. If you have a backup, import it.")
        return tr(text, file=self.file)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def names(self) -> set[str]:
        with LOCK:
            return {*_listed(self.path), *_listed(self.path / _STEP)}

    def place(self, name: str) -> Path:
        """A kill may have left it on its way, where a read-only disk keeps it."""
        waiting = self.path / _STEP / name
        return waiting if name and os.path.exists(waiting) else self.path / name

    def read(self, name: str, max_bytes: int) -> bytes:
        with LOCK:
            return read_bytes(self.place(name), max_bytes)

    def modified(self, name: str) -> float:
        """Now, if it cannot be told."""
        try:
            return os.path.getmtime(self.place(name))
        except OSError:
            return time.time()

    def stamp(self, *names: str) -> object:
        """It changes when those files do, or with "" when the list of them does."""
        marks: list[object] = []
        for name in names:
            with contextlib.suppress(OSError):
                status = self.place(name).stat()
                if not name and abs(time.time() - status.st_mtime) < _COARSEST_CLOCK_SECONDS:
                    return object()  # The next change may get the same time.
                marks.append((name, status.st_ino, status.st_mtime_ns, status.st_size))
        return tuple(marks)

    def write(self, files: Mapping[str, File]) -> None:
        """A folder that is not there yet appears whole."""
        with LOCK, self._explaining():
            self.settle()
            target = self.path / _STEP if self.path.exists() else self.path
            with draft_beside(str(target)) as draft:
                os.mkdir(draft)
                for name, file in files.items():
                    _write(os.path.join(draft, name), file)
                os.rename(draft, target)
            self.settle()

    def settle(self) -> None:
        """Finish the last step. What cannot be moved is read where it is."""
        with LOCK, contextlib.suppress(OSError):
            for name in os.listdir(self.path / _STEP):
                os.replace(self.path / _STEP / name, self.path / name)
            os.rmdir(self.path / _STEP)

    def remove(self, *names: str) -> None:
        with LOCK, self._explaining():
            self.settle()
            for name in names:
                self.place(name).unlink(missing_ok=True)

    def delete(self) -> None:
        with LOCK, self._explaining(), draft_beside(str(self.path)) as gone:
            os.rename(self.path, gone)

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = tr(
                "nothing was changed, since {file} cannot be written: {why}",
                file=self.path,
                why=system_cause(error),
            )
            raise WriteError(cause) from error


def _listed(path: Path) -> list[str]:
    try:
        return os.listdir(path)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise UnreadableError(str(path), system_cause(error)) from error


def _write(path: str, file: File) -> None:
    """Privately, since a session holds the caller's key."""
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as stream:
        stream.write(file.data)
        stream.flush()
        os.fsync(stream.fileno())
    if file.modified:
        os.utime(path, (file.modified, file.modified))
