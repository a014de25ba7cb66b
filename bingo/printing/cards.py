"""Drawing cards: a title, the column letters, the grid, and a footer to verify it by."""

from bingo.model.card import Card
from bingo.model.variant import Cell
from bingo.printing.canvas import Box, Canvas, shift
from bingo.printing.fitting import SMALLEST, Block, draw_block, fit, fit_cells, fit_evenly
from bingo.printing.job import Job
from bingo.printing.layout import CardLayout
from bingo.printing.notes import Notes
from bingo.printing.pictures import described, draw_picture

FREE_TEXT = "FREE"
_SHADE = 225
_SIGNATURE_SHARE = 0.3
_CAPTION_SHARE = 0.24


class CardPainter:
    """Fits a deck's text to a layout once, then draws cards on any page like the current one."""

    def __init__(self, canvas: Canvas, job: Job, layout: CardLayout, notes: Notes) -> None:
        deck, title = job.deck, job.title
        self._notes = notes
        self._is_signed = job.sign
        self._canvas = canvas
        self._variant = deck.variant
        self._layout = layout
        self._shifts = [shift(cell.x, cell.y) for cell in layout.cells]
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
        self._any_label = canvas.run("Card 0123456789")
        self._picture_box, self._text_box = self._divide_face()
        self._blocks = self._fit_cells()
        self._drawings: dict[Cell, bytes] = {}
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
        cells = [
            to_place % (self._drawings.get(cell) or self._record_cell(cell))
            for cell, to_place in zip(card.cells, self._shifts, strict=True)
        ]
        canvas.stamp(self._blank_card + b"".join(cells), place.x, place.y)
        label = self._any_label._replace(text=f"Card {number}")
        middle = place.y + footer.y + footer.height / 2
        canvas.draw(label, 0.8 * footer.height, place.x, middle)

    def _record_cell(self, cell: Cell) -> bytes:
        drawing = self._canvas.record(lambda: self._draw_cell(cell))
        if cell in self._variant.pictures:
            drawing = described(drawing, str(cell))
        self._drawings[cell] = drawing
        return drawing

    def _draw_cell(self, cell: Cell) -> None:
        canvas, box = self._canvas, self._cell
        if cell is None:
            self._shade(box.inset(self._line_width))
            if not self._variant.is_blank(cell):
                draw_block(canvas, self._blocks[cell], box)
            return
        if self._variant.pictures:
            draw_picture(canvas, self._variant.pictures[str(cell)], self._picture_box)
        if cell in self._blocks:
            draw_block(canvas, self._blocks[cell], self._text_box)
        if self._is_signed:
            y = box.height - max(3, 0.06 * box.height)
            with canvas.pdf.local_context(draw_color=130, line_width=0.4):
                canvas.pdf.line(0.08 * box.width, y, 0.92 * box.width, y)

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
        self._notes.draw_above(self._layout.letters)

    def _shade(self, box: Box) -> None:
        with self._canvas.pdf.local_context(fill_color=_SHADE):
            self._canvas.pdf.rect(*box, style="F")
