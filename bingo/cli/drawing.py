"""Drawing a marked card on a terminal."""

import itertools
import shutil
import sys
import textwrap
from collections.abc import Sequence

from bingo.card import Card, Cell
from bingo.cli.terminal import BOLD, GOOD, PLAIN, Span, say, say_styled
from bingo.grid import Shape
from bingo.text import counted, display_width, listed


def show_card(card: Card, letters: str, marked: Shape, winning: Shape = frozenset()) -> None:
    rows = [
        [_span(cell, (r, c) in marked, (r, c) in winning) for c, cell in enumerate(cells)]
        for r, cells in enumerate(card.rows)
    ]
    if letters:
        rows.insert(0, [(f" {letter}", BOLD) for letter in letters])
    if sys.stdout.isatty():
        rows = _wrapped(rows, shutil.get_terminal_size().columns)
    widths = _widths(rows)
    for row in rows:
        spans = []
        for (text, style), width in zip(row[:-1], widths, strict=False):
            spans += [(text, style), (" " * (width - display_width(text) + 1), PLAIN)]
        say_styled([*spans, (row[-1][0].rstrip(), row[-1][1])])


def show_legend() -> None:
    say("(marked)  [winning]")


def cards_named(numbers: Sequence[int]) -> str:
    if len(numbers) > 12:
        return f"{counted(len(numbers), 'card')} ({listed(numbers)})"
    return f"{'card' if len(numbers) == 1 else 'cards'} {listed(numbers)}"


def _widths(rows: list[list[Span]]) -> list[int]:
    return [max(display_width(text) for text, _ in column) for column in zip(*rows, strict=True)]


def _wrapped(rows: list[list[Span]], columns: int) -> list[list[Span]]:
    """If the card is wider than the terminal, each row becomes several lines and a gap."""
    if sum(_widths(rows)) + len(rows[0]) <= columns:
        return rows
    width = max(4, columns // len(rows[0]) - 1)
    lines: list[list[Span]] = []
    for row in rows:
        cells = [
            [(part, style) for part in textwrap.wrap(text, width, subsequent_indent=" ")]
            + [("", PLAIN)]
            for text, style in row
        ]
        lines += map(list, itertools.zip_longest(*cells, fillvalue=("", PLAIN)))
    return lines[:-1]


def _span(cell: Cell, is_marked: bool, is_winning: bool) -> Span:
    text = "**" if cell is None else cell if isinstance(cell, str) else f"{cell:02}"
    if is_winning:
        return f"[{text}]", GOOD
    return (f"({text})", BOLD) if is_marked else (f" {text} ", PLAIN)
