"""Putting a deck on pages: the cards with cut marks between them, then the checklist."""

import logging
import string
from collections.abc import Callable, Sequence

from bingo.errors import BingoError, FormatError
from bingo.model.deck import DEFAULT_TITLE, Deck
from bingo.printing.canvas import Box, Canvas
from bingo.printing.cards import CardPainter
from bingo.printing.checklist import draw_checklist
from bingo.printing.fonts import BUILT_IN, choose_fonts

PAPERS = {"a4": Box(0, 0, 595.28, 841.89), "letter": Box(0, 0, 612, 792)}
COLUMNS_AND_ROWS = {1: (1, 1), 2: (2, 1), 4: (2, 2), 6: (2, 3)}

# Printers cannot reach the outer quarter of an inch.
_MARGINS = {1: 36, 2: 22, 4: 19, 6: 19}
_OWN_TEXT = string.ascii_letters + string.digits + " ,'-"


def render(
    deck: Deck,
    numbers: Sequence[int],
    *,
    per_page: int,
    paper: str,
    font: str | None,
    report: Callable[[int], None],
) -> bytearray:
    """The PDF's bytes. `report` is told how many cards are done."""
    logging.getLogger("fontTools").setLevel(logging.CRITICAL)
    title = deck.title or DEFAULT_TITLE
    fonts = choose_fonts([*deck.words, title, deck.letters, _OWN_TEXT], font)
    try:
        canvas = Canvas(fonts, title)
        _draw_cards(canvas, deck, title, numbers, per_page, PAPERS[paper], report)
        draw_checklist(canvas, deck, title, PAPERS[paper])
        return canvas.finish()
    except (BingoError, MemoryError):
        raise
    except Exception as error:
        # A damaged font can fail anywhere in fontTools, with any kind of exception.
        foreign = [str(font.path) for font in fonts if font.path != BUILT_IN]
        if not foreign:
            raise
        raise FormatError(
            f"the font cannot be embedded: {error!r}", " or ".join(foreign)
        ) from error


def _draw_cards(
    canvas: Canvas,
    deck: Deck,
    title: str,
    numbers: Sequence[int],
    per_page: int,
    paper: Box,
    report: Callable[[int], None],
) -> None:
    page = Box(0, 0, paper.height, paper.width) if per_page == 2 else paper
    slots = page.split(*COLUMNS_AND_ROWS[per_page])
    places = [slot.inset(_MARGINS[per_page]) for slot in slots]
    canvas.new_page(page.width, page.height)
    painter = CardPainter(canvas, deck, title, places[0])
    cut_marks = canvas.record(lambda: _draw_cut_marks(canvas, page, slots))
    for start in range(0, len(numbers), per_page):
        if start:
            canvas.new_page(page.width, page.height)
        canvas.stamp(cut_marks, 0, 0)
        for number, place in zip(numbers[start : start + per_page], places, strict=False):
            painter.draw(number, deck[number], place)
        report(min(start + per_page, len(numbers)))


def _draw_cut_marks(canvas: Canvas, page: Box, slots: list[Box]) -> None:
    pdf = canvas.pdf
    pdf.set_draw_color(120)
    pdf.set_line_width(0.4)
    pdf.set_dash_pattern(dash=4, gap=4)
    for x in {slot.x for slot in slots} - {0}:
        pdf.line(x, 0, x, page.height)
    for y in {slot.y for slot in slots} - {0}:
        pdf.line(0, y, page.width, y)
