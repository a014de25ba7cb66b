"""Putting the glyphs that were drawn into the PDF, with the text that they stand for."""

import contextlib
import functools
import hashlib
import itertools
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

import uharfbuzz
from pydyf import Array, Dictionary

from bingo.errors import FormatError
from bingo.language import tr
from bingo.printing.faces import colour_picture, has_outline, open_font, subset
from bingo.printing.fonts import Font
from bingo.printing.job import in_groups
from bingo.printing.objects import Document, Resource, hex_text, resources
from bingo.printing.shaping import Cluster, Glyph, Run

_SYMBOLIC = 4  # a font's flag for having more than the standard Latin letters
_LONGEST_CMAP_SECTION = 100


class _Shown(NamedTuple):
    """A glyph as the PDF has it."""

    font: Resource
    up: int
    actual_text: tuple[int, str] | None  # with its cluster's place, if glyphs cannot spell it
    code: str  # with any moves before and after it


class Embedder:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._fonts: dict[Font, _EmbeddedFont] = {}
        self._encoded = functools.cache(self._encode)

    def show(self, run: Run, size: float, used: set[Resource]) -> str:
        """The operators that show `run`. Its fonts are added to `used`."""
        glyphs = itertools.chain(*map(self._encoded, run.clusters, itertools.count()))
        operators = []
        for actual, span in itertools.groupby(glyphs, lambda glyph: glyph.actual_text):
            shown = []
            for (font, up), alike in itertools.groupby(span, lambda glyph: glyph[:2]):
                used.add(font)
                codes = "".join([glyph.code for glyph in alike]).replace("><", "")
                text = f"/{font.name} {size:.2f} Tf [{codes}] TJ"
                shown.append(f"{up * size / 1000:.2f} Ts {text} 0 Ts" if up else text)
            if actual:
                shown = [f"/Span <</ActualText <feff{hex_text(actual[1])}>>> BDC", *shown, "EMC"]
            operators += shown
        return " ".join(operators)

    def _encode(self, cluster: Cluster, place: int) -> list[_Shown]:
        if cluster.font not in self._fonts:
            self._fonts[cluster.font] = _EmbeddedFont(self._document, cluster.font)
        font = self._fonts[cluster.font]
        is_spelt = font.spell(cluster) == cluster.text
        actual = None if is_spelt and not _is_misread(cluster) else (place, cluster.text)
        return [
            _Shown(font.holder(glyph.id), glyph.up, actual, font.code(glyph))
            for glyph in cluster.glyphs
        ]

    def finish(self) -> None:
        for font in self._fonts.values():
            font.finish()


def _is_misread(cluster: Cluster) -> bool:
    """Readers take the moves to a letter's marks for spaces, and reverse an Arabic ligature."""
    return len(cluster.glyphs) > 1 or "AL" in map(unicodedata.bidirectional, cluster.text[1:])


class _EmbeddedFont:
    """Outlines go in one Type 0 font, under their own ids. A colour glyph is a Type 3 font."""

    def __init__(self, document: Document, font: Font) -> None:
        self._document, self._path = document, font.path
        self._font = open_font(font.path, font.face)
        self._meanings: dict[int, str] = {}
        self._holders: dict[int, Resource] = {}
        self._type0 = Dictionary()
        self._outlines = document.add_resource("Font", self._type0)

    def spell(self, cluster: Cluster) -> str:
        """What its glyphs read as. Each keeps the meaning that it had when first drawn."""
        ids = [glyph.id for glyph in cluster.glyphs]
        plain = {self._font.get_nominal_glyph(ord(c)): c for c in cluster.text if len(ids) > 1}
        rest = "".join(c for c in cluster.text if c not in map(plain.get, ids))
        for glyph in ids:
            self._meanings.setdefault(glyph, plain.get(glyph, rest))
            rest = rest if glyph in plain else ""
        return "".join(self._meanings[glyph] for glyph in ids)

    def holder(self, glyph: int) -> Resource:
        if glyph not in self._holders:
            is_outline = has_outline(self._font, glyph)
            self._holders[glyph] = self._outlines if is_outline else self._add_type3(glyph)
        return self._holders[glyph]

    def code(self, glyph: Glyph) -> str:
        code = f"<{glyph.id:04x}>" if self.holder(glyph.id) == self._outlines else "<00>"
        back = self._font.get_glyph_h_advance(glyph.id) + glyph.right - glyph.advance
        return f"{-glyph.right or ''}{code}" + (f"{back} " if back else "")

    def _add_type3(self, glyph: int) -> Resource:
        advance = self._font.get_glyph_h_advance(glyph)
        drawing, used, bounds = f"{advance} 0 d0", [], [0, 0, 0, 0]
        with self._blaming_the_file():
            picture = colour_picture(self._font, glyph)
        if picture:
            image, (x, y, width, height) = picture
            used.append(self._document.add_transparent(image))
            drawing += f" {width} 0 0 {height} {x} {y} cm /{used[0].name} Do"
            bounds = [x, y, x + width, y + height]
        font = {
            "Type": "/Font",
            "Subtype": "/Type3",
            "FontBBox": Array(bounds),
            "FontMatrix": "[0.001 0 0 0.001 0 0]",
            "CharProcs": Dictionary({"picture": self._document.add_stream(drawing)}),
            "Encoding": "<</Differences [0 /picture]>>",
            "FirstChar": 0,
            "LastChar": 0,
            "Widths": Array([advance]),
            "Resources": resources(used),
            "ToUnicode": self._add_cmap({"00": self._meanings[glyph]}, 1),
        }
        return self._document.add_resource("Font", Dictionary(font))

    def finish(self) -> None:
        glyphs = sorted(glyph for glyph, font in self._holders.items() if font == self._outlines)
        if not glyphs:
            return
        with self._blaming_the_file():
            face = subset(self._font.face, glyphs)
        data, is_cff = face.blob.data, "CFF " in face.table_tags
        name = self._subset_name(data)
        descriptor = self._descriptor(name)
        if is_cff:
            descriptor["FontFile3"] = self._document.add_stream(data, Subtype="/OpenType")
        else:
            descriptor["FontFile2"] = self._document.add_stream(data, Length1=len(data))
        descendant = {
            "Type": "/Font",
            "Subtype": "/CIDFontType0" if is_cff else "/CIDFontType2",
            "BaseFont": name,
            "CIDSystemInfo": "<</Registry (Adobe) /Ordering (Identity) /Supplement 0>>",
            "FontDescriptor": self._document.add(descriptor),
            "W": Array(f"{glyph} [{self._font.get_glyph_h_advance(glyph)}]" for glyph in glyphs),
        } | ({} if is_cff else {"CIDToGIDMap": "/Identity"})
        self._type0.update(
            Type="/Font",
            Subtype="/Type0",
            BaseFont=name,
            Encoding="/Identity-H",
            DescendantFonts=Array([self._document.add(Dictionary(descendant))]),
            ToUnicode=self._add_cmap({f"{g:04x}": self._meanings[g] for g in glyphs}, 2),
        )

    @contextlib.contextmanager
    def _blaming_the_file(self) -> Iterator[None]:
        try:
            yield
        except (RuntimeError, OSError) as error:
            cause = tr("the font cannot be embedded: {why}", why=error)
            raise FormatError(cause, str(self._path)) from error

    def _subset_name(self, data: bytes) -> str:
        """Six capitals tell one subset of a font from another."""
        tag = "".join(chr(ord("A") + byte % 26) for byte in hashlib.sha256(data).digest()[:6])
        name = self._font.face.get_name(uharfbuzz.OTNameIdPredefined.FULL_NAME) or "Font"
        return f"/{tag}+{re.sub('[^A-Za-z0-9-]', '', name)}"

    def _descriptor(self, name: str) -> Dictionary:
        ascent, descent, _ = self._font.get_font_extents("ltr")
        entries = {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": _SYMBOLIC,
            "FontBBox": Array([-1000, descent, 2000, ascent]),
            "Ascent": ascent,
            "Descent": descent,
            # These three are required, but serve only to imitate a font that is not embedded.
            "CapHeight": ascent,
            "ItalicAngle": 0,
            "StemV": 100,
        }
        return Dictionary(entries)

    def _add_cmap(self, meanings: dict[str, str], code_bytes: int) -> bytes:
        pairs = (f"<{code}> <{hex_text(text)}>" for code, text in meanings.items() if text)
        lines = [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            f"1 begincodespacerange <{'00' * code_bytes}> <{'ff' * code_bytes}> endcodespacerange",
        ]
        for section in in_groups(pairs, _LONGEST_CMAP_SECTION):
            lines += [f"{len(section)} beginbfchar", *section, "endbfchar"]
        lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
        return self._document.add_stream("\n".join(lines))
