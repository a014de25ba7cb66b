"""Reading a font file: the face with the text's letterforms, at a solid weight, and its glyphs."""

import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import uharfbuzz

from bingo.extras import needing
from bingo.language.locales import locale_name

if TYPE_CHECKING:
    from PIL.Image import Image

_REGULAR_WEIGHT = 400
_SEMIBOLD_WEIGHT = 600
_PANOSE_SANS = {bytes([2, serif_style]) for serif_style in range(11, 16)}
_OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}
_TABLES_FOR_SCREENS = b"GSUB GPOS GDEF MATH COLR CPAL CBDT CBLC sbix".split()
_UNITS_IN_A_PIXEL = 2  # of a colour glyph, so 500 pixels to the em


class _Region(NamedTuple):
    """Ideographs share their code points, but are written differently in each region."""

    locales: tuple[str, ...]
    encoding: str  # which holds the ideographs in use there
    own_letters: tuple[str, str]  # the first and the last
    family_names: str


_REGIONS = (
    _Region(
        ("zh_CN", "zh_SG"), "gb2312", ("", ""), r"\b(SC|CN|GB)\b|YaHei|SimSun|SimHei|WenQuanYi"
    ),
    _Region(("zh_TW", "zh_HK"), "big5", ("ㄅ", "ㄯ"), r"\b(TC|TW|HK)\b|JhengHei|MingLiU"),
    _Region(
        ("ja",), "shift_jis", ("ぁ", "ヺ"), r"\bJP\b|Meiryo|(Yu|MS) P?Gothic|Hiragino Kaku|IPA"
    ),
    _Region(("ko",), "euc_kr", ("가", "힣"), r"\bKR\b|Malgun|Nanum|Apple SD"),
)


def regional_names(characters: Iterable[str]) -> re.Pattern[str]:
    """Matches the font families of the region that writes most of them. The locale breaks ties."""
    text = "".join(characters)
    ideographs = [c for c in text if "\u3400" <= c <= "\u9fff"]
    language = locale_name()

    def likelihood(region: _Region) -> tuple[int, bool]:
        known = sum(bool(ideograph.encode(region.encoding, "ignore")) for ideograph in ideographs)
        first, last = region.own_letters
        own = sum(first <= c <= last for c in text)
        return known + own, language.startswith(region.locales)

    return re.compile(max(_REGIONS, key=likelihood).family_names)


def is_named(face: uharfbuzz.Face, names: re.Pattern[str]) -> bool:
    return bool(names.search(face.get_name(uharfbuzz.OTNameIdPredefined.FONT_FAMILY) or ""))


def _open_face(path: Path, index: int) -> uharfbuzz.Face:
    return uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(path)), index)


def regional_face(path: Path, names: re.Pattern[str]) -> uharfbuzz.Face:
    """The first face in the file with one of those names, or else its first."""
    first = _open_face(path, 0)
    faces = (_open_face(path, index) for index in range(first.count))
    return next((face for face in faces if is_named(face, names)), first)


def open_font(path: Path, index: int) -> uharfbuzz.Font:
    """Measured in thousandths of an em, as a PDF's fonts are."""
    font = uharfbuzz.Font(_open_face(path, index))
    font.scale = (1000, 1000)
    font.set_variations(_solid_weight(font.face))
    return font


def unlikeness(face: uharfbuzz.Face) -> tuple[float, ...]:
    """How far it is from the built-in font, which is upright, proportional, sans and semibold."""
    font, tags = uharfbuzz.Font(face), uharfbuzz.StyleTag
    font.set_variations(_solid_weight(face))
    weight = font.get_style_value(tags.WEIGHT)
    is_fixed_pitch = any(face.reference_table("post").data[12:16])
    panose = face.reference_table("OS/2").data[32:34]
    return (
        weight < _REGULAR_WEIGHT,
        font.get_style_value(tags.ITALIC) or font.get_style_value(tags.SLANT_ANGLE) != 0,
        is_fixed_pitch,
        font.get_style_value(tags.WIDTH) != 100,
        panose not in _PANOSE_SANS,
        abs(weight - _SEMIBOLD_WEIGHT),
    )


def _solid_weight(face: uharfbuzz.Face) -> dict[str, float]:
    """A variable font's default may be a hairline."""
    return {
        axis.tag: min(max(_SEMIBOLD_WEIGHT, axis.min_value), axis.max_value)
        for axis in face.axis_infos
        if axis.tag == "wght"
    }


def subset(face: uharfbuzz.Face, glyphs: Iterable[int]) -> uharfbuzz.Face:
    """An ordinary font of just those outlines, under the same ids."""
    plan, flags = uharfbuzz.SubsetInput(), uharfbuzz.SubsetFlags
    plan.glyph_set.update(set(glyphs))
    plan.drop_table_tag_set.update(set(map(int.from_bytes, _TABLES_FOR_SCREENS)))
    plan.flags = (
        flags.RETAIN_GIDS | flags.CFF_IDENTITY_CHARSET | flags.DOWNGRADE_CFF2 | flags.NOTDEF_OUTLINE
    )
    plan.pin_all_axes_to_default(face)
    for axis, value in _solid_weight(face).items():
        plan.pin_axis_location(face, axis, value)
    result = uharfbuzz.subset(face, plan)
    if _OUTLINE_TABLES.isdisjoint(result.table_tags):
        raise RuntimeError("no outlines could be read")
    return result


def has_outline(font: uharfbuzz.Font, glyph: int) -> bool:
    """As opposed to a picture in colour."""
    face = font.face
    return not (
        _OUTLINE_TABLES.isdisjoint(face.table_tags)
        or face.glyph_has_color_paint(glyph)
        or face.get_glyph_color_layers(glyph)
        or font.get_glyph_color_png(glyph)
    )


def colour_picture(
    font: uharfbuzz.Font, glyph: int
) -> tuple["Image", tuple[int, int, int, int]] | None:
    """Unless it is blank: its pixels, and their left, bottom, width and height."""
    with needing("print"):
        from PIL import Image
    extents = font.get_glyph_extents(glyph)
    if not (extents and extents.width and extents.height):
        return None
    if png := font.get_glyph_color_png(glyph):  # HarfBuzz's wheels cannot decode these.
        left, top, width, down = extents
        image = Image.open(io.BytesIO(png.data), formats=["PNG"]).convert("RGBA")
        return image, (left, top + down, width, -down)
    painter = uharfbuzz.RasterPaint()
    painter.scale_factor = (_UNITS_IN_A_PIXEL, _UNITS_IN_A_PIXEL)
    painter.set_glyph_extents(extents)
    painter.paint_glyph(font, glyph)
    raster = painter.render()
    *bounds, stride = raster.extents
    image = Image.frombytes(
        "RGBA", (bounds[2], bounds[3]), raster.buffer, "raw", "BGRa", stride, -1
    )
    left, bottom, width, height = (pixels * _UNITS_IN_A_PIXEL for pixels in bounds)
    return image, (left, bottom, width, height)
