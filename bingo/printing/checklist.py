"""The caller's checklist: everything that can be called, with a box to tick."""

import math

from bingo.model.deck import Deck
from bingo.model.variant import label_key
from bingo.printing.canvas import Box, Canvas
from bingo.printing.fitting import draw_block, fit, fit_evenly

HEADING = "Caller's checklist"
_MARGIN = 40
_WORD_COLUMNS = 3
_MOST_WORD_ROWS = 34


def draw_checklist(canvas: Canvas, deck: Deck, title: str, page: Box) -> None:
    x, y, width, height = page.inset(_MARGIN)
    if deck.words:
        entries = sorted(deck.words, key=label_key)
        columns, largest = _WORD_COLUMNS, 13
        rows = min(_MOST_WORD_ROWS, max(20, math.ceil(len(entries) / columns)))
    else:
        entries = [
            f"{letter} {ball}"
            for letter, pool in zip(deck.letters, deck.variant.pools, strict=False)
            for ball in pool
        ]
        columns, rows, largest = deck.variant.grid.columns, max(map(len, deck.variant.pools)), 20
    places = sorted(Box(x, y + 64, width, height - 64).split(columns, rows))
    tick = min(16, 0.55 * places[0].height)
    labels = [Box(p.x + tick + 6, p.y, p.width - tick - 12, p.height) for p in places]
    blocks = fit_evenly(canvas, entries, labels[0], largest)

    headings = [
        (title, Box(x, y, width, 32), 22),
        (f"{HEADING}, deck {deck.id}", Box(x, y + 32, width, 20), 12),
    ]
    for start in range(0, len(entries), len(places)):
        canvas.new_page(page.width, page.height)
        for text, box, size in headings:
            draw_block(canvas, fit(canvas, text, box, size), box, 0)
        for entry, place, label in zip(entries[start:], places, labels, strict=False):
            canvas.pdf.rect(place.x, place.y + (place.height - tick) / 2, tick, tick)
            draw_block(canvas, blocks[entry], label, 0)
