"""The caller's checklist: everything that can be called, with a box to tick."""

import itertools
import math
import re

from bingo.model.deck import Deck
from bingo.model.variant import Variant, label_key
from bingo.printing.canvas import Box, Canvas
from bingo.printing.fitting import draw_block, fit, fit_evenly

HEADING = "Caller's checklist"
_MARGIN = 40
_WORD_COLUMNS = 3
_FEWEST_WORD_ROWS = 20
_MOST_WORD_ROWS = 34
_NUMBER = re.compile(r"((?:^-)?\d+(?:\.\d+)?)")


def draw_checklist(canvas: Canvas, deck: Deck, title: str, page: Box) -> None:
    x, y, width, height = page.inset(_MARGIN)
    if deck.words:
        columns, across, largest = _word_columns(deck.words), _WORD_COLUMNS, 13
        rows = max(_FEWEST_WORD_ROWS, len(columns[0]))
    else:
        columns = _ball_columns(deck.variant)
        across, rows, largest = len(columns), max(map(len, columns)), 20
    places = sorted(Box(x, y + 64, width, height - 64).split(across, rows))
    tick = min(16, 0.55 * places[0].height)
    labels = [Box(p.x + tick + 6, p.y, p.width - tick - 12, p.height) for p in places]
    blocks = fit_evenly(canvas, itertools.chain(*columns), labels[0], largest)

    headings = [
        (title, Box(x, y, width, 32), 22),
        (f"{HEADING}, deck {deck.id}", Box(x, y + 32, width, 20), 12),
    ]
    for start in range(0, len(columns), across):
        canvas.new_page(page.width, page.height)
        for text, box, size in headings:
            draw_block(canvas, fit(canvas, text, box, size), box, 0)
        for index, column in enumerate(columns[start : start + across]):
            for spot, entry in enumerate(column, index * rows):
                place = places[spot]
                canvas.pdf.rect(place.x, place.y + (place.height - tick) / 2, tick, tick)
                draw_block(canvas, blocks[entry], labels[spot], 0)


def _ball_columns(variant: Variant) -> list[list[str]]:
    """The columns of the cards."""
    return [
        [f"{letter} {ball}".strip() for ball in pool]
        for pool, letter in itertools.zip_longest(variant.pools, variant.letters, fillvalue="")
    ]


def _word_columns(words: tuple[str, ...]) -> list[list[str]]:
    entries = sorted(words, key=_numbers_as_numbers)
    rows = min(_MOST_WORD_ROWS, max(_FEWEST_WORD_ROWS, math.ceil(len(entries) / _WORD_COLUMNS)))
    return [entries[start : start + rows] for start in range(0, len(entries), rows)]


def _numbers_as_numbers(word: str) -> list[str | float]:
    parts = _NUMBER.split(str(label_key(word)))
    return [float(part) if index % 2 else part for index, part in enumerate(parts)]
