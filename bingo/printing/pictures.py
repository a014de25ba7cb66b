"""Drawing a deck's pictures. The PDF holds each one once, however often it is drawn."""

from bingo.printing.canvas import Box, Canvas


def draw_picture(canvas: Canvas, jpeg: bytes, box: Box, name: str | None = None) -> None:
    """As large as `box` allows, with `name` as its alternative text."""
    canvas.pdf.image(jpeg, *box, keep_aspect_ratio=True, alt_text=name)


def described(recording: bytes, name: str) -> bytes:
    """A recording with its own alternative text, which goes wherever it is stamped.

    fpdf2's cannot be recorded, and takes time that grows as the square of the pictures drawn.
    """
    text = name.encode("utf-16-be").hex().encode()
    return b"/Span <</Alt <feff%b>>> BDC\n%bEMC\n" % (text, recording)
