"""The heading of a book's sheet: the game, its colour and prizes, and the book's number."""

import math

from bingo.extras import needing
from bingo.model.pattern import Pattern
from bingo.model.programme import PlannedGame, Prize
from bingo.printing.canvas import Box, Canvas, Pen
from bingo.printing.fitting import draw_block, fit, fit_evenly
from bingo.printing.job import Job

_MARGIN = 19
_PADDING = 7
_TITLE_HEIGHT = 28
_PRIZE_HEIGHT = 34
_PRIZES_ACROSS = 3
_BOOK_WIDTH = 125
_COLOUR_WIDTH = 105


def heading_texts(job: Job) -> list[str]:
    return [
        text
        for planned in job.games.values()
        for text in (planned.name, planned.colour, *map(_prize_text, planned.prizes))
    ]


def heading_height(planned: PlannedGame) -> float:
    return _TITLE_HEIGHT + _prize_rows(planned) * _PRIZE_HEIGHT + 2 * _PADDING


class Heading:
    """Laid out once for a game, then drawn on any page of that size."""

    def __init__(self, canvas: Canvas, job: Job, game: int, page: Box) -> None:
        self._canvas, self._game, self._planned = canvas, game, job.games[game]
        self._is_on_white = job.collate == "guest"
        self._frame = page.inset(_MARGIN)._replace(height=heading_height(self._planned) - 6)
        self._room = self._frame.inset(_PADDING)._replace(y=_MARGIN + 4)
        self._drawing = canvas.record(self._draw_game)

    def draw(self, book: int) -> None:
        x, y, width, _ = self._room
        self._canvas.stamp(self._drawing)
        label = self._canvas.numbered("Book {number}", book)
        self._canvas.draw(label, 20, x + width - 20 * label.width, y + _TITLE_HEIGHT / 2)

    def _draw_game(self) -> None:
        canvas, planned = self._canvas, self._planned
        x, y, width, _ = self._room
        canvas.rectangle(self._frame, Pen(1))
        title = f"Game {self._game}: {planned.name}" if planned.name else planned.title(self._game)
        if planned.name.lower().startswith("game "):
            title = planned.name
        box = Box(x, y, width - _BOOK_WIDTH - _COLOUR_WIDTH * bool(planned.colour), _TITLE_HEIGHT)
        draw_block(canvas, fit(canvas, title, box, 20), box, 0)
        if planned.colour:
            self._draw_colour(Box(x + box.width + 5, y + 4, _COLOUR_WIDTH - 5, _TITLE_HEIGHT - 8))
        rows = _prize_rows(planned)
        prizes = Box(x, y + _TITLE_HEIGHT, width, rows * _PRIZE_HEIGHT)
        self._draw_prizes(prizes.split(min(_PRIZES_ACROSS, len(planned.prizes)), rows))

    def _draw_colour(self, box: Box) -> None:
        """Its name, and on white paper a patch of it too."""
        with needing("print"):
            from PIL import ImageColor
        canvas, colour = self._canvas, self._planned.colour
        name = colour.lower().replace(" ", "")
        if self._is_on_white and name in ImageColor.colormap:
            red, green, blue, *_ = ImageColor.getrgb(name)
            patch = box._replace(width=box.height)
            canvas.shade(patch, (red, green, blue))
            canvas.rectangle(patch, Pen(1))
        label = box._replace(x=box.x + box.height + 5, width=box.width - box.height - 5)
        draw_block(canvas, fit(canvas, colour[:1].upper() + colour[1:], label, 14), label, 0)

    def _draw_prizes(self, places: list[Box]) -> None:
        prizes = self._planned.prizes
        grid = prizes[0].pattern.grid
        side = min(26 / grid.rows, 45 / grid.columns)
        indent = side * grid.columns + 6
        labels = [p._replace(x=p.x + indent, width=p.width - indent - 6) for p in places]
        blocks = fit_evenly(self._canvas, map(_prize_text, prizes), labels[0], 13)
        for prize, place, label in zip(prizes, places, labels, strict=False):
            top = place.y + (place.height - side * grid.rows) / 2
            self._draw_pattern(prize.pattern, place.x, top, side)
            draw_block(self._canvas, blocks[_prize_text(prize)], label, 0)

    def _draw_pattern(self, pattern: Pattern, x: float, y: float, side: float) -> None:
        """The first of its shapes."""
        for row, column in pattern.grid.positions:
            square = Box(x + column * side, y + row * side, side, side)
            if (row, column) in pattern.shapes[0]:
                self._canvas.shade(square, (0, 0, 0))
            self._canvas.rectangle(square, Pen(0.4, 130))


def _prize_rows(planned: PlannedGame) -> int:
    return math.ceil(len(planned.prizes) / _PRIZES_ACROSS)


def _prize_text(prize: Prize) -> str:
    return f"{prize.title}: {prize.reward}" if prize.reward else prize.title
