"""Drawing cards: a title, the column letters, the grid, and a footer to verify it by."""

import functools

from bingo.model.card import Card
from bingo.model.deck import Deck
from bingo.model.variant import Cell
from bingo.printing.canvas import Box, Canvas, Pen
from bingo.printing.fitting import SMALLEST, Block, draw_block, fit, fit_cells, fit_evenly
from bingo.printing.job import Job
from bingo.printing.layout import CardLayout
from bingo.printing.notes import Notes

FREE_TEXT = "FREE"
_SHADE = (225, 225, 225)
_SIGNATURE_SHARE = 0.3
_CAPTION_SHARE = 0.24


def look_texts(deck: Deck) -> list[str]:
    """What the deck's look writes on a card, for choosing fonts."""
    return [FREE_TEXT]


class CardPainter:
    """Fits a deck's text to a layout once, then draws cards on any page."""

    def __init__(self, canvas: Canvas, job: Job, layout: CardLayout, notes: Notes) -> None:
        deck, title = job.deck, job.title
        self._notes = notes
        self._is_signed = job.sign
        self._canvas = canvas
        self._variant = deck.variant
        self._layout = layout
        self._line_width = max(0.7, layout.grid.width / 400)

        self._cell = layout.cells[0]._replace(x=0, y=0)
        self._face = self._cell._replace(
            height=self._cell.height * (1 - _SIGNATURE_SHARE * job.sign)
        )

        id_size = max(SMALLEST, 0.42 * (layout.footer.height + 2))
        self._fixed_text = [
            (fit(canvas, title, layout.title.inset(2), layout.title_size), layout.title, 0.5),
            (self._line(f"Deck {deck.id}", id_size), layout.footer, 1),
        ]
        over_columns = layout.letters.split(deck.variant.grid.columns, 1)
        for letter, box in zip(deck.letters, over_columns, strict=False):
            self._fixed_text.append((self._line(letter, 0.8 * box.height), box, 0.5))
        self._picture_box, self._text_box = self._divide_face()
        self._blocks = self._fit_cells()
        self._drawing = functools.cache(lambda cell: canvas.record(lambda: self._draw_cell(cell)))
        self._blank_card = canvas.record(self._draw_blank_card)

    def _divide_face(self) -> tuple[Box, Box]:
        """Where a cell's picture goes, and where its text."""
        face = self._face
        room = face.inset(max(2, 0.05 * min(face.width, face.height)))
        if not self._variant.has_captions:
            return room, room
        caption = max(10, _CAPTION_SHARE * room.height)
        picture = room._replace(height=room.height - caption)
        return picture, room._replace(
            y=room.y + picture.height, height=face.height - room.y - picture.height
        )

    def _fit_cells(self) -> dict[Cell, Block]:
        side = min(self._cell.width, self._cell.height)
        blocks: dict[Cell, Block] = {None: self._line(FREE_TEXT, max(SMALLEST, 0.28 * side))}
        words, room = self._variant.words, self._text_box
        if self._variant.pictures:
            if self._variant.has_captions:
                blocks.update(fit_evenly(self._canvas, words, room, 0.6 * room.height).items())
        elif words:
            blocks.update(fit_cells(self._canvas, words, room).items())
        else:
            runs = {ball: self._canvas.run(str(ball)) for ball in self._variant.labels}
            widest = max(run.width for run in runs.values())
            size = min(self._layout.numeral_size, self._layout.numeral_width / widest)
            if self._is_signed:
                size = min(size, 0.85 * self._face.height)
            blocks.update((ball, Block(size, [run])) for ball, run in runs.items())
        return blocks

    def _line(self, text: str, size: float) -> Block:
        return Block(size, [self._canvas.run(text)])

    def draw(self, number: int, card: Card, place: Box) -> None:
        canvas, footer = self._canvas, self._layout.footer
        with canvas.moved(place.x, place.y):
            canvas.stamp(self._blank_card)
            for cell, box in zip(card.cells, self._layout.cells, strict=True):
                canvas.stamp(self._drawing(cell), box.x, box.y)
            label = canvas.numbered("Card {number}", number)
            canvas.draw(label, 0.8 * footer.height, 0, footer.y + footer.height / 2)

    def _draw_cell(self, cell: Cell) -> None:
        canvas, box = self._canvas, self._cell
        if cell is None:
            canvas.shade(box.inset(self._line_width), _SHADE)
            if not self._variant.is_blank(cell):
                draw_block(canvas, self._blocks[cell], box)
            return
        if self._variant.pictures:
            canvas.picture(self._variant.pictures[str(cell)], self._picture_box, str(cell))
        if cell in self._blocks:
            draw_block(canvas, self._blocks[cell], self._text_box)
        if self._is_signed:
            y = box.height - max(3, 0.06 * box.height)
            canvas.line(0.08 * box.width, y, 0.92 * box.width, y, Pen(0.4, 130))

    def _draw_blank_card(self) -> None:
        canvas, pen = self._canvas, Pen(self._line_width)
        x, y, width, height = self._layout.grid
        rows, columns = self._variant.grid
        top = self._layout.letters.y
        if self._variant.letters:
            canvas.shade(self._layout.letters, _SHADE)
        for cell in self._layout.grid.split(columns, 1):
            canvas.line(cell.x, top, cell.x, y + height, pen)
        for cell in self._layout.grid.split(1, rows):
            canvas.line(x, cell.y, x + width, cell.y, pen)
        canvas.rectangle(Box(x, top, width, y + height - top), Pen(2 * pen.width))
        for block, box, align in self._fixed_text:
            draw_block(canvas, block, box, align)
        self._notes.draw_above(self._layout.letters)
