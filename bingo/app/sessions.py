"""A bingo's sessions as Home lists them. Each is known by what is in it, not by its file's name."""

import contextlib
import functools
import hashlib
import time
from pathlib import Path
from typing import Literal, NamedTuple, Self, TypedDict

from bingo.errors import BingoError, FormatError, HostError, NewerError
from bingo.language import tr, tr_later
from bingo.model.ranges import Ranges
from bingo.session import opening
from bingo.session.images import WAL
from bingo.session.session import Session
from bingo.session.store import Store

RECENT_SECONDS = 12 * 3600
SessionStatus = Literal["damaged", "running", "ended", "interrupted", "stopped"]


class ListedSession(TypedDict):
    session: str
    date: str
    status: SessionStatus
    fault: str | None


class StoredSession(NamedTuple):
    path: Path
    id: str
    started: float = 0
    last_used: float = 0
    has_ended: bool = False
    on_phones: Ranges = Ranges()
    is_running: bool = False
    diagnosis: str | None = None  # still in English, since this is cached

    @classmethod
    def of(cls, session: Session, *, is_running: bool = False) -> Self:
        room, last_used = session.room, session.room.last_used or session.store.modified
        about = (session.started, last_used, room.has_ended, room.hands.numbers, is_running)
        return cls(Path(session.store.path), session.id, *about)

    @property
    def fault(self) -> str | None:
        return self.diagnosis and tr(self.diagnosis, file=self.path.name)

    @property
    def status(self) -> SessionStatus:
        if self.fault or self.is_running:
            return "damaged" if self.fault else "running"
        if self.has_ended:
            return "ended"
        return "interrupted" if time.time() - self.last_used < RECENT_SECONDS else "stopped"

    @property
    def date(self) -> str:
        return "" if self.fault else time.strftime("%Y-%m-%d, %H:%M", time.localtime(self.started))

    def listed(self) -> ListedSession:
        return ListedSession(session=self.id, date=self.date, status=self.status, fault=self.fault)

    def check_is_free(self) -> None:
        """Whether this app, or a `bingo host`, is running it."""
        if self.is_running:
            raise HostError(tr("that session is running: end it first"))
        if self.path.is_file():
            try:
                with contextlib.suppress(FormatError):
                    Store(str(self.path)).close()
            except HostError:
                raise HostError(
                    tr("another bingo is running that session: stop it first")
                ) from None


def sessions_in(folder: Path, running: StoredSession | None) -> list[StoredSession]:
    """The latest first. Even reading the running session's file would release its lock."""
    found = [
        running if running and running.path == path else _read(path, stamp(path, WAL))
        for path in folder.glob("*.state")
    ]
    return sorted(found, key=lambda session: session.started, reverse=True)


def stamp(path: Path, *endings: str) -> tuple[object, ...]:
    """It changes when the file does, or one of those whose names add these `endings`."""
    marks: list[object] = []
    for each in (path, *(path.with_name(path.name + ending) for ending in endings)):
        with contextlib.suppress(OSError):
            status = each.stat()
            marks.append((status.st_ino, status.st_mtime_ns, status.st_size))
    return tuple(marks)


@functools.lru_cache(maxsize=1024)
def _read(path: Path, marks: tuple[object, ...]) -> StoredSession:
    try:
        with opening.looking_at(str(path)) as session:
            return StoredSession.of(session)
    except BingoError as error:
        name = hashlib.sha256(ascii((path.name, marks)).encode()).hexdigest()[:12]
        return StoredSession(path, name, diagnosis=_diagnosis(path, error))


def damage(path: Path, error: BingoError) -> str:
    return tr(_diagnosis(path, error), file=path.name)


def _diagnosis(path: Path, error: BingoError) -> str:
    if not path.exists():
        return tr_later("The file {file} is missing. If you have a backup, import it.")
    if isinstance(error, NewerError):
        return tr_later("The file {file} is from a newer bingo. Upgrade to open it.")
    return tr_later("The file {file} is damaged. Import a backup to mend it.")
