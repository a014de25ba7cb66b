"""What to print, with the defaults filled in. Unlike drawing it, this needs no extra."""

import itertools
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self, TypeVar

from bingo.errors import UsageError
from bingo.formats.ranges import read_books
from bingo.locales import locale_name
from bingo.model.deck import DEFAULT_TITLE, Deck
from bingo.model.programme import PlannedGame, Programme
from bingo.model.ranges import Ranges
from bingo.text import counted, has_controls, listed, quoted, tidy_spaces

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # in points
PER_PAGE = (1, 2, 3, 4, 6)
COLLATIONS = ("guest", "game")
CALLER_PAGES = {"checklist": "checklist", "sheet": "call sheet", "slips": "slips", "none": ""}
MAX_INSTRUCTIONS = 300

_T = TypeVar("_T")


class Page(NamedTuple):
    cards: list[int]
    game: int = 0  # and book: 0 unless it is a sheet of a book
    book: int = 0


@dataclass(frozen=True)
class Job:
    deck: Deck
    pages: list[Page]
    per_page: int  # of loose cards; in a book, each game has its own
    paper: str
    games: dict[int, PlannedGame]  # by game; empty for loose cards
    collate: str
    instructions: str
    name_line: bool
    sign: bool
    caller: str
    seed: int

    @classmethod
    def of(
        cls,
        deck: Deck,
        numbers: Iterable[int] | None = None,
        *,
        per_page: int | None = None,
        paper: str | None = None,
        programme: Programme | None = None,
        books: str | None = None,
        collate: str | None = None,
        instructions: str = "",
        name_line: bool = False,
        sign: bool = False,
        caller: str | None = None,
        seed: int | None = None,
    ) -> Self:
        """The cards with those `numbers`, or a programme's `books`, as in "1-150"."""
        if programme is None and (books is not None or collate):
            raise UsageError("books need a programme, which says what is in them")
        if programme is not None and (numbers is not None or per_page is not None):
            raise UsageError(
                "the programme sets the cards on each sheet: choose books, or change its per_book"
            )
        strip = deck.variant.strip
        if per_page is None:
            per_page = strip if strip > 1 else 2 if deck.words else 4
        if per_page not in PER_PAGE:
            raise UsageError(f"the cards on a page can be {listed(PER_PAGE)}, not {per_page}")
        paper = _one_of(list(PAPERS), paper or local_paper(), "papers")
        collate = _one_of(COLLATIONS, collate or "guest", "ways to collate")
        caller = caller or ("sheet" if deck.clues else "checklist")
        _one_of(list(CALLER_PAGES), caller, "caller's pages")
        if seed is not None and caller not in ("sheet", "slips"):
            raise UsageError("a seed shuffles the caller's sheet or slips: choose one of those")
        instructions = tidy_spaces(instructions)
        if len(instructions) > MAX_INSTRUCTIONS or has_controls(instructions):
            raise UsageError(f"instructions are up to {MAX_INSTRUCTIONS} printable characters")
        if programme is None:
            games, pages = {}, _loose_pages(deck, deck if numbers is None else numbers, per_page)
        else:
            games, pages = dict(enumerate(programme.games, 1)), _sheets(programme, books, collate)
        if not pages:
            raise UsageError("there are no cards to print")
        return cls(
            deck,
            pages,
            per_page,
            paper,
            games,
            collate,
            instructions,
            name_line,
            sign,
            caller,
            random.randrange(10**6) if seed is None else seed,
        )

    @property
    def title(self) -> str:
        return self.deck.title or DEFAULT_TITLE

    @cached_property
    def card_count(self) -> int:
        """Counted once, since a progress report may ask for it after every page."""
        return sum(len(page.cards) for page in self.pages)

    @property
    def advice(self) -> list[str]:
        """Sentences for whoever loads the printer."""
        lines = self._paper_changes() if self.collate == "game" else []
        strip = self.deck.variant.strip
        broken = {
            page.game
            for page in self.pages
            if page.game and len(page.cards) == strip and not _is_strip(page.cards)
        }
        for game, planned in self.games.items():
            if not planned.cards:
                lines.append(f"{planned.title(game)} has no sheet, for it names no cards.")
            elif game in broken:
                lines.append(
                    f"{planned.title(game)} has sheets that are not whole strips:"
                    f" start its cards at 1, {strip + 1}, {2 * strip + 1} or the like."
                )
        return lines

    def _paper_changes(self) -> list[str]:
        lines, first = [], 1
        for game, sheets in itertools.groupby(self.pages, lambda page: page.game):
            planned, count = self.games[game], len(list(sheets))
            pages = f"Page{'s' * (count > 1)} {Ranges((range(first, first + count),))}"
            lines.append(f"{pages} on {planned.colour or 'plain'} paper: {planned.title(game)}.")
            first += count
        if self.caller != "none":
            lines.append(f"From page {first} on plain paper: for the caller.")
        return lines

    def __str__(self) -> str:
        if self.games:
            books = len({page.book for page in self.pages})
            what = counted(books, "book")
            how = f"{counted(len(self.pages) // books, 'sheet')} each, collated by {self.collate}"
        else:
            is_in_strips = self.per_page == self.deck.variant.strip > 1
            what = counted(self.card_count, "card")
            how = f"{'a whole strip' if is_in_strips else self.per_page} a page"
        ending = CALLER_PAGES[self.caller] and f", then the caller's {CALLER_PAGES[self.caller]}"
        return f"{what} of deck {self.deck.id}, {how} on {self.paper.capitalize()} paper{ending}"


def local_paper() -> str:
    return "letter" if locale_name("LC_PAPER").endswith(("_US", "_CA", "_MX", "_PH")) else "a4"


def in_groups(things: Iterable[_T], size: int) -> list[list[_T]]:
    rest = iter(things)
    return list(iter(lambda: list(itertools.islice(rest, size)), []))


def _one_of(choices: Sequence[str], choice: str, what: str) -> str:
    if choice not in choices:
        raise UsageError(f"the {what} are {listed(choices)}, not {quoted(choice)}")
    return choice


def _loose_pages(deck: Deck, numbers: Iterable[int], per_page: int) -> list[Page]:
    """Where a page is a strip, asking for one of its cards prints them all."""
    if per_page != deck.variant.strip:
        return list(map(Page, in_groups(numbers, per_page)))
    strips = in_groups(deck, per_page)
    return [Page(strips[index]) for index in dict.fromkeys((n - 1) // per_page for n in numbers)]


def _sheets(programme: Programme, books: str | None, collate: str) -> list[Page]:
    programme.check_has_books()
    sheets = [
        Page(list(cards), game, book)
        for book in (
            range(1, programme.books + 1) if books is None else read_books(books, programme)
        )
        for game, cards in enumerate(programme.book(book), 1)
        if cards
    ]
    return sorted(sheets, key=lambda sheet: sheet.game) if collate == "game" else sheets


def _is_strip(cards: list[int]) -> bool:
    return len({(card - 1) // len(cards) for card in cards}) == 1
