"""Making a PDF in a process of its own, so that a long print never delays a call."""

import contextlib
import multiprocessing
import os
import signal
import sys
import tempfile
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

from bingo.app.fields import Fields, optional
from bingo.errors import BingoError, UsageError
from bingo.extras import needing
from bingo.formats.files import write_whole
from bingo.formats.ranges import read_ranges
from bingo.model.programme import Programme
from bingo.printing.job import Job
from bingo.text import counted


@dataclass
class _Progress:
    total: int
    summary: list[str]
    done: int = 0
    is_finished: bool = False
    failure: str | None = None


def job_for(programme: Programme, request: Fields) -> Job:
    """`only` is a range of books if `books` is true, and otherwise of cards."""
    only, is_books = optional(request, "only", str), request.get("books") is True
    loose = read_ranges(only, len(programme.deck)) if only and not is_books else None
    first, per_page = programme.games[0], optional(request, "per_page", int)
    if not (per_page or is_books) and programme.deck.variant.strip > 1:
        per_page = first.per_book  # A page for each guest: a strip, or one large ticket.
    return Job.of(
        programme.deck,
        None if is_books else loose or first.cards,
        per_page=per_page,
        paper=optional(request, "paper", str),
        programme=programme if is_books else None,
        books=only if is_books else None,
        collate=optional(request, "collate", str),
        instructions=optional(request, "instructions", str) or "",
        name_line=request.get("name_line") is True,
        sign=request.get("sign") is True,
        caller=optional(request, "caller", str),
    )


class Printer:
    """Prints one job at a time: a new one replaces the last."""

    def __init__(self) -> None:
        self.number = 0
        self._cleanup = contextlib.ExitStack()
        self._progress: _Progress | None = None

    def start(self, job: Job) -> None:
        self.stop()
        self.number += 1
        self._path = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory()), "cards.pdf")
        context = multiprocessing.get_context("spawn")
        self._news, sender = context.Pipe(duplex=False)
        process = context.Process(target=_print, args=(job, self._path, sender), daemon=True)
        process.start()
        sender.close()
        for step in (self._news.close, process.join, process.kill):
            self._cleanup.callback(step)
        pages = f"The guests' paper is {counted(len(job.pages), 'page')}."
        self._progress = _Progress(job.card_count, [f"{job}.", pages, *job.advice])

    def progress(self, number: int) -> Fields:
        progress = self._progress
        if progress is None or number != self.number:
            raise UsageError("that print was stopped, or replaced by another")
        try:
            while not (progress.is_finished or progress.failure) and self._news.poll():
                vars(progress).update(self._news.recv())
        except (EOFError, OSError):
            progress.failure = "the print ended before it was finished: try fewer cards"
        if progress.failure:
            raise UsageError(progress.failure)
        return {"print": number, **vars(progress)}

    def pdf(self, number: int) -> bytes:
        if not self.progress(number)["is_finished"]:
            raise UsageError("that print is not finished")
        return self._path.read_bytes()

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
