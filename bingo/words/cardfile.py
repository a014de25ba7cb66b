"""A word card's file: five rows of five cells, with * for a free one."""

import os

from bingo._core import SIDE
from bingo.card import Card
from bingo.errors import FormatError
from bingo.files import FilePath
from bingo.text import has_controls, quoted, tidy_spaces
from bingo.textfile import KIB, read_rows
from bingo.words.matcher import spoken_forms

FREE_CELL = "*"
MAX_BYTES = 64 * KIB


def read_word_card(path: FilePath, *, max_length: int, allow_phrases: bool) -> Card:
    source = os.fspath(path)
    rows = [(line, list(map(tidy_spaces, cells))) for line, cells in read_rows(path, MAX_BYTES)]
    for index, (line, words) in enumerate(rows):
        if len(words) != SIDE:
            raise FormatError(f"a row has {SIDE} words, not {len(words)}", source, line)
        if index == SIDE:
            raise FormatError(f"a card has {SIDE} rows, not {len(rows)}", source, line)
        for column, word in enumerate(words, 1):
            if fault := _fault(word, max_length, allow_phrases):
                raise FormatError(fault, source, line, column)
    if len(rows) < SIDE:
        line = rows[-1][0] + 1 if rows else 1
        raise FormatError(f"a card has {SIDE} rows, not {len(rows)}", source, line)
    return Card([None if word == FREE_CELL else word for word in words] for _, words in rows)


def _fault(word: str, max_length: int, allow_phrases: bool) -> str | None:
    if not word:
        return "the cell is empty"
    if len(word) > max_length:
        return f"{quoted(word)} is over {max_length} characters"
    if " " in word and not allow_phrases:
        return f"{quoted(word)} is more than one word"
    if word != FREE_CELL and (has_controls(word) or not spoken_forms(word)):
        return f"{quoted(word)} is not a word"
    return None
