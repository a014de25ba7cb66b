"""Which face of a font file to print with: the text's letterforms, and a solid weight."""

import locale
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import uharfbuzz

_SEMIBOLD_WEIGHT = 600


class _Region(NamedTuple):
    """Ideographs share their code points, but are written differently in each region."""

    locales: tuple[str, ...]
    encoding: str  # which holds the ideographs in use there
    own_letters: str
    family_names: str


_REGIONS = (
    _Region(("zh_CN", "zh_SG"), "gb2312", "", r"\b(SC|CN|GB)\b|YaHei|SimSun|SimHei|WenQuanYi"),
    _Region(("zh_TW", "zh_HK"), "big5", "[ㄅ-ㄯ]", r"\b(TC|TW|HK)\b|JhengHei|MingLiU"),
    _Region(("ja",), "shift_jis", "[ぁ-ヺ]", r"\bJP\b|Meiryo|(Yu|MS) P?Gothic|Hiragino Kaku|IPA"),
    _Region(("ko",), "euc_kr", "[가-힣]", r"\bKR\b|Malgun|Nanum|Apple SD"),
)


def regional_names(characters: Iterable[str]) -> re.Pattern[str]:
    """Matches the font families of the region that writes most of them. The locale breaks ties."""
    text = "".join(characters)
    ideographs = re.findall("[\u3400-\u9fff]", text)
    language = locale.getlocale()[0] or ""

    def likelihood(region: _Region) -> tuple[int, bool]:
        known = sum(bool(ideograph.encode(region.encoding, "ignore")) for ideograph in ideographs)
        own = len(re.findall(region.own_letters, text)) if region.own_letters else 0
        return known + own, language.startswith(region.locales)

    return re.compile(max(_REGIONS, key=likelihood).family_names)


def is_named(face: uharfbuzz.Face, names: re.Pattern[str]) -> bool:
    return bool(names.search(face.get_name(uharfbuzz.OTNameIdPredefined.FONT_FAMILY) or ""))


def open_face(path: Path, index: int) -> uharfbuzz.Face:
    return uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(path)), index)


def regional_face(path: Path, names: re.Pattern[str]) -> uharfbuzz.Face:
    """The first face in the file with one of those names, or else its first."""
    first = open_face(path, 0)
    faces = (open_face(path, index) for index in range(first.count))
    return next((face for face in faces if is_named(face, names)), first)


def static_instance(face: uharfbuzz.Face, characters: Iterable[str]) -> bytes:
    """An ordinary font of just those characters. A variable one's default may be a hairline."""
    plan = uharfbuzz.SubsetInput()
    plan.unicode_set.update(set(map(ord, characters)))
    plan.flags = uharfbuzz.SubsetFlags.DOWNGRADE_CFF2 | uharfbuzz.SubsetFlags.NOTDEF_OUTLINE
    plan.pin_all_axes_to_default(face)
    for axis in face.axis_infos:
        if axis.tag == "wght":
            weight = min(max(_SEMIBOLD_WEIGHT, axis.min_value), axis.max_value)
            plan.pin_axis_location(face, axis.tag, weight)
    return bytes(uharfbuzz.subset(face, plan).blob.data)
