"""Choosing fonts, so that every character to be printed has one."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import font_source_sans_pro

from bingo.errors import FormatError, MissingError, Remedy
from bingo.formats.files import MIB, reading, size_refusal
from bingo.language import tr
from bingo.printing.breaks import clusters, is_emoji
from bingo.printing.faces import is_named, regional_face, regional_names, unlikeness
from bingo.text import INVISIBLE, quoted

MAX_BYTES = 256 * MIB
SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
KEYCAP_BASES = frozenset(" #*0123456789")

SEMIBOLD = Path(font_source_sans_pro.font_directory, "SourceSansPro-Semibold.ttf")
BOLD = SEMIBOLD.with_name("SourceSansPro-Bold.ttf")
_GLYPH_TABLES = {"loca", "CFF ", "CFF2", "CBDT", "sbix"}  # loca is the index of TrueType glyphs
_COLOUR_TABLES = {"CBDT", "COLR", "sbix"}


class Font(NamedTuple):
    path: Path
    face: int  # its place in a collection
    characters: frozenset[str]
    is_regional: bool  # in the text's Chinese, Japanese or Korean letterforms
    is_for_emoji: bool
    unlikeness: tuple[float, ...]


def choose_fonts(texts: Iterable[str], preferred: str | None, built_in: Path) -> list[Font]:
    """Fonts in order of preference: the user's, the built-in one, then the system's as needed."""
    texts = list(texts)
    # Each character, with the first text that uses it.
    needed = {c: text for text in reversed(texts) for c in text if c not in INVISIBLE}
    names = regional_names(needed)
    users = [] if preferred is None else [_users_font(preferred, names)]
    fonts = [*users, _read_font(built_in, names)]
    missing = _lacking(set(needed), fonts)
    emoji = {
        c for text in texts for cluster in clusters(text) if is_emoji(cluster) for c in cluster
    }
    emoji = _lacking(emoji.difference(INVISIBLE, KEYCAP_BASES), users)
    wanted = missing | emoji
    installed = (_read_font(path, names) for path in (_system_fonts() if wanted else ()))
    candidates = [font for font in installed if font.characters & wanted]
    candidates.sort(key=lambda font: (font.is_for_emoji, font.unlikeness, font.path))
    in_colour = _covering(emoji, [font for font in candidates if font.is_for_emoji])
    fonts += _covering(missing - emoji, candidates) + in_colour
    fonts += _covering(_lacking(missing, fonts), candidates)
    if missing := _lacking(missing, fonts):
        character = min(missing)
        name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
        raise MissingError(
            tr(
                "no font has {character}, used in {text}",
                character=name,
                text=quoted(needed[character], 80),
            ),
            remedies=[Remedy(tr("Install a font that has it, or choose a font file"), "font")],
        )
    return list(dict.fromkeys(fonts))


def _covering(characters: set[str], candidates: list[Font]) -> list[Font]:
    """A few of the candidates, which have all of the characters that any of them has."""
    useful = [font for font in candidates if font.characters & characters]
    if not useful:
        return []
    best = max(useful, key=lambda font: (len(font.characters & characters), font.is_regional))
    return [best, *_covering(characters - best.characters, useful)]


def _lacking(characters: set[str], fonts: list[Font]) -> set[str]:
    return characters.difference(*(font.characters for font in fonts))


def _read_font(path: Path, names: re.Pattern[str]) -> Font:
    """A font whose glyphs cannot be embedded, or a file that is no font, has no characters."""
    face = regional_face(path, names)
    try:
        tables = set(face.table_tags)
        characters = frozenset(map(chr, face.unicodes) if tables & _GLYPH_TABLES else ())
    except ValueError:  # The names of its tables, or its characters, are garbled.
        tables, characters = set(), frozenset()
    if "a" not in characters and not characters.isdisjoint("\u20e3😀"):
        characters -= KEYCAP_BASES  # An emoji font's are blank, or as wide as an emoji.
    is_regional = "\u4e00" in characters and is_named(face, names)
    is_in_colour = bool(tables & _COLOUR_TABLES)
    return Font(path, face.index, characters, is_regional, is_in_colour, unlikeness(face))


def _users_font(name: str, names: re.Pattern[str]) -> Font:
    with reading(name) as file:
        size = os.fstat(file.fileno()).st_size
    if size > MAX_BYTES:
        raise size_refusal(name, MAX_BYTES)
    path = Path(name)
    font = _read_font(path, names) if size and path.suffix.lower() in SUFFIXES else None
    if not (font and font.characters):
        raise FormatError("this is not a TrueType or OpenType font", name)
    return font._replace(is_for_emoji=True)


def _system_fonts() -> list[Path]:
    found = (path for folder in _font_folders() for path in Path(folder).rglob("*"))
    fonts = (p for p in found if p.suffix.lower() in SUFFIXES and os.access(p, os.R_OK))
    return [path for path in fonts if path.is_file() and path.stat().st_size]


def _font_folders() -> Iterator[str]:
    own = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
    folders = [f"{data}/fonts" for data in (own, *shared.split(":"))]
    folders += ["~/.fonts", "~/Library/Fonts", "/Library/Fonts", "/System/Library/Fonts"]
    windows = os.environ.get("WINDIR") or "/mnt/c/Windows"  # as WSL sees it
    local = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    folders += [f"{windows}/Fonts", f"{local}/Microsoft/Windows/Fonts"]
    return map(os.path.expanduser, folders)
