"""What to print, with the defaults filled in. Unlike drawing it, this needs no extra."""

import itertools
import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self, TypeVar

from bingo.errors import Remedy, UsageError
from bingo.extras import needing
from bingo.formats.ranges import read_books
from bingo.language import tr, tr_count, tr_in, tr_later
from bingo.language.locales import local_paper
from bingo.model.deck import Deck
from bingo.model.programme import PlannedGame, Programme
from bingo.printing.wording import Wording
from bingo.text import check_text, listed, quoted, tidy_spaces

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # in points
PER_PAGE = (1, 2, 3, 4, 6)
COLLATIONS = ("guest", "game")
CALLER_PAGES = ("checklist", "sheet", "slips", "none")
FILE_KINDS = ("png", "pdf")
MAX_INSTRUCTIONS = 300
MAX_CARDS_AS_FILES = 5_000

_T = TypeVar("_T")
_ENDINGS = {
    "checklist": tr_later("The caller's checklist comes last."),
    "sheet": tr_later("The call sheet comes last."),
    "slips": tr_later("The caller's slips come last."),
}


class Page(NamedTuple):
    """A page of loose cards, or one game's sheet of a book, which may share its page."""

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
    saves_ink: bool = False  # by leaving out the fills and tints
    games_per_page: int | None = None  # if None, each sheet has a page, turned to suit it
    each: str | None = None  # the kind of file, if each card or book has one of its own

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
        saves_ink: bool = False,
        each: str | None = None,
    ) -> Self:
        """The cards with those `numbers`, or a programme's `books`, as in "1-150".

        `per_page` counts cards, or with a programme its games' sheets.
        """
        if programme is None and (books is not None or collate):
            raise UsageError(
                "books need a programme, which says what is in them",
                remedies=[Remedy("Choose a programme", "programme")],
            )
        if programme is not None and numbers is not None:
            raise UsageError(
                "the programme sets the cards on each sheet, with its per_book",
                remedies=[Remedy("Choose which books to print", "books")],
            )
        if each is not None:
            _one_of(FILE_KINDS, each, "each")
            _check_suits_files(per_page if programme is None else None, collate, caller, seed)
            caller = "none"
            if programme is None:
                per_page = 1
        games_per_page = None if programme is None else per_page
        strip = deck.variant.strip
        if per_page is None:
            per_page = strip if strip > 1 else 2 if deck.words else 4
        if per_page not in PER_PAGE:
            raise UsageError(f"the number on a page can be {listed(PER_PAGE)}, not {per_page}")
        paper = _one_of(list(PAPERS), paper or local_paper(), "paper")
        collate = _one_of(COLLATIONS, collate or "guest", "collate")
        caller = caller or ("sheet" if deck.clues else "checklist")
        _one_of(CALLER_PAGES, caller, "caller")
        if seed is not None and caller not in ("sheet", "slips"):
            raise UsageError(
                "a seed shuffles only the caller's sheet or slips",
                remedies=[Remedy("Print a call sheet", "caller", "sheet")],
            )
        instructions = tidy_spaces(instructions)
        refusal = tr_later("instructions are up to {limit} printable characters")
        check_text(instructions, MAX_INSTRUCTIONS, refusal)
        if programme is None:
            games, pages = {}, _loose_pages(deck, deck if numbers is None else numbers, per_page)
        else:
            games, pages = dict(enumerate(programme.games, 1)), _sheets(programme, books, collate)
        if not pages:
            raise UsageError(tr("there are no cards to print"))
        job = cls(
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
            saves_ink,
            games_per_page,
            each,
        )
        if each and job.card_count > MAX_CARDS_AS_FILES:
            raise UsageError(
                tr(
                    "separate files can hold up to {limit:,} cards at a time, not {asked:,}",
                    limit=MAX_CARDS_AS_FILES,
                    asked=job.card_count,
                ),
                remedies=[choosing_fewer(job)],
            )
        return job

    @cached_property
    def wording(self) -> Wording:
        with needing("print"):
            return Wording(self.deck, self.games, self.seed)

    @cached_property
    def card_count(self) -> int:
        """Counted once, since a progress report may ask for it after every page."""
        return sum(len(page.cards) for page in self.pages)

    @cached_property
    def printed_pages(self) -> list[list[Page]]:
        """What is on each of the guests' pages, in reading order."""
        if self.games_per_page is None:
            return [[page] for page in self.pages]
        if self.collate == "game":
            games = itertools.groupby(self.pages, lambda sheet: sheet.game)
            return [p for _, game in games for p in _in_stacks(list(game), self.games_per_page)]
        books = itertools.groupby(self.pages, lambda sheet: sheet.book)
        return [page for _, book in books for page in in_groups(book, self.games_per_page)]

    @property
    def advice(self) -> list[str]:
        """Sentences for whoever loads the printer."""
        lines = []
        if self.games_per_page and self.collate == "guest":
            pages = sum(page[0].book == self.pages[0].book for page in self.printed_pages)
            lines += [
                tr_count("Each book has {count} page.", "Each book has {count} pages.", pages)
            ]
        elif self.games:
            sheets = sum(bool(planned.cards) for planned in self.games.values())
            lines += [
                tr_count("Each book has {count} sheet.", "Each book has {count} sheets.", sheets)
            ]
        if self.collate == "game":
            lines += self._paper_changes()
            if len(self.printed_pages) < len(self.pages):
                lines.append(
                    tr(
                        "Cut each game's pages as one pile. Stack the parts from left to right,"
                        " row by row, with the first on top, and the books are in order."
                    )
                )
        elif self.caller in _ENDINGS:
            lines.append(tr(_ENDINGS[self.caller]))
        strip = self.deck.variant.strip
        broken = {
            page.game
            for page in self.pages
            if page.game and len(page.cards) == strip and not _is_strip(page.cards)
        }
        for game, planned in self.games.items():
            title = planned.title(game)
            if not planned.cards:
                lines.append(tr("{game} has no sheet, for it names no cards.", game=title))
            elif game in broken:
                lines.append(
                    tr(
                        "{game} has sheets that are not whole strips:"
                        " start its cards at 1, {second}, {third} or the like.",
                        game=title,
                        second=strip + 1,
                        third=2 * strip + 1,
                    )
                )
        return lines

    def _paper_changes(self) -> list[str]:
        lines, first = [], 1
        for game, pages in itertools.groupby(self.printed_pages, lambda page: page[0].game):
            planned, last = self.games[game], first + len(list(pages)) - 1
            one = tr_later("Page {first} on plain paper: {game}.")
            many = tr_later("Pages {first}-{last} on plain paper: {game}.")
            if planned.colour:
                one = tr_later("Page {first} on {colour} paper: {game}.")
                many = tr_later("Pages {first}-{last} on {colour} paper: {game}.")
            text, title = one if first == last else many, planned.title(game)
            lines.append(tr(text, first=first, last=last, colour=planned.colour, game=title))
            first = last + 1
        if self.caller != "none":
            lines.append(tr("From page {first} on plain paper: for the caller.", first=first))
        return lines

    def __str__(self) -> str:
        if self.each:  # Only the command line says this.
            guest = "book" if self.games else "card"
            return f"a {self.each.upper()} for each {guest}, from deck {self.deck.id}"
        paper = tr_in("paper size", "Letter") if self.paper == "letter" else "A4"
        values = {"deck": self.deck.id, "paper_size": paper, "per_page": self.per_page}
        books = len({page.book for page in self.pages})
        if (self.games_per_page or 1) > 1 and self.collate == "guest":
            return tr_count(
                "{count:,} book of deck {deck}, {per_page} games a page on {paper_size} paper",
                "{count:,} books of deck {deck}, {per_page} games a page on {paper_size} paper",
                books,
                **values,
            )
        if self.games:
            return tr_count(
                "{count:,} book of deck {deck} on {paper_size} paper",
                "{count:,} books of deck {deck} on {paper_size} paper",
                books,
                **values,
            )
        text = tr_later("{cards:,} cards of deck {deck}, {per_page} a page on {paper_size} paper")
        if self.card_count == 1:
            text = tr_later("1 card of deck {deck} on {paper_size} paper")
        elif self.per_page == self.deck.variant.strip > 1:
            text = tr_later(
                "{cards:,} cards of deck {deck}, a whole strip a page on {paper_size} paper"
            )
        return tr(text, cards=self.card_count, **values)


def in_groups(things: Iterable[_T], size: int) -> list[list[_T]]:
    rest = iter(things)
    return list(iter(lambda: list(itertools.islice(rest, size)), []))


def choosing_fewer(job: Job) -> Remedy:
    if job.games:
        return Remedy(tr("Choose fewer books"), "books")
    return Remedy(tr("Choose fewer cards"), "only")


def _check_suits_files(
    cards_per_page: int | None, collate: str | None, caller: str | None, seed: int | None
) -> None:
    if cards_per_page not in (None, 1):
        raise UsageError(f"a card's own file has 1 card on its page, not {cards_per_page}")
    if collate == "game":
        raise UsageError("a book's own file has all of its games, so it cannot be collated by game")
    if caller not in (None, "none") or seed is not None:
        raise UsageError("the guests' own files have no caller's pages: print those separately")


def _in_stacks(sheets: list[Page], per_page: int) -> list[list[Page]]:
    """Pages on which the sheets run down through the pile, and then on to the next place."""
    pages = math.ceil(len(sheets) / per_page)
    return [sheets[page::pages] for page in range(pages)]


def _one_of(choices: Sequence[str], choice: str, option: str) -> str:
    if choice not in choices:
        cause = f"{quoted(choice)} is not among the choices, which are {listed(choices)}"
        raise UsageError(cause, remedies=[Remedy("Choose one of them", option)])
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
