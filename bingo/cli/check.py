"""`bingo check`: why a card file is refused."""

import argparse

from bingo.cli import options as shared
from bingo.cli.terminal import complain, say
from bingo.errors import FormatError, UnreadableError, UsageError
from bingo.formats import tidy
from bingo.model.card import Card

EXAMPLES = ["bingo check goodInput mycard", "bingo check --tidy mycard.csv > mycard"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a card for the LINUX game")
    parser.add_argument(
        "--tidy",
        action="store_true",
        help="print the strict form of a card typed loosely or saved from a spreadsheet",
    )
    shared.add_encoding(parser)


def run(options: argparse.Namespace) -> int:
    if options.tidy:
        if len(options.files) > 1:
            raise UsageError("--tidy takes one file")
        with options.opener.open(options.files[0], tidy.MAX_BYTES) as text:
            say(*tidy.read_loose_card(text).lines())
        return 0
    failures = []
    for path in options.files:
        try:
            Card.load(path)
        except (UnreadableError, FormatError) as error:
            complain(str(error))
            failures.append(error.exit_code)
        else:
            say(f"{path}: ok")
    return min(failures, default=0)
