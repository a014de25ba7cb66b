"""`bingo patterns`: draw what wins."""

import argparse
import shutil

from bingo.cli import options as shared
from bingo.cli.terminal import BOLD, PLAIN, say, say_styled
from bingo.formats import patternfile
from bingo.model.grid import Grid, Shape
from bingo.model.pattern import Pattern, built_in, fitted
from bingo.model.variant import WORD_SIZES, Variant, Words, ball_variant
from bingo.text import counted

EXAMPLES = [
    "bingo patterns",
    "bingo patterns any-kite --size 4",
    "bingo patterns --balls 90",
    "bingo patterns heart.txt",
]
_GAP = "   "
_PREVIEW = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pattern", nargs="?", metavar="PATTERN", help="a name or a file: draw all of its shapes"
    )
    parser.add_argument(
        "--size", type=int, choices=WORD_SIZES, help="rows on a word card (default: 5)"
    )
    shared.add_balls(parser)
    shared.add_encoding(parser)


def run(options: argparse.Namespace) -> int:
    variant: Variant = (
        ball_variant(options.balls, options.size)
        if options.balls
        else Words.of(options.size or 5, ())
    )
    if options.pattern is None:
        for pattern in built_in(variant).values():
            _show(pattern, _PREVIEW)
            say()
        say("To make your own, draw shapes like these in a file, one under another.")
    elif patternfile.is_file(options.pattern):
        _show(patternfile.load(options.pattern, options.opener), description="from a file")
    else:
        _show(fitted(options.pattern, variant))
    return 0


def _show(pattern: Pattern, limit: int | None = None, description: str = "") -> None:
    shapes = pattern.shapes[:limit]
    count = counted(len(pattern.shapes), "shape")
    if len(shapes) < len(pattern.shapes):
        count = f"{len(shapes)} of {count}"
    if pattern.rule:
        count = counted(len(shapes), "example")
    description = description or pattern.recipe.description
    say_styled([(pattern.name, BOLD), (f": {description} ({count})", PLAIN)])
    across = max(1, shutil.get_terminal_size().columns // (2 * pattern.grid.columns + len(_GAP)))
    for start in range(0, len(shapes), across):
        if start:
            say()
        side_by_side = shapes[start : start + across]
        for row in range(pattern.size):
            say(_GAP.join(_row(shape, row, pattern.grid) for shape in side_by_side))


def _row(shape: Shape, row: int, grid: Grid) -> str:
    return " ".join("X" if (row, column) in shape else "." for column in range(grid.columns))
