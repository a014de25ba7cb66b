"""`bingo patterns`: draw what wins."""

import argparse
import shutil

from bingo.cli import options as shared
from bingo.cli.terminal import BOLD, PLAIN, say, say_styled
from bingo.grid import SIZES, Shape
from bingo.pattern import Pattern, built_in
from bingo.shapes import RECIPES
from bingo.text import counted

EXAMPLES = ["bingo patterns", "bingo patterns any-kite --size 4", "bingo patterns heart.txt"]
_GAP = "   "
_PREVIEW = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pattern", nargs="?", metavar="PATTERN", help="a name or a file: draw all of its shapes"
    )
    parser.add_argument(
        "--size", type=int, choices=SIZES, default=5, help="rows on the card (default: 5)"
    )


def run(options: argparse.Namespace) -> int:
    if options.pattern is None:
        for pattern in built_in(options.size).values():
            _show(pattern, _PREVIEW)
            say()
        say("To make your own, draw shapes like these in a file, one under another.")
    elif shared.is_pattern_file(options.pattern):
        _show(Pattern.load(options.pattern), description="from a file")
    else:
        _show(Pattern.from_name(options.pattern, size=options.size))
    return 0


def _show(pattern: Pattern, limit: int | None = None, description: str = "") -> None:
    shapes = pattern.shapes[:limit]
    count = counted(len(pattern.shapes), "shape")
    if len(shapes) < len(pattern.shapes):
        count = f"{len(shapes)} of {count}"
    description = description or RECIPES[pattern.name].description
    say_styled([(pattern.name, BOLD), (f": {description} ({count})", PLAIN)])
    across = max(1, shutil.get_terminal_size().columns // (2 * pattern.size + len(_GAP)))
    for start in range(0, len(shapes), across):
        if start:
            say()
        for row in range(pattern.size):
            say(
                _GAP.join(
                    _row(shape, row, pattern.size) for shape in shapes[start : start + across]
                )
            )


def _row(shape: Shape, row: int, size: int) -> str:
    return " ".join("X" if (row, column) in shape else "." for column in range(size))
