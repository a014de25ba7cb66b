"""Wrapping phrases and choosing the size at which they fit a box."""

import bisect
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from bingo.errors import Remedy, UsageError
from bingo.printing.breaks import as_line, clusters, is_emoji, syllables, words
from bingo.printing.canvas import Box, Canvas
from bingo.printing.shaping import Run
from bingo.text import quoted

SMALLEST = 7.0
LINE_HEIGHT = 1.15

# For a text so long that the choice is this or nothing.
_SMALLEST_LEGIBLE = 6.0
# One long text may pull the others down to this size, but no further.
_SMALLEST_COMMON = 10.0
_STEP = 0.5
# Of a cell's shorter side.
_LARGEST_WORD = 0.44
_LARGEST_EMOJI = 0.8
# Sizes on a card differ by at least this factor, or they would look like mistakes.
_CONTRAST = 1.2
# A card's largest words are at most this many times the size of its smallest.
_WIDEST_RANGE = 1.5
# Below this size a text is an exception, which the others do not follow down.
_SMALLEST_IN_RANGE = 8.0
# A word is hyphenated sooner than set smaller than this share of a cell's shorter side.
_COMFORTABLE_WORD = 0.2
# A hyphen has to make its word this many times as large.
_WORTH_A_HYPHEN = 1.15

_Cut = Callable[[str], Iterable[str]]
# The ways to cut a word that is wider than its line, and the sizes to try, best first.
_ATTEMPTS: list[tuple[list[_Cut], float, float]] = [
    ([], math.inf, SMALLEST),
    ([syllables], _SMALLEST_COMMON, SMALLEST),
    ([syllables, clusters], _SMALLEST_COMMON, _SMALLEST_LEGIBLE),
]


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
    """`text` as large as it can be, with its words whole if they can be."""
    for cuts, most, least in _ATTEMPTS:
        sizes = _sizes(min(most, max(largest, SMALLEST)), least)
        if block := _largest(canvas, text, box, cuts, sizes):
            return block
    raise UsageError(
        f"{quoted(text, 80)} does not fit at {_SMALLEST_LEGIBLE:.0f} pt, unless it is shortened",
        remedies=[Remedy("Print fewer cards on a page", "per-page")],
    )


def fit_evenly(canvas: Canvas, texts: Iterable[str], box: Box, largest: float) -> dict[str, Block]:
    """All the texts at one size, but for the few too long for a size that is easy to read."""
    alone = {text: fit(canvas, text, box, largest) for text in texts}
    least = min((block.size for block in alone.values()), default=largest)
    common = max(least, _SMALLEST_COMMON)
    return {text: fit(canvas, text, box, min(common, alone[text].size)) for text in alone}


def fit_cells(canvas: Canvas, texts: Iterable[str], box: Box) -> dict[str, Block]:
    """A card's words in a few sizes, so that the short are large. `box` is a cell less margins."""
    side = min(box.width, box.height)
    emoji: dict[str, Block] = {}
    blocks: dict[str, Block] = {}
    for text in texts:
        if all(map(is_emoji, clusters(text.replace(" ", "")))):
            emoji[text] = fit(canvas, text, box, side * _LARGEST_EMOJI)
        else:
            blocks[text] = _fit_entry(canvas, text, box, side * _LARGEST_WORD)
    least = min((block.size for block in blocks.values()), default=0)
    most = _WIDEST_RANGE * max(least, _SMALLEST_IN_RANGE)
    return _in_few_sizes(canvas, blocks, box, most) | _in_few_sizes(canvas, emoji, box, math.inf)


def _in_few_sizes(
    canvas: Canvas, blocks: dict[str, Block], box: Box, most: float
) -> dict[str, Block]:
    shared, resized = 0.0, {}
    for text, block in sorted(blocks.items(), key=lambda item: item[1].size):
        size = min(block.size, most)
        if shared < SMALLEST or size >= _CONTRAST * shared:
            shared = size
        resized[text] = block if block.size == shared else _fit_entry(canvas, text, box, shared)
    return resized


def _fit_entry(canvas: Canvas, text: str, box: Box, largest: float) -> Block:
    """With hyphens, if without them it would be small and with them is plainly larger."""
    whole = fit(canvas, text, box, largest)
    comfortable = max(_SMALLEST_COMMON, _COMFORTABLE_WORD * min(box.width, box.height))
    sizes = _sizes(min(largest, comfortable), _WORTH_A_HYPHEN * whole.size)
    return _largest(canvas, text, box, [syllables], sizes) or whole


def _sizes(most: float, least: float) -> list[float]:
    return [steps * _STEP for steps in range(int(most / _STEP), math.ceil(least / _STEP) - 1, -1)]


def _largest(
    canvas: Canvas, text: str, box: Box, cuts: list[_Cut], sizes: list[float]
) -> Block | None:
    whole = words(text)

    def wrapped(size: float) -> Block | None:
        return _wrap(canvas, text, box, size, _narrowed(canvas, whole, box.width / size, cuts))

    if sizes and (block := wrapped(sizes[0])):
        return block
    index = bisect.bisect_left(sizes, True, key=lambda size: wrapped(size) is not None)
    return wrapped(sizes[index]) if index < len(sizes) else None


def _narrowed(
    canvas: Canvas, pieces: Iterable[str], ems: float, cuts: Sequence[_Cut]
) -> Iterator[str]:
    for piece in pieces:
        if cuts and canvas.run(as_line(piece)).width > ems:
            yield from _narrowed(canvas, cuts[0](piece), ems, cuts[1:])
        else:
            yield piece


def _wrap(canvas: Canvas, text: str, box: Box, size: float, pieces: Iterable[str]) -> Block | None:
    def fits(line: str) -> bool:
        return canvas.run(as_line(line), text).width * size <= box.width

    lines: list[str] = []
    for piece in pieces:
        if lines and fits(lines[-1] + piece):
            lines[-1] += piece
        elif fits(piece) and (len(lines) + 1) * size * LINE_HEIGHT <= box.height:
            lines.append(piece)
        else:
            return None
    return Block(size, [canvas.run(as_line(line), text) for line in lines])
