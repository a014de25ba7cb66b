"""Drawing cards: a title, the column letters, the grid, and a footer to verify it by."""

from bingo.model.card import Card
from bingo.model.deck import Deck
from bingo.model.variant import Cell
from bingo.printing.canvas import Box, Canvas, shift
from bingo.printing.fitting import SMALLEST, Block, draw_block, fit, fit_evenly

FREE_TEXT = "FREE"
_SHADE = 225
_TALLEST_CELL = 1.15


class CardPainter:
    """Lays out a card that fills `area` once, then draws it on any page like the current one."""

    def __init__(self, canvas: Canvas, deck: Deck, title: str, area: Box) -> None:
        self._canvas = canvas
        self._size = deck.size
        width = area.width
        title_height, footer_height = max(0.11 * width, 26), max(0.065 * width, 16)
        letters_height = min(0.12 * width, 0.1 * area.height) if deck.letters else 0
        around = title_height + letters_height + footer_height
        grid_height = min(area.height - around, _TALLEST_CELL * width)

        top = (area.height - around - grid_height) / 2
        self._title = Box(0, top, width, title_height)
        self._letters = Box(0, top + title_height, width, letters_height)
        self._grid = Box(0, self._letters.y + letters_height, width, grid_height)
        self._footer = Box(0, self._grid.y + grid_height + 2, width, footer_height - 2)
        self._cells = self._grid.split(deck.size, deck.size)
        self._shifts = [shift(cell.x, cell.y) for cell in self._cells]
        self._line_width = max(0.7, width / 400)

        self._fixed_text = [
            (fit(canvas, title, self._title.inset(2), 0.62 * title_height), self._title, 0.5),
            (self._line(f"Deck {deck.id}", max(SMALLEST, 0.42 * footer_height)), self._footer, 1),
        ]
        for letter, box in zip(deck.letters, self._letters.split(deck.size, 1), strict=False):
            self._fixed_text.append((self._line(letter, 0.8 * letters_height), box, 0.5))
        self._any_label = canvas.run("Card 0123456789")
        self._blocks = self._fit_cells(deck)
        self._drawings: dict[Cell, bytes] = {}
        self._blank_card = canvas.record(self._draw_blank_card)

    def _fit_cells(self, deck: Deck) -> dict[Cell, Block]:
        cell = self._cells[0]
        side = min(cell.width, cell.height)
        blocks: dict[Cell, Block] = {None: self._line(FREE_TEXT, max(SMALLEST, 0.28 * side))}
        if deck.words:
            room = cell.inset(max(2, 0.05 * side))
            blocks.update(fit_evenly(self._canvas, deck.words, room, 0.4 * side).items())
        else:
            size = min(0.64 * cell.width, 0.76 * cell.height)
            blocks.update((ball, self._line(str(ball), size)) for ball in deck.variant.labels)
        return blocks

    def _line(self, text: str, size: float) -> Block:
        return Block(size, [self._canvas.run(text)])

    def draw(self, number: int, card: Card, place: Box) -> None:
        canvas = self._canvas
        cells = [
            to_place % (self._drawings.get(cell) or self._record_cell(cell))
            for cell, to_place in zip(card.cells, self._shifts, strict=True)
        ]
        canvas.stamp(self._blank_card + b"".join(cells), place.x, place.y)
        label = self._any_label._replace(text=f"Card {number}")
        middle = place.y + self._footer.y + self._footer.height / 2
        canvas.draw(label, 0.8 * self._footer.height, place.x, middle)

    def _record_cell(self, cell: Cell) -> bytes:
        box = self._cells[0]._replace(x=0, y=0)

        def draw() -> None:
            if cell is None:
                self._shade(box.inset(self._line_width))
            draw_block(self._canvas, self._blocks[cell], box)

        self._drawings[cell] = self._canvas.record(draw)
        return self._drawings[cell]

    def _draw_blank_card(self) -> None:
        pdf = self._canvas.pdf
        x, y, width, height = self._grid
        top = self._letters.y
        if self._letters.height:
            self._shade(self._letters)
        pdf.set_line_width(self._line_width)
        for step in range(self._size):
            left, level = x + step * width / self._size, y + step * height / self._size
            pdf.line(left, top, left, y + height)
            pdf.line(x, level, x + width, level)
        pdf.set_line_width(2 * self._line_width)
        pdf.rect(x, top, width, y + height - top)
        for block, box, align in self._fixed_text:
            draw_block(self._canvas, block, box, align)

    def _shade(self, box: Box) -> None:
        with self._canvas.pdf.local_context(fill_color=_SHADE):
            self._canvas.pdf.rect(*box, style="F")
