"""`bingo print`: a deck as a PDF."""

import argparse
import gc
import os

from bingo.cli import options as shared
from bingo.cli.terminal import note, progress, say
from bingo.errors import ExistsError
from bingo.extras import needing
from bingo.formats.files import reading, write_whole
from bingo.model.deck import Deck
from bingo.printing.job import PAPERS, PER_PAGE, Job, local_paper

EXAMPLES = [
    "bingo print night.deck -o cards.pdf",
    "bingo print lesson.deck -o big.pdf --per-page 1 --paper letter --only 1-24",
    "bingo print tickets.deck -o large.pdf --per-page 2",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared.add_deck(parser)
    parser.add_argument("-o", "--out", required=True, metavar="PDF", help="the file to write")
    parser.add_argument(
        "--per-page",
        type=int,
        choices=PER_PAGE,
        help="cards on a page (default: 4 for numbers, 2 for words, a strip of 6 for 90-ball)",
    )
    parser.add_argument(
        "--paper",
        type=str.lower,
        choices=PAPERS,
        default=local_paper(),
        help="the paper size (default, from your locale: %(default)s)",
    )
    shared.add_only(parser)
    parser.add_argument("--font", metavar="FILE", help="a TrueType or OpenType font to prefer")


def run(options: argparse.Namespace) -> int:
    deck = Deck.load(options.deck)
    job = Job.of(
        deck, shared.only(deck, options.only), per_page=options.per_page, paper=options.paper
    )
    _refuse_to_replace_other_files(options.out)
    gc.disable()  # Importing fpdf2 makes many objects and little garbage: this saves a tenth.
    with needing("print"):
        from bingo.printing.pages import render
    gc.freeze()
    gc.enable()
    with progress("Laying out cards", job.card_count) as report:
        pdf = render(job, font=options.font, report=report)
    write_whole(options.out, pdf)
    tell = say if os.path.isfile(options.out) else note
    tell(f"Wrote {options.out}: {job}.")
    return 0


def _refuse_to_replace_other_files(path: str) -> None:
    """A slip such as -o night.deck must not cost the deck."""
    if os.path.isfile(path) and not path.lower().endswith(".pdf"):
        with reading(path) as file:
            if file.read(5) not in (b"", b"%PDF-"):
                raise ExistsError(f"{path} already exists and is not a PDF: choose another name")
