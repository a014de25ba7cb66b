"""Wrapping phrases and choosing the size at which they fit a box."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bingo.errors import UsageError
from bingo.printing.canvas import Box, Canvas, Run, is_mark_or_joiner
from bingo.text import display_width, quoted

SMALLEST = 7.0
LINE_HEIGHT = 1.15

# One long word may pull the whole deck down to this size, but no further.
_SMALLEST_COMMON = 10.0
_STEP = 0.5
_BREAKS = re.compile(r"(?<=[ /])|(?<=\w-)(?=\w)")
_CLOSING = "、。，！？）」』ー"
_SYLLABLE_START = re.compile(
    r"(?i)sch|(?<![cs])(?<!sch)(?:[cstp]h|[^aeiouyäöü])[aeiouyäöü]|[бвгджзк-нпрстф-щ][аеиоуыэюя]"
)


class Block(NamedTuple):
    size: float
    lines: list[Run]


def draw_block(canvas: Canvas, block: Block, box: Box, align: float = 0.5) -> None:
    """`align` is 0 for the left of the box, 0.5 for its centre and 1 for its right."""
    size, lines = block
    middle = box.y + (box.height - (len(lines) - 1) * size * LINE_HEIGHT) / 2
    for line in lines:
        canvas.draw(line, size, box.x + (box.width - line.width * size) * align, middle)
        middle += size * LINE_HEIGHT


def fit(canvas: Canvas, text: str, box: Box, largest: float) -> Block:
    return fit_evenly(canvas, [text], box, largest)[text]


def fit_evenly(canvas: Canvas, texts: Iterable[str], box: Box, largest: float) -> dict[str, Block]:
    """All the texts at one size, but for the few too long for a size that is easy to read."""
    texts = list(texts)
    common = max(largest // _STEP * _STEP, SMALLEST)
    for text in texts:
        pieces = _pieces(text)
        while common > _SMALLEST_COMMON and not _wrap(canvas, text, box, common, pieces):
            common -= _STEP
    return {text: _fit_within(canvas, text, box, common) for text in texts}


def fit_cells(canvas: Canvas, texts: Iterable[str], box: Box) -> dict[str, Block]:
    """A card's words in a few sizes, so that the short are large. `box` is a cell less margins."""
    largest = max(SMALLEST, 0.44 * min(box.width, box.height) // _STEP * _STEP)
    alone = {text: _fit_within(canvas, text, box, largest) for text in texts}
    blocks, shared = {}, 0.0
    for text in sorted(alone, key=lambda text: alone[text].size):
        if alone[text].size >= 1.3 * shared:
            shared = alone[text].size
        blocks[text] = _fit_within(canvas, text, box, shared)
    return blocks


def _fit_within(canvas: Canvas, text: str, box: Box, largest: float) -> Block:
    sizes = [largest - step * _STEP for step in range(int((largest - SMALLEST) / _STEP) + 1)]
    whole = _pieces(text)
    for splits_words in (False, True):
        for size in sizes:
            pieces = whole
            if splits_words:
                pieces = [part for p in whole for part in _split(canvas, p, box.width / size)]
            if block := _wrap(canvas, text, box, size, pieces):
                return block
    raise UsageError(
        f"{quoted(text, 80)} does not fit at {SMALLEST:.0f} pt:"
        " shorten it, or print fewer cards on a page"
    )


def _wrap(canvas: Canvas, text: str, box: Box, size: float, pieces: list[str]) -> Block | None:
    lines: list[str] = []
    for piece in pieces:
        if lines and canvas.run((lines[-1] + piece).strip(), text).width * size <= box.width:
            lines[-1] += piece
        else:
            lines.append(piece)
    runs = [canvas.run(line.strip(), text) for line in lines]
    is_too_tall = len(runs) * size * LINE_HEIGHT > box.height
    if is_too_tall or any(run.width * size > box.width for run in runs):
        return None
    return Block(size, runs)


def _pieces(text: str) -> list[str]:
    """`text`, cut wherever a line may end: at spaces, hyphens and between ideographs."""
    pieces = []
    for word in filter(None, _BREAKS.split(text)):
        pieces.append("")
        for cluster in _clusters(word):
            is_hangul = "\uac00" <= cluster < "\ud7a4"
            is_ideograph = display_width(cluster[0]) == 2 and not is_hangul
            if pieces[-1] and is_ideograph and cluster not in _CLOSING:
                pieces.append("")
            pieces[-1] += cluster
    return pieces


def _clusters(text: str) -> list[str]:
    """Characters, each with the marks and joiners that belong to it."""
    clusters: list[str] = []
    for character in text:
        is_skin_tone = "\U0001f3fb" <= character <= "\U0001f3ff"
        is_attached = is_skin_tone or is_mark_or_joiner(character)
        if clusters and (is_attached or clusters[-1].endswith("\u200d")):
            clusters[-1] += character
        else:
            clusters.append(character)
    return clusters


def _split(canvas: Canvas, word: str, ems: float) -> list[str]:
    """A word too long for a line, hyphenated: before a likely syllable if there is one."""
    clusters = _clusters(word)
    if canvas.run(word.strip()).width <= ems:
        return [word]
    heads = ("".join(clusters[:count]) for count in range(len(clusters) - 3, 1, -1))
    fitting = [head for head in heads if canvas.run(f"{head}-").width <= ems]
    if not fitting:
        return [word]
    likely = (h for h in fitting[:4] if _SYLLABLE_START.match(word, len(h)))
    head = next(likely, fitting[0])
    return [f"{head}-", *_split(canvas, word[len(head) :], ems)]
