"""Making a PDF or a ZIP in a process of its own, so that a long print never delays a call."""

import contextlib
import multiprocessing
import os
import signal
import sys
import tempfile
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple, TypedDict

from bingo.app.paper import PrintRun
from bingo.app.plans import Plan
from bingo.errors import BingoError, UsageError
from bingo.extras import needing
from bingo.formats.files import write_whole
from bingo.language import speaking, spoken_language, tr
from bingo.printing.job import Job


class PrintProgress(TypedDict):
    print: int
    total: int
    summary: list[str]
    done: int
    is_finished: bool
    failure: str | None


class Order(NamedTuple):
    job: Job
    run: PrintRun  # to be recorded when the file is fetched
    plan: Plan  # which takes all of its cards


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
        self._path = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory()), "cards")
        context = multiprocessing.get_context("spawn")
        self._news, sender = context.Pipe(duplex=False)
        arguments = (job, self._path, sender, spoken_language())
        process = context.Process(target=_print, args=arguments, daemon=True)
        process.start()
        sender.close()
        for step in (self._news.close, process.join, process.kill):
            self._cleanup.callback(step)
        self._progress = PrintProgress(
            print=self.number,
            total=job.card_count,
            summary=[] if job.each else [f"{job}.", *job.advice],
            done=0,
            is_finished=False,
            failure=None,
        )

    def progress(self, number: int) -> PrintProgress:
        progress = self._progress
        if progress is None or number != self.number:
            raise UsageError(tr("that print was stopped, or replaced by another"))
        try:
            while not (progress["is_finished"] or progress["failure"]) and self._news.poll():
                progress.update(self._news.recv())
        except (EOFError, OSError):
            progress["failure"] = tr("the print ended before it was finished: try fewer cards")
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


def _print(job: Job, path: Path, news: Connection, asked_in: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The app hears Ctrl-C too, and ends this.
    if sys.platform != "win32":
        os.nice(10)
    told = 0

    def report(done: int) -> None:
        nonlocal told
        if done - told > job.card_count / 100:  # More would fill the pipe if the page were closed.
            news.send({"done": (told := done)})

    with contextlib.suppress(BrokenPipeError), speaking(asked_in):
        try:
            with needing("print"):
                from bingo.printing.archive import make_archive
                from bingo.printing.pages import make_pdf
            make = make_archive if job.each else make_pdf
            write_whole(path, make(job, font=None, report=report).content)
            news.send({"done": job.card_count, "is_finished": True})
        except BingoError as error:
            news.send({"failure": str(error)})
