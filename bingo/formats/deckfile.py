"""The deck file: versioned JSON that holds every card literally. See docs/formats.md."""

import base64
import json
import os
import re
from array import array
from typing import Any, TypeVar

from bingo.errors import FormatError, NewerError, UsageError
from bingo.formats.files import MIB, FilePath, read_bytes, write_whole
from bingo.language import tr
from bingo.model.deck import MAX_CARDS, Deck
from bingo.model.look import PLAIN, Look
from bingo.model.variant import (
    EMPTY,
    Cell,
    Song,
    Variant,
    ball_variant,
    music_variant,
    picture_variant,
    word_variant,
)

FORMAT = "bingo-deck"
NEWEST_VERSION = 3
MAX_BYTES = 128 * MIB

_START_BYTES = 256
_LONGEST_WORD_IN_VERSION_1 = 60
_AnyDeck = TypeVar("_AnyDeck", bound=Deck)


def save(path: FilePath, deck: Deck, *, overwrite: bool) -> None:
    write_whole(path, encode(deck), overwrite=overwrite)


def encode(deck: Deck) -> bytes:
    """One card to a line, so that a person can find theirs."""
    variant = deck.variant
    has_symbols = not all(map(str.isalpha, deck.letters))
    needs_version_3 = deck.id != deck.checksum or deck.look != PLAIN or has_symbols or variant.songs
    heading = {
        "format": FORMAT,
        "version": 3 if needs_version_3 else _oldest_version(variant),
        "id": deck.id,
        **({"checksum": deck.checksum} if needs_version_3 else {}),
        "title": deck.title,
        "letters": deck.letters,
        "size": deck.size,
        "words": deck.words or None,
        **_version_2_fields(variant),
        **_look_fields(deck.look),
        **_music_fields(variant),
    }
    texts = [_json(cell) for cell in (None, *variant.labels)]
    rows = (b",".join([texts[i] for i in deck.ids(number)]) for number in deck)
    fields = b"".join(b"%s: %s,\n" % (_json(key), _json(value)) for key, value in heading.items())
    data = b'{\n%s"cards": [\n[%s]\n]\n}\n' % (fields, b"],\n[".join(rows))
    if len(data) > MAX_BYTES:
        raise UsageError(
            tr("the deck would be over {limit} MiB: deal fewer cards", limit=MAX_BYTES // MIB)
        )
    return data


def _version_2_fields(variant: Variant) -> dict[str, object]:
    fields = {
        "balls": None if variant.balls == 75 else variant.balls,
        "clues": dict(variant.clues),
        "captions": variant.has_captions,
        "pictures": [base64.b64encode(picture).decode() for picture in variant.pictures.values()],
    }
    return {name: value for name, value in fields.items() if value}


def _look_fields(look: Look) -> dict[str, str]:
    fields = {
        "colour": look.colour,
        "free_text": look.free_text,
        "footer": look.footer,
        "language": look.language,
        "logo": base64.b64encode(look.logo).decode(),
        "free_picture": base64.b64encode(look.free_picture).decode(),
    }
    return {name: value for name, value in fields.items() if value}


def _music_fields(variant: Variant) -> dict[str, object]:
    songs = [song._asdict() for song in variant.songs.values()]
    return {"music_folder": variant.music_folder, "songs": songs} if songs else {}


def _oldest_version(variant: Variant) -> int:
    """The first that can hold such a deck, so that as many releases as possible open it."""
    has_long_word = any(len(word) > _LONGEST_WORD_IN_VERSION_1 for word in variant.words)
    return 2 if has_long_word or _version_2_fields(variant) else 1


def _json(value: object) -> bytes:
    """A file's name may hold bytes that are not UTF-8, which become JSON's own escapes."""
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")


def recognises(data: bytes) -> bool:
    """Whether it opens as a deck does, even a damaged one."""
    start = data[:_START_BYTES]
    return start.decode(json.detect_encoding(start), "replace").lstrip().startswith("{")


def load(path: FilePath, kind: type[_AnyDeck]) -> _AnyDeck:
    return decode(read_bytes(path, MAX_BYTES), os.fspath(path), kind)


def decode(data: bytes, source: str, kind: type[_AnyDeck]) -> _AnyDeck:
    fields = _parse(data, source)
    version = fields.get("version")
    if type(version) is int and version > NEWEST_VERSION:
        cause = tr(
            "the deck is version {version}, from a newer bingo: upgrade to open it", version=version
        )
        raise NewerError(cause, source)
    try:
        variant = _variant(fields)
        has_stray_balls = "balls" in fields and not variant.balls
        if has_stray_balls or fields["version"] < _oldest_version(variant):
            raise ValueError("its fields do not agree with each other")
        cells = _cells(variant, fields["cards"])
        deck = kind(variant, cells, fields["title"], fields["id"], _look(fields))
        if not re.fullmatch("[A-Z2-7]{6}", deck.id):
            raise ValueError('"id" is not an ID')
        if deck.checksum != fields.get("checksum" if fields["version"] >= 3 else "id"):
            raise ValueError(
                "its cards have changed since it was dealt, and no longer match its ID"
            )
    except (ValueError, UsageError) as error:
        raise _damaged(str(error), source) from None
    return deck


def _damaged(detail: str, source: str, line: int = 0) -> FormatError:
    return FormatError(tr("the deck is damaged: {detail}", detail=detail), source, line)


def _parse(data: bytes, source: str) -> dict[str, Any]:
    not_a_deck = FormatError(tr("this is not a deck file"), source)
    if not recognises(data):
        raise not_a_deck
    try:
        fields: dict[str, Any] = json.loads(data)
    except json.JSONDecodeError as error:
        cause = (
            "it is cut short" if error.pos >= len(error.doc.rstrip()) else "it is not valid JSON"
        )
        raise _damaged(cause, source, error.lineno) from None
    except UnicodeDecodeError:
        raise _damaged("it is not UTF-8 text", source) from None
    except (ValueError, RecursionError):
        raise not_a_deck from None
    if fields.get("format") != FORMAT:
        raise not_a_deck
    return fields


def _variant(fields: dict[str, Any]) -> Variant:
    fields = {"balls": 75, **fields}
    kinds = {"version": int, "id": str, "title": str, "letters": str, "size": int, "balls": int}
    for name, kind in {**kinds, "cards": list}.items():
        if type(fields.get(name)) is not kind:
            raise ValueError(f'"{name}" is missing or of the wrong type')
    if fields["version"] < 1:
        raise ValueError(f"there is no version {fields['version']}")
    if fields.get("words") is None:
        return ball_variant(fields["balls"], fields["size"]).lettered(fields["letters"])
    return _word_variant(fields).lettered(fields["letters"])


def _word_variant(fields: dict[str, Any]) -> Variant:
    size, words = fields["size"], fields["words"]
    clues, pictures = fields.get("clues", {}), fields.get("pictures", [])
    if not (type(words) is type(pictures) is list and {*map(type, words + pictures)} == {str}):
        raise ValueError('"words" or "pictures" is not a list of text')
    if not (type(clues) is dict and {*map(str, clues.values())} <= {*words}):
        raise ValueError('"clues" does not lead to "words"')
    if "songs" in fields:
        songs, folder = fields["songs"], fields.get("music_folder", "")
        if not (type(songs) is list and len(songs) == len(words) and type(folder) is str):
            raise ValueError('"songs" does not have one for each of "words"')
        return music_variant(size, dict(zip(words, map(_song, songs), strict=True)), folder)
    if not pictures:
        return word_variant(size, words, [(clue, str(answer)) for clue, answer in clues.items()])
    named = dict(zip(words, map(base64.b64decode, pictures), strict=True))
    return picture_variant(size, named, has_captions=fields.get("captions") is True)


def _song(fields: object) -> Song:
    match fields:
        case {
            "file": str(file),
            "title": str(title),
            "artist": str(artist),
            "seconds": int() | float() as seconds,
            "start": int() | float() | None as start,
        }:
            return Song(file, title, artist, seconds, start)
    raise ValueError("a song has a field that is missing or of the wrong type")


def _look(fields: dict[str, Any]) -> Look:
    """It is read in any version, so that a person can add a footer to an older deck."""

    def text(name: str) -> str:
        if not isinstance(value := fields.get(name, ""), str):
            raise ValueError(f'"{name}" is not text')
        return value

    return Look(
        colour=text("colour"),
        logo=base64.b64decode(text("logo")),
        free_text=text("free_text"),
        free_picture=base64.b64decode(text("free_picture")),
        footer=text("footer"),
        language=text("language"),
    )


def _cells(variant: Variant, cards: list[Any]) -> "array[int]":
    if not 1 <= len(cards) <= MAX_CARDS:
        raise ValueError(f"it has {len(cards):,} cards, not from 1 to {MAX_CARDS:,}")
    ids: dict[Cell, int] = {None: EMPTY} | {label: i for i, label in enumerate(variant.labels, 1)}
    cells, area = array("H"), variant.grid.area
    for number, card in enumerate(cards, 1):
        if type(card) is not list or len(card) != area:
            raise ValueError(f"card {number} does not have {area} cells")
        try:
            cells.extend(map(ids.__getitem__, card))
        except (KeyError, TypeError):
            raise ValueError(f"card {number} has a cell that is not in the deck") from None
    if fault := variant.find_fault(cells):
        raise ValueError(f"card {fault.card + 1}: {fault.cause}")
    return cells
