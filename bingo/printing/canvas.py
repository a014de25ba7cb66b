"""A PDF to draw on, in points, with text in any script."""

import itertools
import shutil
import tempfile
import unicodedata
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, cast

from fpdf import FPDF
from fpdf.bidi import auto_detect_base_direction
from fpdf.enums import TextDirection
from fpdf.fonts import TTFFont

from bingo.errors import UsageError
from bingo.printing.breaks import clusters, is_emoji
from bingo.printing.faces import open_face, static_instance
from bingo.printing.fonts import Font
from bingo.text import INVISIBLE

# Capitals and numerals look centred when the baseline is this far, in ems, below the middle.
_BASELINE_DROP = 0.33
# fpdf2's cell() puts its own baseline this far below the middle.
_CELL_BASELINE_DROP = 0.3
_FIRST_COMPLEX_SCRIPT = "\u0590"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def inset(self, margin: float) -> "Box":
        return Box(
            self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin
        )

    def split(self, columns: int, rows: int) -> list["Box"]:
        """Equal parts, in reading order."""
        width, height = self.width / columns, self.height / rows
        return [
            Box(self.x + column * width, self.y + row * height, width, height)
            for row in range(rows)
            for column in range(columns)
        ]


class Run(NamedTuple):
    """One line of text, measured once and drawn many times."""

    text: str
    font: str
    direction: TextDirection | None  # None where no shaping is needed
    width: float  # in ems
    parts: tuple["Run", ...] = ()  # left to right, where emoji stand among words


class Canvas:
    def __init__(self, fonts: list[Font], title: str) -> None:
        self.pdf = FPDF(unit="pt")
        self.pdf.set_title(title)
        self.pdf.set_creator("bingo")
        self.pdf.set_auto_page_break(False)
        self.pdf.alias_nb_pages("")  # Or "{nb}" in an entry would become the page count.
        self.pdf.c_margin = 0
        self.pdf.single_resources_object = True  # So a recording finds its fonts on any page.
        self._fonts = {f"font{index}": font for index, font in enumerate(fonts)}
        for name, font in self._fonts.items():
            self._add_font(name, font)
        self.pdf.set_fallback_fonts(list(self._fonts))
        self._runs: dict[tuple[str, str], Run] = {}
        self._style = ("", 0.0)

    def _add_font(self, name: str, font: Font) -> None:
        path, index = font.path, font.face
        face = open_face(path, index)
        if face.has_var_data or len(font.characters) < len(face.unicodes):
            # fpdf2 takes only a path, and reads from it until the PDF is finished.
            folder = tempfile.mkdtemp(prefix="bingo-")
            weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
            path, index = Path(folder, "instance.otf"), 0
            path.write_bytes(static_instance(face, font.characters))
        self.pdf.add_font(name, fname=path, collection_font_number=index)

    def new_page(self, width: float, height: float) -> None:
        self.pdf.add_page(format=(width, height))

    def finish(self) -> bytearray:
        for font in self.pdf.fonts.values():
            # Such a font is embedded with one byte a glyph, and the rest would print wrongly.
            if isinstance(font, TTFFont) and font.color_font and len(font.subset) > 250:
                raise UsageError("a deck can be printed with at most 250 different colour emoji")
        return self.pdf.output()

    def record(self, draw: Callable[[], None]) -> bytes:
        """What `draw` would add to the page, to be stamped any number of times instead.

        A deck repeats a few entries thousands of times, and laying out text is slow.
        """
        contents = self._contents()
        start = len(contents)
        self.pdf.current_font_is_set_on_page = False
        with self.pdf.local_context():
            draw()
        self._style = ("", 0.0)
        recording = bytes(contents[start:])
        del contents[start:]
        return recording

    def stamp(self, recording: bytes, right: float, down: float) -> None:
        self._contents().extend(shift(right, down) % recording)

    def _contents(self) -> bytearray:
        return cast(bytearray, self.pdf.pages[self.pdf.page].contents)

    def run(self, text: str, paragraph: str = "") -> Run:
        """Measure `text`. If it is one line of a `paragraph`, it reads in that direction."""
        key = (text, paragraph)
        if key not in self._runs:
            self._runs[key] = self._measure(text, paragraph or text)
        return self._runs[key]

    def draw(self, run: Run, size: float, left: float, middle: float) -> None:
        if run.parts:
            for part in run.parts:
                self.draw(part, size, left, middle)
                left += part.width * size
            return
        self._use(run.font, size)
        baseline = middle + _BASELINE_DROP * size
        if run.direction is None:
            # Several times faster than cell(), but it neither shapes nor falls back.
            self.pdf.text(left, baseline, run.text)
            return
        # A local context, because cell() can leave a fallback font selected on the page.
        with self.pdf.local_context():
            self.pdf.set_text_shaping(direction=run.direction)
            self.pdf.set_xy(left, baseline - (_CELL_BASELINE_DROP + 0.5) * size)
            self.pdf.cell(run.width * size, size, run.text)
            self.pdf.set_text_shaping(False)

    def _use(self, font: str, size: float) -> None:
        if self._style != (font, size):
            self._style = (font, size)
            self.pdf.set_font(font, size=size)

    def _measure(self, text: str, paragraph: str) -> Run:
        # fpdf2 falls back a code point at a time, which would take an emoji apart.
        groups = itertools.groupby(clusters(text), is_emoji)
        parts = [self._measure_part("".join(group), paragraph, emoji) for emoji, group in groups]
        if len(parts) < 2:
            return parts[0] if parts else self._measure_part("", paragraph, False)
        if auto_detect_base_direction(paragraph) == TextDirection.RTL:
            parts.reverse()
        return Run(text, parts[0].font, None, sum(part.width for part in parts), tuple(parts))

    def _measure_part(self, text: str, paragraph: str, emoji: bool) -> Run:
        visible = set(text).difference(INVISIBLE)
        name, font = max(
            self._fonts.items(),
            key=lambda item: (len(item[1].characters & visible), emoji and item[1].is_for_emoji),
        )
        text = "".join(c for c in text if c not in INVISIBLE or c in font.characters)
        is_simple = (
            not emoji and font.characters.issuperset(text) and all(map(_stands_alone, paragraph))
        )
        direction = None if is_simple else auto_detect_base_direction(paragraph)
        self._use(name, 100)
        self.pdf.set_text_shaping(not is_simple, direction=direction)
        width = self.pdf.get_string_width(text) / 100
        self.pdf.set_text_shaping(False)
        return Run(text, name, direction, width)


def shift(right: float, down: float) -> bytes:
    """A template: `shift(...) % recording` is that recording, moved."""
    return b"q 1 0 0 1 %.2f %.2f cm\n%%bQ\n" % (right, -down)


def _stands_alone(character: str) -> bool:
    """Whether it looks the same whatever is next to it, and reads left to right."""
    if unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf"):
        return False
    return (
        character < _FIRST_COMPLEX_SCRIPT
        or "\u1e00" <= character < "\u2c00"
        or unicodedata.east_asian_width(character) in "WF"
    )
