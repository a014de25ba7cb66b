"""A song on paper: its title, and under that its artist in smaller type."""

from bingo.model.variant import Song
from bingo.printing.canvas import Box, Canvas
from bingo.printing.fitting import LINE_HEIGHT, draw_block, fit

_ARTIST_SCALE = 0.7
_GAP = 1.5


def draw_song(canvas: Canvas, song: Song, box: Box, largest: float, align: float = 0.5) -> None:
    if not song.artist:
        draw_block(canvas, fit(canvas, song.title, box, largest), box, align)
        return
    share = min(0.5, max(0.35, len(song.artist) / len(song.credited)))
    artist_box = box._replace(height=share * box.height)
    artist = fit(canvas, song.artist, artist_box, _ARTIST_SCALE * largest)
    below = len(artist.lines) * artist.size * LINE_HEIGHT
    title = fit(canvas, song.title, box._replace(height=box.height - below - _GAP), largest)
    above = len(title.lines) * title.size * LINE_HEIGHT
    top = box.y + (box.height - above - _GAP - below) / 2
    draw_block(canvas, title, box._replace(y=top, height=above), align)
    with canvas.writing_in((70, 70, 70)):
        draw_block(canvas, artist, box._replace(y=top + above + _GAP, height=below), align)
