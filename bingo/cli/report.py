"""`bingo report`: what happened in a session."""

import argparse
import sys

from bingo.extras import needing

EXAMPLES = ["bingo report night.deck.state", "bingo report night.deck.state --csv > night.csv"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("state", metavar="STATE", help="a session's file, even while it is hosted")
    kind = parser.add_mutually_exclusive_group()
    for name, job in {"csv": "for a spreadsheet", "json": "for a program"}.items():
        kind.add_argument(f"--{name}", dest="kind", action="store_const", const=name, help=job)


def run(options: argparse.Namespace) -> int:
    with needing("host"):
        from bingo import report
        from bingo.session.opening import looking_at

    with looking_at(options.state) as session:
        text = report.written(session, options.kind or "text")
    if options.kind:
        sys.stdout.buffer.write(text.encode())
    else:
        sys.stdout.write(text)
    return 0
