"""Choosing fonts, so that every character to be printed has one."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import font_source_sans_pro
import uharfbuzz

from bingo.errors import FormatError, MissingError
from bingo.formats.files import MIB, reading, size_refusal
from bingo.text import INVISIBLE, quoted

MAX_BYTES = 256 * MIB
SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")

SEMIBOLD = Path(font_source_sans_pro.font_directory, "SourceSansPro-Semibold.ttf")
BOLD = SEMIBOLD.with_name("SourceSansPro-Bold.ttf")
_GLYPH_TABLES = {"glyf", "CFF ", "CBDT"}
_POOR_CHOICES = (
    "italic",
    "oblique",
    "mono",
    "light",
    "thin",
    "condensed",
    "narrow",
    "math",
    "emoji",
)


class Font(NamedTuple):
    path: Path
    characters: frozenset[str]


def choose_fonts(texts: Iterable[str], preferred: str | None, built_in: Path) -> list[Font]:
    """Fonts in order of preference: the user's, the built-in one, then the system's as needed."""
    fonts = [] if preferred is None else [_users_font(preferred)]
    fonts.append(_read_font(built_in))
    # Each character, with the first text that uses it.
    needed = {c: text for text in reversed(list(texts)) for c in text if c not in INVISIBLE}
    missing = set(needed).difference(*(font.characters for font in fonts))
    candidates = []
    for path in _system_fonts() if missing else ():
        font = _read_font(path)
        if font.characters & missing:
            candidates.append(font)
    while missing:
        best = max(candidates, key=lambda font: len(font.characters & missing), default=None)
        if best is None or not best.characters & missing:
            character = min(missing)
            name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
            raise MissingError(
                f"no font has {name}, used in {quoted(needed[character], 80)}:"
                " install one that does, or name it with --font"
            )
        fonts.append(best)
        missing -= best.characters
    return fonts


def _read_font(path: Path) -> Font:
    """A font whose glyphs cannot be embedded, or a file that is no font, has no characters."""
    face = uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(path)))
    is_usable = _GLYPH_TABLES.intersection(face.table_tags)
    return Font(path, frozenset(map(chr, face.unicodes) if is_usable else ()))


def _users_font(name: str) -> Font:
    with reading(name) as file:
        size = os.fstat(file.fileno()).st_size
    if size > MAX_BYTES:
        raise size_refusal(name, MAX_BYTES)
    path = Path(name)
    if not (size and path.suffix.lower() in SUFFIXES and (font := _read_font(path)).characters):
        raise FormatError("this is not a TrueType or OpenType font", name)
    return font


def _system_fonts() -> list[Path]:
    """Upright sans-serif faces first, and bold before regular to match the built-in font."""

    def rank(path: Path) -> tuple[object, ...]:
        name = path.stem.lower()
        is_poor = any(word in name for word in _POOR_CHOICES)
        return is_poor, "sans" not in name, "noto" not in name, "bold" not in name, len(name), path

    found = (path for folder in _font_folders() for path in Path(folder).rglob("*"))
    fonts = (p for p in found if p.suffix.lower() in SUFFIXES and os.access(p, os.R_OK))
    return sorted((path for path in fonts if path.is_file() and path.stat().st_size), key=rank)


def _font_folders() -> Iterator[str]:
    own = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
    folders = [f"{data}/fonts" for data in (own, *shared.split(":"))]
    folders += ["~/.fonts", "~/Library/Fonts", "/Library/Fonts", "/System/Library/Fonts"]
    return map(os.path.expanduser, folders)
