"""The deck file: versioned JSON that holds every card literally. See docs/formats.md."""

import base64
import hashlib
import json
import os
import sys
from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

from bingo.card import BALLS, Cell, column_of, label_key
from bingo.errors import FormatError, UsageError
from bingo.files import FilePath, reading, write_whole
from bingo.grid import SIDE, SIZES
from bingo.table import FREE, CardTable
from bingo.text import has_controls, quoted
from bingo.textfile import MIB, read_bytes

FORMAT = "bingo-deck"
VERSION = 1
MAX_BYTES = 128 * MIB
MAX_CARDS = 100_000
MAX_WORDS = 10_000
MAX_WORD_LENGTH = 60
MAX_TITLE_LENGTH = 80

_START_BYTES = 256


class Contents(NamedTuple):
    table: CardTable
    id: str
    letters: str
    title: str


def deck_id(table: CardTable) -> str:
    cells = array("H", table.cells)
    if sys.byteorder == "big":
        cells.byteswap()
    heading = "".join(f"{line}\n" for line in (table.size, *table.labels))
    digest = hashlib.sha256(heading.encode() + cells.tobytes()).digest()
    return base64.b32encode(digest)[:6].decode()


def find_fault(size: int, words: Sequence[str] | None, letters: str, title: str) -> str | None:
    """Why no deck can have these settings, if that is so."""
    if size not in SIZES:
        return f"a card has 3, 4 or 5 rows, not {size}"
    if words is None and size != SIDE:
        return f"a number card is {SIDE} by {SIDE}: other sizes are for words"
    if (letters or words is None) and not (len(letters) == size and letters.isalpha()):
        return f"the columns need {size} letters, not {quoted(letters)}"
    if len(title) > MAX_TITLE_LENGTH or has_controls(title):
        return f"a title is up to {MAX_TITLE_LENGTH} printable characters"
    if len(words or ()) > MAX_WORDS:
        return f"a deck has at most {MAX_WORDS:,} entries"
    keys = set()
    for word in words or ():
        if fault := find_word_fault(word):
            return fault
        if label_key(word) in keys:
            return f"{quoted(word)} is in the list twice"
        keys.add(label_key(word))
    return None


def find_word_fault(word: str) -> str | None:
    if len(word) > MAX_WORD_LENGTH:
        return f"{quoted(word)} is over {MAX_WORD_LENGTH} characters"
    if has_controls(word):
        return f"{quoted(word)} has a control character"
    return None if label_key(word) else "an entry is blank"


def write(path: FilePath, contents: Contents, *, overwrite: bool) -> None:
    write_whole(path, encode(contents), overwrite=overwrite)


def encode(contents: Contents) -> bytes:
    """One card to a line, so that a person can find theirs."""
    table = contents.table
    heading = {
        "format": FORMAT,
        "version": VERSION,
        "id": contents.id,
        "title": contents.title,
        "letters": contents.letters,
        "size": table.size,
        "words": None if table.has_balls else table.labels,
    }
    texts = [_json(cell) for cell in (None, *table.labels)]
    rows = (b",".join([texts[i] for i in table.ids(index)]) for index in range(len(table)))
    fields = b"".join(b"%s: %s,\n" % (_json(key), _json(value)) for key, value in heading.items())
    data = b'{\n%s"cards": [\n[%s]\n]\n}\n' % (fields, b"],\n[".join(rows))
    if len(data) > MAX_BYTES:
        raise UsageError(f"the deck would be over {MAX_BYTES // MIB} MiB: deal fewer cards")
    return data


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()


def could_be_deck(path: FilePath) -> bool:
    with reading(path) as file:
        return _opens_an_object(file.read(_START_BYTES))


def _opens_an_object(start: bytes) -> bool:
    return start.decode(json.detect_encoding(start), "replace").lstrip().startswith("{")


def read(path: FilePath) -> Contents:
    return decode(read_bytes(path, MAX_BYTES), os.fspath(path))


def decode(data: bytes, source: str) -> Contents:
    fields = _parse(data, source)
    version = fields.get("version")
    if type(version) is int and version > VERSION:
        cause = f"the deck is version {version}, from a newer bingo: upgrade to open it"
        raise FormatError(cause, source)
    try:
        return _contents(fields)
    except ValueError as error:
        raise FormatError(f"the deck is damaged: {error}", source) from None


def _parse(data: bytes, source: str) -> dict[str, Any]:
    not_a_deck = FormatError("this is not a deck: make one with bingo deal", source)
    if not _opens_an_object(data[:_START_BYTES]):
        raise not_a_deck
    try:
        fields: dict[str, Any] = json.loads(data)
    except json.JSONDecodeError as error:
        cause = (
            "it is cut short" if error.pos >= len(error.doc.rstrip()) else "it is not valid JSON"
        )
        raise FormatError(f"the deck is damaged: {cause}", source, error.lineno) from None
    except UnicodeDecodeError:
        raise FormatError("the deck is damaged: it is not UTF-8 text", source) from None
    except (ValueError, RecursionError):
        raise not_a_deck from None
    if fields.get("format") != FORMAT:
        raise not_a_deck
    return fields


def _contents(fields: dict[str, Any]) -> Contents:
    kinds = {"version": int, "id": str, "title": str, "letters": str, "size": int, "cards": list}
    for name, kind in kinds.items():
        if type(fields.get(name)) is not kind:
            raise ValueError(f'"{name}" is missing or of the wrong type')
    if fields["version"] != VERSION:
        raise ValueError(f"there is no version {fields['version']}")
    size, words, cards = fields["size"], fields.get("words"), fields["cards"]
    if words is not None and not (type(words) is list and {*map(type, words)} == {str}):
        raise ValueError('"words" is not a list of text')
    if fault := find_fault(size, words, fields["letters"], fields["title"]):
        raise ValueError(fault)
    if not 1 <= len(cards) <= MAX_CARDS:
        raise ValueError(f"it has {len(cards):,} cards, not from 1 to {MAX_CARDS:,}")
    table = _table(size, BALLS if words is None else tuple(words), cards)
    if deck_id(table) != fields["id"]:
        raise ValueError("its cards have changed since it was dealt, and no longer match its ID")
    return Contents(table, fields["id"], fields["letters"], fields["title"])


def _table(size: int, labels: Sequence[Any], cards: list[Any]) -> CardTable:
    ids: dict[Cell, int] = {None: FREE} | {label: i for i, label in enumerate(labels, 1)}
    table = CardTable(size, labels, array("H"))
    for number, card in enumerate(cards, 1):
        try:
            if type(card) is not list or not len(card) == len(set(card)) == size**2:
                raise ValueError(f"card {number} does not have {size**2} different cells")
            table.cells.extend(map(ids.__getitem__, card))
        except (KeyError, TypeError):
            raise ValueError(f"card {number} has a cell that is not in the deck") from None
    if table.has_balls:
        for cell in range(size**2):
            balls = table.cells[cell :: size**2]
            for ball in set(balls) - {FREE}:
                if column_of(ball) != cell % size:
                    raise ValueError(f"card {balls.index(ball) + 1} has {ball} in the wrong column")
    return table
