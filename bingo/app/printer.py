"""Making a PDF in a process of its own, so that a long print never delays a call."""

import contextlib
import multiprocessing
import os
import signal
import sys
import tempfile
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple, TypedDict

from bingo.app.bingos import Contents
from bingo.app.fields import Fields, optional
from bingo.app.numbering import numbered
from bingo.app.paper import PrintRun, contradictions
from bingo.app.plans import Plan
from bingo.errors import BingoError, UsageError
from bingo.extras import needing
from bingo.formats.files import write_whole
from bingo.formats.ranges import read_ranges
from bingo.model.deck import MAX_CARDS, Deck
from bingo.model.programme import Programme, cards_needed
from bingo.model.ranges import Ranges
from bingo.printing.job import Job


class PrintProgress(TypedDict):
    print: int
    total: int
    summary: list[str]
    done: int
    is_finished: bool
    failure: str | None


class UsualLayout(TypedDict):
    per_page: int
    caller: str


class Order(NamedTuple):
    job: Job
    run: PrintRun  # to be recorded when the PDF is fetched
    plan: Plan  # which takes all of its cards


def usual_layout(deck: Deck, plan: Plan) -> UsualLayout:
    """What is printed unless the user chooses otherwise."""
    job = Job.of(deck, [1])
    return {"per_page": _tickets_a_page(deck, plan) or job.per_page, "caller": job.caller}


def _tickets_a_page(deck: Deck, plan: Plan) -> int | None:
    """Where cards come in strips, each guest has a page: a strip, or one large ticket."""
    return plan.games[0].per_book if deck.variant.strip > 1 else None


def order_for(contents: Contents, on_phones: Ranges, request: Fields) -> Order:
    """`only` is a range of books or of cards. Any that the plan lacks are added to it."""
    deck, plan, strip = contents.deck, contents.plan, contents.deck.variant.strip
    is_books, text = plan.paper == "books", optional(request, "only", str)
    only = read_ranges(text, MAX_CARDS, "book" if is_books else "card") if text else plan.share
    per_page = None
    if not is_books:
        per_page = optional(request, "per_page", int) or _tickets_a_page(deck, plan)
    if per_page == strip:
        only = Ranges.merged(_whole_strips(run, strip) for run in only.runs)
    run = PrintRun.of_books(deck, {}, only, 0) if is_books else PrintRun.of_cards(deck, only, 0)
    plan = numbered(plan, strip, plan, [*contents.runs, run], on_phones)
    deck = deck.extended(max(cards_needed(plan.games), run.loose.last))
    job = Job.of(
        deck,
        None if is_books else only,
        per_page=per_page,
        paper=optional(request, "paper", str),
        programme=Programme(deck, plan.games) if is_books else None,
        books=str(only) if is_books else None,
        collate=optional(request, "collate", str) if is_books else None,
        instructions=optional(request, "instructions", str) or "",
        name_line=request.get("name_line") is True,
        sign=request.get("sign") is True,
        caller=optional(request, "caller", str),
    )
    if is_books and (game := optional(request, "game", int)):
        games = {game: Programme(deck, plan.games).planned(game)}
        job = replace(job, games=games, pages=[page for page in job.pages if page.game == game])
    if is_books:
        run = PrintRun.of_books(deck, job.games, only, 0)
    _check_not_on_phones(run, on_phones)
    return Order(job, run, plan)


def check_still_right(order: Order, contents: Contents, on_phones: Ranges) -> None:
    """Another tab, or the caller, may have changed things while its PDF was being made."""
    if order.job.deck.id != contents.deck.id:
        raise UsageError("that print was of other cards")
    then = contradictions(order.job.deck, order.plan.games, [order.run])
    if {*contradictions(contents.deck, contents.plan.games, [order.run])} - {*then}:
        raise UsageError("the games have changed since that print was begun: print it again")
    _check_not_on_phones(order.run, on_phones)


def _check_not_on_phones(run: PrintRun, on_phones: Ranges) -> None:
    if taken := run.cards & on_phones:
        raise UsageError(f"these cards are on guests' phones, so leave them out: {taken}")


def _whole_strips(cards: range, strip: int) -> range:
    return range(cards[0] - (cards[0] - 1) % strip, cards.stop + -cards[-1] % strip)


class Printer:
    """Prints one job at a time: a new one replaces the last."""

    def __init__(self) -> None:
        self.number = 0
        self._cleanup = contextlib.ExitStack()
        self._progress: PrintProgress | None = None

    def start(self, order: Order) -> None:
        self.stop()
        self._order, job = order, order.job
        self.number += 1
        self._path = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory()), "cards.pdf")
        context = multiprocessing.get_context("spawn")
        self._news, sender = context.Pipe(duplex=False)
        process = context.Process(target=_print, args=(job, self._path, sender), daemon=True)
        process.start()
        sender.close()
        for step in (self._news.close, process.join, process.kill):
            self._cleanup.callback(step)
        summary = [f"{job}.", f"Pages for the guests: {len(job.pages):,}.", *job.advice]
        self._progress = PrintProgress(
            print=self.number,
            total=job.card_count,
            summary=summary,
            done=0,
            is_finished=False,
            failure=None,
        )

    def progress(self, number: int) -> PrintProgress:
        progress = self._progress
        if progress is None or number != self.number:
            raise UsageError("that print was stopped, or replaced by another")
        try:
            while not (progress["is_finished"] or progress["failure"]) and self._news.poll():
                progress.update(self._news.recv())
        except (EOFError, OSError):
            progress["failure"] = "the print ended before it was finished: try fewer cards"
        if progress["failure"]:
            raise UsageError(progress["failure"])
        return progress

    def finished(self, number: int) -> tuple[bytes, Order]:
        if not self.progress(number)["is_finished"]:
            raise UsageError("that print is not finished")
        return self._path.read_bytes(), self._order

    def stop(self) -> None:
        self._progress = None
        self._cleanup.close()


def _print(job: Job, path: Path, news: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The app hears Ctrl-C too, and ends this.
    if sys.platform != "win32":
        os.nice(10)
    told = 0

    def report(done: int) -> None:
        nonlocal told
        if done - told > job.card_count / 100:  # More would fill the pipe if the page were closed.
            news.send({"done": (told := done)})

    with contextlib.suppress(BrokenPipeError):
        try:
            with needing("print"):
                from bingo.printing.pages import render
            write_whole(path, render(job, font=None, report=report))
            news.send({"done": job.card_count, "is_finished": True})
        except BingoError as error:
            news.send({"failure": str(error)})
