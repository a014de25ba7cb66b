"""Printing 10,000 and 100,000 pages of books, by the command and by the app's printer."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from bingo import Deck, Programme
from bingo.app.printer import Printer
from bingo.app.printouts import Printout
from bingo.app.records import PrintChoices
from bingo.model.ranges import Ranges
from bingo.model.setup import Setup
from bingo.printing.job import Job

from measure import BINGO, seconds

GAMES = 20
SMALL, LARGE = 10_000, 100_000
TARGET = 15


def prepare(folder: Path, pages: int) -> Path:
    folder.mkdir()
    Deck.deal(pages, seed=1).save(folder / "deck")
    (folder / "games.toml").write_text(f"books = {pages // GAMES}\n" + "[[game]]\n" * GAMES)
    return folder


def by_command(folder: Path) -> float:
    return seconds(*BINGO, "print", "deck", "-o", "a.pdf", "--programme", "games.toml", cwd=folder)


def by_app(folder: Path) -> float:
    start = time.perf_counter()
    deck, printer = Deck.load(folder / "deck"), Printer()
    programme = Programme.load(folder / "games.toml", deck)
    printout = Printout(Setup.of(programme), Ranges.up_to(programme.books), PrintChoices())
    printer.start(printout, Job.of(deck, programme=programme))
    try:
        while not printer.progress(printer.number)["is_finished"]:
            time.sleep(0.02)
        return time.perf_counter() - start
    finally:
        printer.stop()


def main() -> None:
    ratios = []
    with tempfile.TemporaryDirectory() as name:
        folders = [prepare(Path(name, str(pages)), pages) for pages in (SMALL, LARGE)]
        for way, timed in (("command", by_command), ("app", by_app)):
            # In turn, so that a busy spell of the machine slows both.
            pairs = [[timed(folder) for folder in folders] for _ in range(3)]
            small, large = map(statistics.median, zip(*pairs, strict=True))
            ratios.append(large / small)
            print(
                f"{way}: {SMALL:,} pages {small:.1f} s, {LARGE:,} pages {large:.1f} s,"
                f" {ratios[-1]:.1f} times that"
            )
    if max(ratios) > TARGET:
        sys.exit(f"ten times the pages took over {TARGET} times as long")


if __name__ == "__main__":
    main()
