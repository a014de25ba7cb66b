"""A playlist's songs, from M3U or from a table that a music service exported."""

import csv
import re
from collections.abc import Iterator
from urllib.parse import unquote

from bingo.errors import FormatError, Message
from bingo.formats.cells import Row, find_separator
from bingo.formats.files import MIB
from bingo.formats.textfile import Line, Text
from bingo.language import tr
from bingo.model.variant import Song, label_key
from bingo.text import fold

MAX_BYTES = 4 * MIB
SUFFIXES = (".csv", ".tsv", ".txt", ".m3u", ".m3u8")

# Headings, by their letters alone, the most telling first.
_TITLES = """trackname tracktitle songname songtitle title song name track
    nombredelacanción nomedafaixa nomedamúsica titelname nomdutitre título titulo titel titre
    canción cancion canção música musica lied chanson morceau nombre nome nom pista faixa piste"""
_ARTISTS = """artistnames artistname artist artists trackartist performer singer
    nombresdelartista nombredelartista nomesdoartista nomedoartista künstlername nomdelartiste
    artista artistas artiste artistes künstler künstlerin interpret interpretin intérprete
    interprète cantante cantor sänger chanteur"""
_DEEPEST_HEADING = 10
_DASH = re.compile(r"\s[-–—]\s")
# "99 Luftballons" and "9 to 5" have no track number.
_TRACK_NUMBER = re.compile(r"(?:[0-9]-)?(?:[0-9]{1,3}(?:[.)] | - )|0[0-9]{1,2}[ .-]+)(?=\S)")


def read(text: Text, notes: list[Message]) -> list[Song]:
    lines = list(enumerate(text.lines(), 1))
    has_marks = any(line.lstrip().upper().startswith(("#EXTM3U", "#EXTINF")) for _, line in lines)
    if has_marks or text.source.lower().endswith((".m3u", ".m3u8")):
        songs = list(_read_m3u(lines))
    else:
        songs = list(_read_table(lines, text.source, notes))
    if not songs:
        raise FormatError(tr("the playlist has no songs"), text.source)
    return songs


def song_in_file_name(name: str) -> Song:
    """The file 03 - ABBA - Waterloo.mp3 is Waterloo, by ABBA."""
    stem = re.sub(r"\.\w{2,4}$", "", name).replace("_", " ").strip()
    number = _TRACK_NUMBER.match(stem)
    song = _artist_and_title(stem[number.end() :] if number else stem)
    return song if label_key(song.title) else Song("", name)


def _artist_and_title(text: str) -> Song:
    *artist, title = _DASH.split(text, maxsplit=1)
    return Song("", title, "".join(artist))


def _read_m3u(lines: list[Line]) -> Iterator[Song]:
    """An #EXTINF line names the song whose file or address follows it."""
    is_named = False
    for line in (line.strip() for _, line in lines):
        if line.upper().startswith("#EXTINF"):
            name = re.sub(r'^(?:[^,"]|"[^"]*")*+,?', "", line)
            song = _artist_and_title(name.strip())
            if is_named := bool(label_key(song.title)):
                yield song
        elif line and not line.startswith("#"):
            name = re.split(r"[/\\]", unquote(line) if "://" in line else line)[-1]
            if label_key(name) and not is_named:
                yield song_in_file_name(name)
            is_named = False


def _read_table(lines: list[Line], source: str, notes: list[Message]) -> Iterator[Song]:
    start, separator, headings = _find_headings(lines, source)
    title, artist = _column(headings, _TITLES), _column(headings, _ARTISTS)
    untitled = []
    for line, cells in _rows(lines[start + 1 :], separator, source):
        if any(cells[len(headings) :]):
            cause = tr(
                "this row has more cells than the heading: put quotes round the cell with a comma"
            )
            raise FormatError(cause, source, line)
        by_column: dict[int | None, str] = dict(enumerate(cells))
        if not label_key(by_column.get(title, "")):
            untitled += [line] if any(cells) else []
        elif _letters(cells) != headings:
            yield Song("", by_column[title], by_column.get(artist, ""))
    if untitled:
        notes.append(Message(tr("rows with no title were skipped, from this one"), "", untitled[0]))


def _find_headings(lines: list[Line], source: str) -> tuple[int, str, list[str]]:
    """A row that names the artists too is preferred, since a title above it may be "Songs"."""
    found = []
    for number, line in [line for line in lines if line[1].strip()][:_DEEPEST_HEADING]:
        line = line[: csv.field_size_limit()]
        separator = find_separator([(number, line)]) or "\t"
        headings = _letters(next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
        if _column(headings, _TITLES) is not None:
            found.append((number - 1, separator, headings))
    if not found:
        cause = tr('no column of songs was found: head one "Title", and any artists "Artist"')
        raise FormatError(cause, source)
    return min(found, key=lambda row: _column(row[2], _ARTISTS) is None)


def _rows(lines: list[Line], separator: str, source: str) -> Iterator[Row]:
    texts = [f"{text}\n" for _, text in lines]
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            if reader.line_num > start + 1:  # A stray quote must not swallow the songs after it.
                next(csv.reader(texts[start : reader.line_num], reader.dialect, strict=True))
            yield Row(lines[start][0], [cell.strip() for cell in cells])
            start = reader.line_num
    except csv.Error:
        raise FormatError(tr("a quote is never closed"), source, lines[start][0]) from None


def _letters(cells: list[str]) -> list[str]:
    return ["".join(filter(str.isalpha, fold(cell))) for cell in cells]


def _column(headings: list[str], names: str) -> int | None:
    return next((headings.index(name) for name in names.split() if name in headings), None)
