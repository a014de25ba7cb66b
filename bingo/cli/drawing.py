"""Drawing a marked card on a terminal."""

import itertools
import shutil
import sys
import textwrap
from collections.abc import Sequence

from bingo.cli.terminal import BOLD, GOOD, PLAIN, Span, say, say_styled
from bingo.model.card import Card
from bingo.model.grid import Shape
from bingo.model.variant import Cell, Variant
from bingo.text import aligned, counted, display_width, listed


def show_card(card: Card, marked: Shape, winning: Shape = frozenset()) -> None:
    variant = card.variant
    rows = [
        [_span(variant, cell, (r, c) in marked, (r, c) in winning) for c, cell in enumerate(cells)]
        for r, cells in enumerate(card.rows)
    ]
    if variant.letters:
        rows.insert(0, [(f" {letter}", BOLD) for letter in variant.letters])
    if sys.stdout.isatty():
        rows = _wrapped(rows, shutil.get_terminal_size().columns)
    for texts, row in zip(_aligned(rows), rows, strict=True):
        say_styled(zip(texts, (style for _, style in row), strict=True))


def show_legend() -> None:
    say("(marked)  [winning]")


def cards_named(numbers: Sequence[int]) -> str:
    if len(numbers) > 12:
        return f"{counted(len(numbers), 'card')} ({listed(numbers)})"
    return f"{'card' if len(numbers) == 1 else 'cards'} {listed(numbers)}"


def _aligned(rows: list[list[Span]]) -> list[list[str]]:
    return aligned([[text for text, _ in row] for row in rows], gap=1)


def _wrapped(rows: list[list[Span]], columns: int) -> list[list[Span]]:
    """If the card is wider than the terminal, each row becomes several lines and a gap."""
    if all(display_width("".join(row)) < columns for row in _aligned(rows)):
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


def _span(variant: Variant, cell: Cell, is_marked: bool, is_winning: bool) -> Span:
    text = variant.cell_text(cell)
    if variant.is_blank(cell):
        is_marked = is_winning = False
    elif cell is None:
        text = "**"
    if is_winning:
        return f"[{text}]", GOOD
    return (f"({text})", BOLD) if is_marked else (f" {text} ", PLAIN)
