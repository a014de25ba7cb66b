"""Drawing cards: a title, the column letters, the grid, and a footer to verify it by."""

from bingo.model.card import Card
from bingo.model.deck import Deck
from bingo.model.variant import Cell
from bingo.printing.canvas import Box, Canvas, shift
from bingo.printing.fitting import SMALLEST, Block, draw_block, fit, fit_evenly
from bingo.printing.layout import CardLayout

FREE_TEXT = "FREE"
_SHADE = 225


class CardPainter:
    """Fits a deck's text to a layout once, then draws cards on any page like the current one."""

    def __init__(self, canvas: Canvas, deck: Deck, title: str, layout: CardLayout) -> None:
        self._canvas = canvas
        self._variant = deck.variant
        self._layout = layout
        self._shifts = [shift(cell.x, cell.y) for cell in layout.cells]
        self._line_width = max(0.7, layout.grid.width / 400)

        id_size = max(SMALLEST, 0.42 * (layout.footer.height + 2))
        self._fixed_text = [
            (fit(canvas, title, layout.title.inset(2), layout.title_size), layout.title, 0.5),
            (self._line(f"Deck {deck.id}", id_size), layout.footer, 1),
        ]
        over_columns = layout.letters.split(deck.variant.grid.columns, 1)
        for letter, box in zip(deck.letters, over_columns, strict=False):
            self._fixed_text.append((self._line(letter, 0.8 * box.height), box, 0.5))
        self._any_label = canvas.run("Card 0123456789")
        self._blocks = self._fit_cells()
        self._drawings: dict[Cell, bytes] = {}
        self._blank_card = canvas.record(self._draw_blank_card)

    def _fit_cells(self) -> dict[Cell, Block]:
        cell = self._layout.cells[0]
        side = min(cell.width, cell.height)
        blocks: dict[Cell, Block] = {None: self._line(FREE_TEXT, max(SMALLEST, 0.28 * side))}
        if words := self._variant.words:
            room = cell.inset(max(2, 0.05 * side))
            blocks.update(fit_evenly(self._canvas, words, room, 0.4 * side).items())
        else:
            runs = {ball: self._canvas.run(str(ball)) for ball in self._variant.labels}
            widest = max(run.width for run in runs.values())
            size = min(self._layout.numeral_size, self._layout.numeral_width / widest)
            blocks.update((ball, Block(size, [run])) for ball, run in runs.items())
        return blocks

    def _line(self, text: str, size: float) -> Block:
        return Block(size, [self._canvas.run(text)])

    def draw(self, number: int, card: Card, place: Box) -> None:
        canvas, footer = self._canvas, self._layout.footer
        cells = [
            to_place % (self._drawings.get(cell) or self._record_cell(cell))
            for cell, to_place in zip(card.cells, self._shifts, strict=True)
        ]
        canvas.stamp(self._blank_card + b"".join(cells), place.x, place.y)
        label = self._any_label._replace(text=f"Card {number}")
        middle = place.y + footer.y + footer.height / 2
        canvas.draw(label, 0.8 * footer.height, place.x, middle)

    def _record_cell(self, cell: Cell) -> bytes:
        box = self._layout.cells[0]._replace(x=0, y=0)

        def draw() -> None:
            if cell is None:
                self._shade(box.inset(self._line_width))
            if not self._variant.is_blank(cell):
                draw_block(self._canvas, self._blocks[cell], box)

        self._drawings[cell] = self._canvas.record(draw)
        return self._drawings[cell]

    def _draw_blank_card(self) -> None:
        pdf = self._canvas.pdf
        x, y, width, height = self._layout.grid
        rows, columns = self._variant.grid
        top = self._layout.letters.y
        if self._variant.letters:
            self._shade(self._layout.letters)
        pdf.set_line_width(self._line_width)
        for cell in self._layout.grid.split(columns, 1):
            pdf.line(cell.x, top, cell.x, y + height)
        for cell in self._layout.grid.split(1, rows):
            pdf.line(x, cell.y, x + width, cell.y)
        pdf.set_line_width(2 * self._line_width)
        pdf.rect(x, top, width, y + height - top)
        for block, box, align in self._fixed_text:
            draw_block(self._canvas, block, box, align)

    def _shade(self, box: Box) -> None:
        with self._canvas.pdf.local_context(fill_color=_SHADE):
            self._canvas.pdf.rect(*box, style="F")
