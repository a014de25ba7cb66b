"""One bingo's folder: its cards, plan, print runs and sessions. Damage stays in its own file."""

import contextlib
import functools
import json
import os
import re
import time
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bingo.app import plans
from bingo.app.fields import Fields, json_in, optional
from bingo.app.paper import VERSION as RUN_VERSION
from bingo.app.paper import Contradiction, PrintRun, contradictions, union
from bingo.app.plans import Plan
from bingo.app.sessions import StoredSession, damage, sessions_in, stamp
from bingo.errors import BingoError, FormatError, NewerError, UsageError, WriteError
from bingo.formats import deckfile, programmefile
from bingo.formats.files import reading, system_cause, write_whole
from bingo.formats.gametables import GameReader
from bingo.formats.textfile import Text
from bingo.language import tr
from bingo.model.deck import Deck
from bingo.model.programme import PlannedGame, Programme, cards_needed, usual_game
from bingo.model.ranges import Ranges
from bingo.model.variant import Variant

DECK = "cards.deck"
PROGRAMME = "programme.toml"
PARTY = "party.json"
PARTY_VERSION = 2
FOLDER_NAME = re.compile(r"(\d{4}-\d\d-\d\d)-([A-Z2-7]{6})")


@dataclass(frozen=True)
class Contents:
    deck: Deck
    plan: Plan
    revision: float  # when its cards or plan last changed; 0 if that is not known
    all_runs: list[PrintRun]
    faults: dict[str, str]  # by file name

    @property
    def runs(self) -> list[PrintRun]:
        return [run for run in self.all_runs if not run.withdrawn]

    @property
    def programme(self) -> Programme:
        return Programme(self.deck, self.plan.games)

    @property
    def contradictions(self) -> list[Contradiction]:
        return contradictions(self.deck, self.plan.games, self.runs)


class Bingo:
    """It is known by its deck's ID, which is in the folder's name in case the deck is damaged."""

    def __init__(self, folder: Path, running: StoredSession | None = None) -> None:
        self.folder = folder
        named = FOLDER_NAME.fullmatch(folder.name)
        self.date, self.id = named.groups() if named else ("", folder.name)
        self._running = running

    def deck(self) -> Deck:
        return _deck(self.folder / DECK, stamp(self.folder / DECK))

    def stamp(self) -> tuple[object, ...]:
        """It changes when the contents do."""
        paths = [self.folder / name for name in (DECK, PROGRAMME, PARTY)] + self._run_paths()
        return self.folder, *map(stamp, paths)

    def contents(self) -> Contents:
        """Raises only if the deck is damaged."""
        deck, runs, party = self.deck(), [], {}
        faults: dict[str, str] = {}
        for path in self._run_paths():
            with _noting(faults, path):
                runs.append(PrintRun.decode(_versioned(path, RUN_VERSION), deck))
        runs.sort(key=lambda run: run.time or 0)
        games = _last_printed(runs, deck) or [usual_game(deck.variant)]
        with _noting(faults, path := self.folder / PROGRAMME), _if_there(path) as text:
            games = list(programmefile.read(text, deck).games) if text else games
        with _noting(faults, path := self.folder / PARTY):
            party = _party(path) if os.path.lexists(path) else {}
        plan = plans.plan_of(Programme(deck, games), party.get("guests"), party.get("paper"))
        if not (runs or party.get("revision")):
            runs = [_assumed_run(deck, plan)]
        return Contents(deck, plan, party.get("revision") or 0, runs, faults)

    def cards_named(self, variant: Variant) -> int:
        """How long a damaged deck must have been, by its programme. 0 if that is not known."""
        with contextlib.suppress(BingoError, ValueError, LookupError, TypeError, RecursionError):
            with _if_there(self.folder / PROGRAMME) as text:
                tables = tomllib.loads("\n".join(text.lines()))["game"] if text else []
            return cards_needed(GameReader(variant).games(tables))
        return 0

    def save(self, deck: Deck, plan: Plan, before: Contents | None, revision: float = 0) -> None:
        """A damaged file is set aside, since someone may want what they had typed in it."""
        if before:
            for name in before.faults.keys() & {PROGRAMME, PARTY}:
                with explaining(path := self.folder / name):
                    path.replace(path.with_name(f"{name}.damaged"))
            if not before.revision:
                for run in before.all_runs:
                    self.record(run)
        if before is None or deck is not before.deck:
            self.save_deck(deck)
        write_whole(self.folder / PROGRAMME, programmefile.encode(plan.games))
        party = {"guests": plan.guests, "paper": plan.paper, "revision": revision or time.time()}
        write_whole(self.folder / PARTY, json.dumps({"version": PARTY_VERSION, **party}).encode())

    def save_deck(self, deck: Deck) -> None:
        write_whole(self.folder / DECK, deckfile.encode(deck))

    def record(self, run: PrintRun) -> None:
        write_whole(self.folder / f"print-{run.id}.json", run.encode())

    def _run_paths(self) -> list[Path]:
        return sorted(self.folder.glob("print-*.json"))

    def sessions(self) -> list[StoredSession]:
        return sessions_in(self.folder, self._running)

    def session(self, session_id: str) -> StoredSession:
        for session in self.sessions():
            if session.id == session_id:
                return session
        raise UsageError(tr("that session is no longer there"))

    def on_phones(self) -> Ranges:
        """The cards that must not be printed, since a session that may go on has dealt them."""
        going = (n.on_phones for n in self.sessions() if n.status in ("running", "interrupted"))
        return functools.reduce(Ranges.__or__, going, Ranges())


@functools.lru_cache(maxsize=2)
def _deck(path: Path, _stamp: object) -> Deck:
    return Deck.load(path)


@contextlib.contextmanager
def _if_there(path: Path) -> Iterator[Text | None]:
    if not os.path.lexists(path):
        yield None
        return
    with reading(path) as file:
        yield Text(file, path.name, programmefile.MAX_BYTES)


def _versioned(path: Path, newest: int) -> Fields:
    fields = json_in(path)
    if not isinstance(fields, dict) or type(fields.get("version")) is not int:
        raise FormatError("it is damaged")
    if fields["version"] > newest:
        raise NewerError("it is from a newer bingo")
    return fields


def _party(path: Path) -> Fields:
    fields = _versioned(path, PARTY_VERSION)
    kinds = {"guests": int, "paper": str, "revision": float}
    return {name: optional(fields, name, kind) for name, kind in kinds.items()}


def _last_printed(runs: list[PrintRun], deck: Deck) -> list[PlannedGame]:
    """What stands in for a damaged programme, so that books can still be played."""
    games: dict[int, PlannedGame] = {}
    for run in filter(lambda run: not run.withdrawn and run.cards.last <= len(deck), runs):
        for number, sheet in run.sheets.items():
            games[number] = sheet.taking(union([sheet.cards, games.get(number, sheet).cards]))
    return [games[number] for number in sorted(games) if games[number].cards]


def _assumed_run(deck: Deck, plan: Plan) -> PrintRun:
    """Nothing says what was printed from an older bingo, so it may be what step 3 offered."""
    if plan.paper == "books":
        return PrintRun.of_books(deck, dict(enumerate(plan.games, 1)), plan.share, None)
    return PrintRun.of_cards(deck, plan.share, None)


@contextlib.contextmanager
def _noting(faults: dict[str, str], path: Path) -> Iterator[None]:
    try:
        yield
    except BingoError as error:
        faults[path.name] = damage(path, error)


@contextlib.contextmanager
def explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = tr("cannot change {file}: {why}", file=path, why=system_cause(error))
        raise WriteError(cause) from error
