"""What has been printed, and the one comparison of a plan with it."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self, get_args

from bingo.app.dates import day_and_hour
from bingo.app.fields import Fields, optional, required
from bingo.errors import UsageError
from bingo.formats.gametables import GameReader, table_of
from bingo.formats.ranges import read_ranges
from bingo.language import tr, tr_count
from bingo.model.deck import MAX_CARDS, Deck
from bingo.model.programme import PlannedGame
from bingo.model.ranges import Ranges
from bingo.text import listed, quoted

VERSION = 1
Medium = Literal["white", "tinted", "files"]  # Tinted paper is of each game's colour.


@dataclass(frozen=True)
class PrintRun:
    """Paper that has left the laptop. All that can happen to it afterwards is its withdrawal."""

    time: float | None  # None for what may have been printed before records were kept
    letters: str
    words: tuple[str, ...]  # as they were then spelt
    loose: Ranges = field(default_factory=Ranges)  # cards that are for every game
    books: Ranges = field(default_factory=Ranges)
    # By the number in its heading, each game as it was printed, with the cards of these books.
    sheets: Mapping[int, PlannedGame] = field(default_factory=dict)
    withdrawn: float | None = None
    medium: Medium = "white"

    @classmethod
    def of_cards(cls, deck: Deck, cards: Ranges, when: float | None) -> Self:
        return cls(when, deck.letters, deck.words, loose=cards)

    @classmethod
    def of_books(
        cls, deck: Deck, games: Mapping[int, PlannedGame], books: Ranges, when: float | None
    ) -> Self:
        sheets = {n: replace(g, cards=_in_books(g, books)) for n, g in games.items() if g.cards}
        return cls(when, deck.letters, deck.words, books=books, sheets=sheets)

    @property
    def id(self) -> str:
        """Printing the same paper again is the same run."""
        paper = replace(self, time=None, withdrawn=None)
        return hashlib.sha256(paper.encode()).hexdigest()[:12]

    @property
    def cards(self) -> Ranges:
        return union([self.loose, *(sheet.cards for sheet in self.sheets.values())])

    @property
    def last_changed(self) -> float:
        return self.withdrawn or self.time or 0

    def __str__(self) -> str:
        numbers = self.books or self.loose
        count, values = len(numbers), {"numbers": numbers, **day_and_hour(self.time or 0)}
        match bool(self.books), "unknown" if self.time is None else self.medium:
            case True, "unknown":
                return tr_count(
                    "Book {numbers}, which may have been printed earlier",
                    "Books {numbers}, which may have been printed earlier",
                    count,
                    **values,
                )
            case True, "files":
                return tr_count(
                    "Book {numbers}, downloaded to send on {day} at {hour}",
                    "Books {numbers}, downloaded to send on {day} at {hour}",
                    count,
                    **values,
                )
            case True, "tinted":
                return tr_count(
                    "Book {numbers}, printed for coloured paper on {day} at {hour}",
                    "Books {numbers}, printed for coloured paper on {day} at {hour}",
                    count,
                    **values,
                )
            case True, _:
                return tr_count(
                    "Book {numbers}, printed on {day} at {hour}",
                    "Books {numbers}, printed on {day} at {hour}",
                    count,
                    **values,
                )
            case False, "unknown":
                return tr_count(
                    "Card {numbers}, which may have been printed earlier",
                    "Cards {numbers}, which may have been printed earlier",
                    count,
                    **values,
                )
            case False, "files":
                return tr_count(
                    "Card {numbers}, downloaded to send on {day} at {hour}",
                    "Cards {numbers}, downloaded to send on {day} at {hour}",
                    count,
                    **values,
                )
        return tr_count(
            "Card {numbers}, printed on {day} at {hour}",
            "Cards {numbers}, printed on {day} at {hour}",
            count,
            **values,
        )

    def respellings(self, deck: Deck) -> list[str]:
        pairs = zip(self.words, deck.words, strict=False)
        changed = [
            tr("It has {printed} for {now}.", printed=quoted(was), now=quoted(now))
            for was, now in pairs
            if was != now
        ]
        return changed if len(changed) <= 5 else [*changed[:4], tr("Other spellings differ too.")]

    def encode(self) -> bytes:
        fields = {
            "version": VERSION,
            "time": self.time,
            "withdrawn": self.withdrawn,
            "letters": self.letters,
            "words": self.words,
            "cards": str(self.loose),
            "books": str(self.books),
            "sheets": [{"game": n, **table_of(sheet)} for n, sheet in self.sheets.items()],
        }
        if self.medium != "white":
            fields["medium"] = self.medium
        return json.dumps(fields).encode()

    @classmethod
    def decode(cls, fields: Fields, deck: Deck) -> Self:
        def numbers(name: str) -> Ranges:
            text = optional(fields, name, str)
            return read_ranges(text, MAX_CARDS) if text else Ranges()

        def moment(name: str) -> float | None:
            if not 0 < ((value := optional(fields, name, float)) or 1) < 2**35:
                raise UsageError("its time is impossible")
            return value

        if (medium := fields.get("medium", "white")) not in get_args(Medium):
            raise UsageError("there is no such kind of paper")
        tables, variant = required(fields, "sheets", list), deck.variant
        games = tables and GameReader(variant).games(
            [{**t, "game": None} and {k: v for k, v in t.items() if k != "game"} for t in tables]
        )
        return cls(
            moment("time"),
            optional(fields, "letters", str) or "",
            tuple(map(str, required(fields, "words", list))),
            numbers("cards"),
            numbers("books"),
            {required(t, "game", int): game for t, game in zip(tables, games, strict=True)},
            moment("withdrawn"),
            medium,
        )


def is_on_tinted_paper(runs: Iterable[PrintRun]) -> bool:
    """Whether books have left the laptop, and every one of them is on its games' colours."""
    return {run.medium for run in runs if run.sheets and not run.withdrawn} == {"tinted"}


class Contradiction(NamedTuple):
    run: str  # its ID
    paper: str
    why: str

    def __str__(self) -> str:
        return about_paper(self.paper, self.why)


def about_paper(paper: str, why: str) -> str:
    return tr("{print_run}: {fault}", print_run=paper, fault=why)


def contradictions(
    deck: Deck, games: Sequence[PlannedGame], runs: Sequence[PrintRun]
) -> list[Contradiction]:
    """Every way in which this paper would be judged otherwise than it says."""
    found, printed = [], {number: Ranges() for number in range(1, len(games) + 1)}
    for run in runs:
        printed |= {n: printed[n] | run.books for n in printed.keys() & run.sheets}
    for run in filter(lambda run: run.cards, runs):
        reasons = [*_about_cards(deck, games, run), *_about_sheets(games, run, runs)]
        if lacking := [games[n - 1].title(n) for n, books in printed.items() if run.books - books]:
            reasons.append(tr("There is no sheet for {games}.", games=listed(lacking, 5)))
        found += [Contradiction(run.id, str(run), why) for why in reasons]
    return found


def _about_cards(deck: Deck, games: Sequence[PlannedGame], run: PrintRun) -> Iterator[str]:
    was, now = quoted(run.letters), quoted(deck.letters)
    if run.letters and not deck.letters:
        yield tr("The heading {letters} is gone.", letters=was)
    elif deck.letters and not run.letters:
        yield tr("The heading {letters} is missing.", letters=now)
    elif run.letters != deck.letters:
        yield tr("The columns are headed {printed}, not {now}.", printed=was, now=now)
    if refused := union(run.loose - game.cards for game in games if game.cards):
        yield tr("These cards are not valid in every game: {cards}.", cards=refused)


def _about_sheets(
    games: Sequence[PlannedGame], run: PrintRun, runs: Sequence[PrintRun]
) -> Iterator[str]:
    gone, moved = [], []
    for number, sheet in run.sheets.items():
        if number not in range(1, len(games) + 1):
            gone.append(number)
        elif (game := games[number - 1]).cards and _in_books(game, run.books) != sheet.cards:
            moved.append(number)
        elif not _is_reprinted(run, number, game, runs):
            for was, now in zip(_heading(sheet, number), _heading(game, number), strict=True):
                if was != now:
                    yield _about_heading(number, was, now)
    if moved:
        yield tr(
            "Sheets would have the wrong game's number on them, in games {numbers}.",
            numbers=Ranges.of(moved),
        )
    if gone:
        yield tr(
            "These games have sheets, but are not in the programme: {numbers}.",
            numbers=Ranges.of(gone),
        )


def _is_reprinted(run: PrintRun, number: int, game: PlannedGame, runs: Sequence[PrintRun]) -> bool:
    """Whether later sheets have the same cards under the right heading."""
    later = (other.sheets.get(number) for other in runs if (other.time or 0) > (run.time or 0))
    right = union(sheet.cards for sheet in later if sheet and sheet.is_like(game))
    return not union([run.sheets[number].cards]) - right


def _heading(game: PlannedGame, number: int) -> list[str]:
    prizes = [f"{p.title} ({p.offer})" if p.offer else p.title for p in game.prizes]
    return [quoted(game.title(number), 60), game.colour.lower(), listed(prizes)]


def _about_heading(number: int, was: str, now: str) -> str:
    """Only a colour can be empty."""
    values = {"number": number, "printed": was, "now": now}
    if not was:
        return tr("The sheet for game {number} says no colour, not {now}.", **values)
    if not now:
        return tr("The sheet for game {number} says {printed}, not no colour.", **values)
    return tr("The sheet for game {number} says {printed}, not {now}.", **values)


def _in_books(game: PlannedGame, books: Ranges) -> Ranges:
    return union(map(game.sheets, books.runs))


def union(sets: Iterable[Ranges | None]) -> Ranges:
    return Ranges.merged(run for numbers in sets if numbers for run in numbers.runs)
