"""`bingo print`: a deck as a PDF."""

import argparse
import gc
import os
import re

from bingo.cli import options as shared
from bingo.cli.extras import needing
from bingo.cli.terminal import note, progress, say
from bingo.errors import ExistsError
from bingo.formats.files import reading, write_whole
from bingo.model.deck import Deck
from bingo.text import counted

EXAMPLES = [
    "bingo print night.deck -o cards.pdf",
    "bingo print lesson.deck -o big.pdf --per-page 1 --paper letter --only 1-24",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared.add_deck(parser)
    parser.add_argument("-o", "--out", required=True, metavar="PDF", help="the file to write")
    parser.add_argument(
        "--per-page",
        type=int,
        choices=(1, 2, 4, 6),
        help="cards on a page (default: 4 for numbers, 2 for words)",
    )
    parser.add_argument(
        "--paper",
        type=str.lower,
        choices=("a4", "letter"),
        default=_local_paper(),
        help="the paper size (default, from your locale: %(default)s)",
    )
    shared.add_only(parser)
    parser.add_argument("--font", metavar="FILE", help="a TrueType or OpenType font to prefer")


def run(options: argparse.Namespace) -> int:
    deck = Deck.load(options.deck)
    numbers = list(shared.only(deck, options.only))
    per_page = options.per_page or (2 if deck.words else 4)
    _refuse_to_replace_other_files(options.out)
    gc.disable()  # Importing fpdf2 makes many objects and little garbage: this saves a tenth.
    with needing("print"):
        from bingo.printing.pages import render
    gc.freeze()
    gc.enable()
    with progress("Laying out cards", len(numbers)) as report:
        pdf = render(
            deck, numbers, per_page=per_page, paper=options.paper, font=options.font, report=report
        )
    write_whole(options.out, pdf)
    tell = say if os.path.isfile(options.out) else note
    tell(
        f"Wrote {options.out}: {counted(len(numbers), 'card')} of deck {deck.id}, {per_page} a page"
        f" on {options.paper.capitalize()} paper, then the caller's checklist."
    )
    return 0


def _local_paper() -> str:
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), "")
    return "letter" if re.match(r"[a-z]+_(US|CA|MX|PH)", locale) else "a4"


def _refuse_to_replace_other_files(path: str) -> None:
    """A slip such as -o night.deck must not cost the deck."""
    if os.path.isfile(path) and not path.lower().endswith(".pdf"):
        with reading(path) as file:
            if file.read(5) not in (b"", b"%PDF-"):
                raise ExistsError(f"{path} already exists and is not a PDF: choose another name")
