"""Turning a line of text into glyphs: each in a font that has it, in the order they are seen."""

import functools
import itertools
import re
import unicodedata
from typing import NamedTuple

import uharfbuzz

from bingo.extras import needing
from bingo.printing.breaks import clusters, is_emoji
from bingo.printing.faces import open_font
from bingo.printing.fonts import KEYCAP_BASES, Font
from bingo.text import INVISIBLE

_RIGHT_TO_LEFT = {"R", "AL", "AN"}


class Glyph(NamedTuple):
    """Measured in thousandths of an em."""

    id: int
    advance: int
    right: int
    up: int


class Cluster(NamedTuple):
    """The fewest glyphs that stand for a piece of the text."""

    font: Font
    text: str
    glyphs: tuple[Glyph, ...]


class Run(NamedTuple):
    """One line of text, measured once and drawn many times."""

    text: str
    width: float  # in ems
    clusters: list[Cluster]  # from left to right


class _Stretch(NamedTuple):
    """Text that can be shaped in one go."""

    level: int  # odd where it reads from right to left
    font: Font
    script: str | None
    text: str


class Shaper:
    def __init__(self, fonts: list[Font]) -> None:
        self._fonts = fonts
        self._open = functools.cache(lambda font: open_font(font.path, font.face))
        self.run = functools.cache(self._run)

    def _run(self, text: str, paragraph: str) -> Run:
        stretches = _as_seen(self._stretches(text, paragraph))
        shaped = [cluster for stretch in stretches for cluster in self._shape(stretch)]
        width = sum(glyph.advance for cluster in shaped for glyph in cluster.glyphs)
        return Run(text, width / 1000, shaped)

    def _stretches(self, text: str, paragraph: str) -> list[_Stretch]:
        """Each script keeps to one font if it can."""
        levels = _levels(text, paragraph)
        stretches: list[_Stretch] = []
        place = 0
        for script, pieces in _by_script(text):
            usual = self._best_font("".join(itertools.filterfalse(is_emoji, pieces)))
            for piece in pieces:
                is_usual = not is_emoji(piece) and usual.characters.issuperset(piece)
                font = usual if is_usual else self._best_font(piece, is_emoji(piece), usual)
                style = (levels[place], font, script)
                before = stretches.pop().text if stretches and stretches[-1][:3] == style else ""
                stretches.append(_Stretch(*style, before + piece))
                place += len(piece)
        return stretches

    def _best_font(self, text: str, emoji: bool = False, *preferred: Font) -> Font:
        visible = set(text).difference(INVISIBLE, KEYCAP_BASES if emoji else ())
        return max(
            (*preferred, *self._fonts),
            key=lambda font: (len(font.characters & visible), emoji and font.is_for_emoji),
        )

    def _shape(self, stretch: _Stretch) -> list[Cluster]:
        level, font, script, text = stretch
        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints(list(map(ord, text)))
        buffer.direction = "rtl" if level % 2 else "ltr"
        buffer.flags = uharfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.guess_segment_properties()
        # Someone learning to read needs to see an f and an i.
        uharfbuzz.shape(self._open(font), buffer, {"liga": script != "Latn"})
        glyphs: dict[int, list[Glyph]] = {}
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            glyph = Glyph(info.codepoint, at.x_advance, at.x_offset, at.y_offset)
            glyphs.setdefault(info.cluster, []).append(glyph)
        ends = dict(itertools.pairwise([*sorted(glyphs), len(text)]))
        return [Cluster(font, text[start : ends[start]], tuple(glyphs[start])) for start in glyphs]


def _by_script(text: str) -> list[tuple[str | None, list[str]]]:
    """Its clusters, in groups. Spaces, digits and the like go with the script before them."""
    groups: list[tuple[str | None, list[str]]] = [
        (next(filter(None, map(_script, text)), None), [])
    ]
    for piece in clusters(text):
        if (script := _script(piece[0])) not in (None, groups[-1][0]):
            groups.append((script, []))
        groups[-1][1].append(piece)
    return groups


@functools.cache
def _script(character: str) -> str | None:
    buffer = uharfbuzz.Buffer()
    buffer.add_str(character)
    buffer.guess_segment_properties()
    return str(buffer.script) if buffer.script else None


def _levels(text: str, paragraph: str) -> list[int]:
    """Each character's level in Unicode's bidirectional algorithm."""
    if paragraph.isascii() or _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, paragraph)):
        return [0] * len(text)
    with needing("print"):
        import bidi
    # It gives the levels only as a report, which has one for each byte.
    report = bidi.get_display(text, base_dir="LR"[bidi.get_base_level(paragraph)], debug=True)
    levels = re.findall(r"Level\(\s*(\d+)", str(report).rpartition("levels:")[2])
    starts = itertools.accumulate((len(c.encode()) for c in text), initial=0)
    return [int(levels[start]) for start in itertools.islice(starts, len(text))]


def _as_seen(stretches: list[_Stretch]) -> list[_Stretch]:
    """From left to right, by that algorithm's rule L2."""
    for level in range(max((stretch.level for stretch in stretches), default=0), 0, -1):
        groups = itertools.groupby(stretches, lambda stretch: stretch.level >= level)  # noqa: B023
        stretches = [s for turns, group in groups for s in list(group)[:: -1 if turns else 1]]
    return stretches
