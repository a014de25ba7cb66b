"""Making room in a layout: for a sheet's heading, and for notes over each card's grid."""

from bingo.errors import UsageError
from bingo.model.grid import Grid
from bingo.printing.canvas import Box
from bingo.printing.layout import CardLayout, PageLayout

_LOWEST_CELL = 16


def make_room(layout: PageLayout, grid: Grid, heading: float, notes: float) -> PageLayout:
    """The cards start `heading` lower, and each has a gap of `notes` just above its letters."""
    page, slots, places, card = layout
    if not heading and not notes:
        return layout
    rows = sorted({slot.y for slot in slots})
    loss = heading / len(rows)

    def lowered(box: Box, slot: Box) -> Box:
        return box._replace(y=box.y + heading - loss * rows.index(slot.y), height=box.height - loss)

    return PageLayout(
        page,
        list(map(lowered, slots, slots)),
        list(map(lowered, places, slots)),
        _shortened(card, grid, loss, notes),
    )


def _shortened(card: CardLayout, grid: Grid, loss: float, notes: float) -> CardLayout:
    """The white space above and below a card goes first, and then the height of its cells."""
    spare = 2 * min(card.title.y, card.letters.y)
    squeeze = max(0, loss + notes - spare)
    rise = (loss + notes - squeeze) / 2

    def moved(box: Box) -> Box:
        down = notes * (box.y >= card.letters.y) - squeeze * (box.y > card.grid.y)
        return box._replace(y=box.y + down - rise)

    whole = moved(card.grid)._replace(height=card.grid.height - squeeze)
    cells = whole.split(grid.columns, grid.rows)
    if cells[0].height < _LOWEST_CELL:
        raise UsageError("this leaves no room for the cards: print fewer on a page, or less text")
    shrinkage = min(cells[0][2:]) / min(card.cells[0][2:])
    return card._replace(
        title=moved(card.title),
        letters=moved(card.letters),
        grid=whole,
        footer=moved(card.footer),
        cells=cells,
        numeral_size=card.numeral_size * shrinkage,
    )
