"""What step 3 asks for, as a job for the printer and a print run to record."""

import contextlib
import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypedDict

from bingo.app.bingos import Contents
from bingo.app.fields import Fields, optional
from bingo.app.numbering import numbered
from bingo.app.paper import Medium, PrintRun, contradictions
from bingo.app.plans import Plan
from bingo.app.printer import Order
from bingo.errors import UsageError
from bingo.extras import needing
from bingo.formats.ranges import read_ranges
from bingo.language import tr
from bingo.model.deck import MAX_CARDS, Deck
from bingo.model.programme import PlannedGame, Programme, cards_needed
from bingo.model.ranges import Ranges
from bingo.printing.job import PER_PAGE, Job, Page, in_groups
from bingo.text import listed


class UsualLayout(TypedDict):
    per_page: int
    caller: str


def usual_layout(deck: Deck, plan: Plan) -> UsualLayout:
    """How loose cards are printed unless the user chooses otherwise.

    Where they come in strips, each guest has a page: a strip, or one large ticket.
    """
    job = Job.of(deck, [1])
    per_page = plan.games[0].per_book if deck.variant.strip > 1 else job.per_page
    return {"per_page": per_page, "caller": job.caller}


@dataclass(frozen=True)
class Layout:
    """Step 3's choices, for any of a plan's books or cards."""

    deck: Deck
    plan: Plan
    choices: Fields

    @property
    def is_books(self) -> bool:
        return self.plan.paper == "books"

    @property
    def medium(self) -> Medium:
        if optional(self.choices, "each", str):
            return "files"
        return "tinted" if self.is_books and self.choices.get("collate") == "game" else "white"

    @property
    def games(self) -> dict[int, PlannedGame]:
        """Those that the books are to have, by number."""
        if game := optional(self.choices, "game", int):
            return {game: Programme(self.deck, self.plan.games).planned(game)}
        return dict(enumerate(self.plan.games, 1))

    @cached_property
    def per_page(self) -> int | None:
        """Of cards, or of a book's games. None if each game needs a page turned to suit it."""
        if self.medium == "files" and not self.is_books:
            strip = self.deck.variant.strip
            return strip if self.plan.games[0].per_book == strip else 1
        if chosen := optional(self.choices, "per_page", int):
            if chosen not in PER_PAGE:
                raise UsageError(f"the number on a page can be {listed(PER_PAGE)}, not {chosen}")
            return chosen
        if self.is_books:
            return self._most_economical()
        return usual_layout(self.deck, self.plan)["per_page"]

    def sheets_of_paper(self, count: int) -> int:
        """For so many books or cards. A job would take too long to list them all."""
        return self._sheets_at(self.per_page or 1, count)

    def _sheets_at(self, per_page: int, count: int) -> int:
        if self.is_books and self.medium != "tinted":
            return count * math.ceil(len(self.games) / per_page)
        return math.ceil(count / per_page) * (len(self.games) if self.is_books else 1)

    def _most_economical(self) -> int | None:
        """The fewest pages that can be read, and then the largest print. Only drawing can tell."""
        with needing("print"):
            from bingo.printing.pages import render
        games = [game.taking(Ranges.up_to(game.per_book)) for game in self.plan.games]
        deck, plan = self.deck.extended(cards_needed(games)), self.plan._replace(games=games)
        is_large_print = deck.variant.strip > 1 and all(game.per_book == 1 for game in games)
        ways = sorted(PER_PAGE, key=lambda per_page: self._sheets_at(per_page, plan.guests))
        for per_page in [1] if is_large_print else ways:
            trial = Layout(deck, plan, {**self.choices, "per_page": per_page, "caller": "none"})
            with contextlib.suppress(UsageError):
                render(trial.job(Ranges.up_to(1)), font=None, report=lambda done: None)
                return per_page
        return None

    def job(self, only: Ranges) -> Job:
        choices, is_books = self.choices, self.is_books
        is_loose_files = self.medium == "files" and not is_books
        job = Job.of(
            self.deck,
            None if is_books else only,
            per_page=None if is_loose_files else self.per_page,
            paper=optional(choices, "paper", str),
            programme=Programme(self.deck, self.plan.games) if is_books else None,
            books=str(only) if is_books else None,
            collate="game" if self.medium == "tinted" else None,
            instructions=optional(choices, "instructions", str) or "",
            name_line=choices.get("name_line") is True,
            sign=choices.get("sign") is True,
            caller=None if self.medium == "files" else optional(choices, "caller", str),
            saves_ink=choices.get("saves_ink") is True and self.medium != "files",
            each=optional(choices, "each", str),
        )
        if is_loose_files and (size := self.per_page):  # A guest's strip is one file.
            return replace(job, per_page=size, pages=list(map(Page, in_groups(only, size))))
        if not is_books:
            return job
        games = self.games
        return replace(job, games=games, pages=[page for page in job.pages if page.game in games])


class Selection(NamedTuple):
    layout: Layout  # whose deck and plan take all of these
    only: Ranges  # books or cards
    run: PrintRun


def order_for(contents: Contents, on_phones: Ranges, request: Fields) -> Order:
    layout, only, run = selection_for(contents, on_phones, request)
    return Order(layout.job(only), run, layout.plan)


def selection_for(contents: Contents, on_phones: Ranges, request: Fields) -> Selection:
    """`only` is a range of books or of cards. Any that the plan lacks are added to it."""
    deck, plan, strip = contents.deck, contents.plan, contents.deck.variant.strip
    asked, text = Layout(deck, plan, request), optional(request, "only", str)
    noun = "book" if asked.is_books else "card"
    only = read_ranges(text, MAX_CARDS, noun) if text else plan.share
    if asked.is_books:
        run = PrintRun.of_books(deck, {}, only, 0)
    else:
        if asked.per_page == strip:
            only = Ranges.merged(_whole_strips(run, strip) for run in only.runs)
        run = PrintRun.of_cards(deck, only, 0)
    plan = numbered(plan, strip, plan, [*contents.runs, run], on_phones)
    layout = Layout(deck.extended(max(cards_needed(plan.games), run.loose.last)), plan, request)
    if layout.is_books:
        run = PrintRun.of_books(deck, layout.games, only, 0)
    _check_not_on_phones(run, on_phones)
    return Selection(layout, only, replace(run, medium=layout.medium))


def check_still_right(order: Order, contents: Contents, on_phones: Ranges) -> None:
    """Another tab, or the caller, may have changed things while its PDF was being made."""
    if order.job.deck.id != contents.deck.id:
        raise UsageError(tr("that print was of other cards"))
    then = contradictions(order.job.deck, order.plan.games, [order.run])
    if {*contradictions(contents.deck, contents.plan.games, [order.run])} - {*then}:
        raise UsageError(tr("the games have changed since that print was begun: print it again"))
    _check_not_on_phones(order.run, on_phones)


def _check_not_on_phones(run: PrintRun, on_phones: Ranges) -> None:
    if taken := run.cards & on_phones:
        raise UsageError(
            tr("these cards are on guests' phones, so leave them out: {cards}", cards=taken)
        )


def _whole_strips(cards: range, strip: int) -> range:
    return range(cards[0] - (cards[0] - 1) % strip, cards.stop + -cards[-1] % strip)
