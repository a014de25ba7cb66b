"""The user's data folder: a folder for each set of cards, with its programme and nights.

The files are the commands' own. A request only ever names one that is found by listing.
"""

import contextlib
import datetime
import functools
import itertools
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bingo.app.fields import json_in
from bingo.app.plans import Party
from bingo.errors import FormatError, UsageError, WriteError
from bingo.formats import deckfile, programmefile
from bingo.formats.files import reading, write_whole
from bingo.formats.textfile import Text
from bingo.host.night import opening
from bingo.host.night.store import WAL
from bingo.model.deck import Deck
from bingo.model.programme import Programme, usual_game

DECK = "cards.deck"
PROGRAMME = "programme.toml"
PARTY = "party.json"
CURRENT_NIGHT = f"{DECK}.state"
SQLITE_START = b"SQLite format 3\0"


class Event:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.id = folder.name

    @property
    def modified(self) -> float:
        return (self.folder / DECK).stat().st_mtime

    def deck(self) -> Deck:
        return _deck(self.folder / DECK, self.modified)

    def programme(self) -> Programme:
        path, deck = self.folder / PROGRAMME, self.deck()
        if not path.exists():
            return Programme(deck, [usual_game(deck.variant)])
        with reading(path) as file:
            return programmefile.read(Text(file, PROGRAMME, programmefile.MAX_BYTES), deck)

    def guests(self) -> int | None:
        """How many are expected, if that was said. The programme has paper for more."""
        match json_in(self.folder / PARTY):
            case {"guests": int(guests)} if guests > 0:
                return guests
        return None

    def save_plan(self, party: Party) -> None:
        write_whole(self.folder / PROGRAMME, programmefile.encode(party.games))
        note = {"version": 1, "guests": party.guests}
        write_whole(self.folder / PARTY, json.dumps(note).encode())

    def nights(self) -> list[Path]:
        """The latest first."""
        paths = [path for path in self.folder.glob("*.state") if path.stat().st_size]
        return sorted(paths, key=os.path.getmtime, reverse=True)

    def night(self, name: str) -> Path:
        for path in self.nights():
            if path.name == name:
                return path
        raise UsageError("that night is no longer there")

    def delete_night(self, name: str) -> None:
        path = self.night(name)
        with _explaining(path):
            path.unlink()
            path.with_name(path.name + WAL).unlink(missing_ok=True)


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def events(self) -> list[Event]:
        """The latest first."""
        events = [Event(path.parent) for path in self.folder.glob(f"*/{DECK}")]
        return sorted(events, key=lambda event: event.modified, reverse=True)

    def event(self, name: str) -> Event:
        for event in self.events():
            if event.id == name:
                return event
        raise UsageError("those cards are no longer there")

    def add(self, deck: Deck, party: Party | None = None) -> Event:
        data = deckfile.encode(deck)
        stem = f"{datetime.date.today()}-{deck.id}"
        names = itertools.chain([stem], (f"{stem}-{count}" for count in itertools.count(2)))
        event = Event(
            next(self.folder / name for name in names if not (self.folder / name).exists())
        )
        with _explaining(event.folder):
            event.folder.mkdir()
        if party:
            event.save_plan(party)
        write_whole(event.folder / DECK, data)  # Last, since it makes the folder an event.
        return event

    def import_deck(self, data: bytes, name: str) -> Event:
        return self._home_of(deckfile.decode(data, name, Deck))

    def import_night(self, data: bytes, name: str) -> Event:
        with _explaining(self.folder), tempfile.TemporaryDirectory(dir=self.folder) as folder:
            path = Path(folder, "night")
            path.touch(0o600)
            path.write_bytes(data)
            try:
                with opening.looking_at(str(path)) as night:
                    room, started = night.room, night.started
            except FormatError as error:
                raise FormatError(error.cause, name) from None
            event = self._home_of(room.deck)
            os.utime(path, (started, started))
            path.rename(opening.filed_name(str(event.folder / CURRENT_NIGHT), started))
        return event

    def delete(self, event: Event) -> None:
        with _explaining(event.folder):
            shutil.rmtree(event.folder)

    def _home_of(self, deck: Deck) -> Event:
        same = (event for event in self.events() if event.id.split("-")[3:4] == [deck.id])
        return next(same, None) or self.add(deck)


@functools.lru_cache(maxsize=2)
def _deck(path: Path, _modified: float) -> Deck:
    return Deck.load(path)


@contextlib.contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError(f"cannot change {path}: {error.strerror}") from error
