"""Putting a deck on pages: loose cards or the sheets of books, then the caller's pages."""

import functools
import string
from collections.abc import Callable

from bingo.printing.books import Heading, heading_height, heading_texts
from bingo.printing.canvas import Box, Canvas, Pen
from bingo.printing.cards import CardPainter
from bingo.printing.checklist import CallerList
from bingo.printing.fonts import BOLD, SEMIBOLD, choose_fonts
from bingo.printing.job import PAPERS, Job
from bingo.printing.layout import PageLayout, arrange, is_ticket
from bingo.printing.notes import Notes
from bingo.printing.objects import Resource
from bingo.printing.slips import draw_slips

_OWN_TEXT = string.ascii_letters + string.digits + " ,'-.:;"


def render(job: Job, *, font: str | None, report: Callable[[int], None]) -> bytes:
    """The PDF's bytes. `report` is told how many cards are done."""
    deck, paper = job.deck, Box(0, 0, *PAPERS[job.paper])
    built_in = BOLD if is_ticket(deck.variant) else SEMIBOLD
    canvas = Canvas(choose_fonts(_texts(job), font, built_in), job.title)
    _draw_cards(canvas, job, paper, report)
    _draw_for_caller(canvas, job, paper)
    return canvas.finish()


def _texts(job: Job) -> list[str]:
    deck = job.deck
    clues = deck.clues if job.caller in ("sheet", "slips") else ()
    fixed = [job.title, deck.letters, job.instructions, _OWN_TEXT]
    return [*deck.words, *clues, *heading_texts(job), *fixed]


def _draw_cards(canvas: Canvas, job: Job, paper: Box, report: Callable[[int], None]) -> None:
    variant = job.deck.variant

    @functools.cache
    def arranged(per_page: int) -> PageLayout:
        return arrange(variant, per_page, paper)

    @functools.cache
    def painter_and_places(per_page: int, heading: float) -> tuple[CardPainter, list[Box]]:
        notes = Notes(canvas, job, arranged(per_page).places[0])
        layout = arrange(variant, per_page, paper, heading, notes.height)
        return CardPainter(canvas, job, layout.card, notes), layout.places

    @functools.cache
    def heading_of(game: int, page: Box) -> Heading:
        return Heading(canvas, job, game, page)

    @functools.cache
    def cut_marks() -> Resource:
        layout = arranged(job.per_page)
        return canvas.record(lambda: _draw_cut_marks(canvas, layout.page, layout.slots))

    done = 0
    for numbers, game, book in job.pages:
        planned = job.games.get(game)
        per_page = planned.per_book if planned else job.per_page
        page = arranged(per_page).page
        canvas.new_page(page.width, page.height)
        if planned:
            heading_of(game, page).draw(book)
        else:
            canvas.stamp(cut_marks())
        painter, places = painter_and_places(per_page, heading_height(planned) if planned else 0)
        for number, place in zip(numbers, places, strict=False):
            painter.draw(number, job.deck[number], place)
        done += len(numbers)
        report(done)


def _draw_for_caller(canvas: Canvas, job: Job, paper: Box) -> None:
    """Slips go back in the bag, but each game needs a list of its own."""
    if job.caller == "slips":
        draw_slips(canvas, job, paper)
    for game in job.games or [0]:
        if job.caller == "checklist":
            CallerList(canvas, job, paper, game).draw_checklist()
        elif job.caller == "sheet":
            CallerList(canvas, job, paper, game).draw_call_sheet()


def _draw_cut_marks(canvas: Canvas, page: Box, slots: list[Box]) -> None:
    pen = Pen(0.4, 120, dash=4)
    for x in {slot.x for slot in slots} - {slots[0].x}:
        canvas.line(x, 0, x, page.height, pen)
    for y in {slot.y for slot in slots} - {slots[0].y}:
        canvas.line(0, y, page.width, y, pen)
