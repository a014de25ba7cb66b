"""Starting a session, resuming one, and filing one away."""

import contextlib
import datetime
import itertools
import os
import secrets
from collections.abc import Callable, Iterator
from pathlib import Path

from bingo.errors import FormatError, HostError, Remedy, WriteError
from bingo.formats import deckfile
from bingo.formats.files import system_cause
from bingo.language import tr
from bingo.model.deck import Deck
from bingo.model.programme import PlannedGame
from bingo.session import codes, journal, records
from bingo.session.images import WAL
from bingo.session.session import Session
from bingo.session.store import Settings, Store, has_session, was_a_session

_AFRESH = [Remedy("File it away and start afresh", "new", True)]


def resume(path: str) -> Session | None:
    """The session in `path`, if there is one. Close its store when done."""
    if not has_session(path):
        return None
    with contextlib.ExitStack() as on_failure:
        session = Session(on_failure.enter_context(contextlib.closing(Store(path))))
        on_failure.pop_all()
    return session


def start(
    path: str, deck: Deck, first: PlannedGame, seed: int | None, draft: str | None = None
) -> Session:
    """With a `draft`, it is kept there until someone moves it to `path`."""
    settings = Settings(deckfile.encode(deck), _new_key(), seed, 0, secrets.token_hex(6), {})
    record = journal.encode(records.GameBegun(journal.stored(first)))
    return Session(Store(path, creating=(settings, [record]), copy=draft))


def replace_missing_keys(session: Session) -> None:
    """A copy comes without them."""
    if not session.settings.caller_key:
        session.store.set_caller_key(_new_key())
        session.settings = session.store.settings()
    if session.room.rules.join_code == codes.WITHHELD:
        session.commit(records.RulesChanged({"join_code": codes.join_code()}))


def _new_key() -> str:
    return secrets.token_urlsafe(16)


def check_is_same(session: Session, deck: Deck, seed: int | None) -> None:
    path = session.store.path
    if session.room.deck.has_cards and not deck.has_cards:
        raise HostError(f"{path} has cards of its own", remedies=_AFRESH)
    if (session.room.deck.id, session.room.deck.has_cards) != (deck.id, deck.has_cards):
        decks = f"{session.room.deck.id}, not {deck.id}"
        raise HostError(f"{path} is a session with a different deck ({decks})", remedies=_AFRESH)
    if seed not in (None, session.settings.seed):
        raise HostError(f"{path} was not started with this seed", remedies=_AFRESH)


def date_of(moment: float) -> str:
    return datetime.date.fromtimestamp(moment).isoformat()


def file_away(path: str) -> str | None:
    """Rename the session in `path` after its date, and return its new name."""
    if not has_session(path):
        return None
    try:
        with contextlib.closing(Store(path)) as store:  # Closing it leaves the session in one file.
            name = filed_name(path, Session(store).started)
    except FormatError:
        if not was_a_session(path):
            raise
        name = filed_name(path, os.path.getmtime(path))
    try:
        os.rename(path, name)
        if os.path.exists(path + WAL):
            os.rename(path + WAL, name + WAL)
    except OSError as error:
        cause = tr(
            "cannot rename {file} to {name}: {cause}",
            file=path,
            name=name,
            cause=system_cause(error),
        )
        raise WriteError(cause) from error
    return name


def filed_name(path: str, started: float, exists: Callable[[str], bool] = os.path.lexists) -> str:
    old, date = Path(path), date_of(started)
    marks = itertools.chain([date], (f"{date}-{count}" for count in itertools.count(2)))
    names = (str(old.with_name(f"{old.stem}.{mark}{old.suffix}")) for mark in marks)
    return next(name for name in names if not any(map(exists, (name, name + WAL))))


@contextlib.contextmanager
def looking_at(path: str) -> Iterator[Session]:
    """A copy of the session to read, even while it is being hosted."""
    with Store.copy_of(path) as store:
        yield Session(store)
