"""Putting a deck on pages: the cards with cut marks between them, then the checklist."""

import logging
import string
from collections.abc import Callable

from bingo.errors import BingoError, FormatError
from bingo.printing.canvas import Box, Canvas
from bingo.printing.cards import CardPainter
from bingo.printing.checklist import draw_checklist
from bingo.printing.fonts import BOLD, SEMIBOLD, choose_fonts
from bingo.printing.job import PAPERS, Job
from bingo.printing.layout import PageLayout, arrange, is_ticket

_OWN_TEXT = string.ascii_letters + string.digits + " ,'-"


def render(job: Job, *, font: str | None, report: Callable[[int], None]) -> bytearray:
    """The PDF's bytes. `report` is told how many cards are done."""
    logging.getLogger("fontTools").setLevel(logging.CRITICAL)
    deck, paper = job.deck, Box(0, 0, *PAPERS[job.paper])
    built_in = BOLD if is_ticket(deck.variant) else SEMIBOLD
    fonts = choose_fonts([*deck.words, job.title, deck.letters, _OWN_TEXT], font, built_in)
    try:
        canvas = Canvas(fonts, job.title)
        _draw_cards(canvas, job, arrange(deck.variant, job.per_page, paper), report)
        draw_checklist(canvas, deck, job.title, paper)
        return canvas.finish()
    except (BingoError, MemoryError):
        raise
    except Exception as error:
        # A damaged font can fail anywhere in fontTools, with any kind of exception.
        foreign = [str(font.path) for font in fonts if font.path != built_in]
        if not foreign:
            raise
        raise FormatError(
            f"the font cannot be embedded: {error!r}", " or ".join(foreign)
        ) from error


def _draw_cards(
    canvas: Canvas, job: Job, layout: PageLayout, report: Callable[[int], None]
) -> None:
    page = layout.page
    canvas.new_page(page.width, page.height)
    painter = CardPainter(canvas, job.deck, job.title, layout.card)
    cut_marks = canvas.record(lambda: _draw_cut_marks(canvas, page, layout.slots))
    done = 0
    for numbers in job.pages:
        if done:
            canvas.new_page(page.width, page.height)
        canvas.stamp(cut_marks, 0, 0)
        for number, place in zip(numbers, layout.places, strict=False):
            painter.draw(number, job.deck[number], place)
        done += len(numbers)
        report(done)


def _draw_cut_marks(canvas: Canvas, page: Box, slots: list[Box]) -> None:
    pdf = canvas.pdf
    pdf.set_draw_color(120)
    pdf.set_line_width(0.4)
    pdf.set_dash_pattern(dash=4, gap=4)
    for x in {slot.x for slot in slots} - {slots[0].x}:
        pdf.line(x, 0, x, page.height)
    for y in {slot.y for slot in slots} - {slots[0].y}:
        pdf.line(0, y, page.width, y)
