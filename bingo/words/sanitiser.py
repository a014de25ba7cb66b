"""Replaces bad words with good ones."""

import os
import re
from collections.abc import Mapping

from bingo.errors import FormatError
from bingo.formats.files import FilePath
from bingo.formats.textfile import MIB, read_rows
from bingo.text import fold, has_controls, quoted
from bingo.words import tokens

DEFAULT_REPLACEMENTS = {
    "shit": "poop",
    "crap": "poopie",
    "damn": "hoot",
    "dammit": "darn it",
    "bitch": "mean person",
}
MAX_BYTES = MIB
MAX_LENGTH = 100

_FIRST_LETTER = re.compile(r"\w")


def read_replacements(path: FilePath) -> dict[str, str]:
    source = os.fspath(path)
    replacements: dict[str, str] = {}
    for index, (line, cells) in enumerate(read_rows(path, MAX_BYTES)):
        if len(cells) != 2 or not tokens.split(cells[0]):
            raise FormatError("expected two columns: bad,good", source, line)
        if any(len(cell) > MAX_LENGTH or has_controls(cell) for cell in cells):
            raise FormatError(f"a cell is up to {MAX_LENGTH} printable characters", source, line)
        bad, good = fold(cells[0]), _without_case_of(*cells)
        if index == 0 and tokens.split(bad)[0] == "bad" and fold(good).startswith("good"):
            continue
        if replacements.setdefault(bad, good) != good:
            raise FormatError(f"{quoted(bad)} already has another replacement", source, line)
    return replacements


class Sanitiser:
    def __init__(self, replacements: Mapping[str, str]) -> None:
        self._good = {tuple(tokens.split(bad)): good for bad, good in replacements.items()}
        self._lengths = sorted({len(bad) for bad in self._good}, reverse=True)

    def clean(self, text: str) -> str:
        """One pass, so a replacement is never itself replaced. The longest match wins."""
        spans = tokens.spans(text)
        words = tuple(fold(text[start:end]) for start, end in spans)
        pieces, copied = [], 0
        for index, (start, _) in enumerate(spans):
            runs = (words[index : index + length] for length in self._lengths)
            bad = next((run for run in runs if run in self._good), None)
            if bad and start >= copied:
                end = spans[index + len(bad) - 1][1]
                pieces += [text[copied:start], _in_case_of(text[start:end], self._good[bad])]
                copied = end
        return "".join(pieces) + text[copied:]


def _in_case_of(bad: str, good: str) -> str:
    if bad.isupper() and len(bad) > 1:
        return good.upper()
    return _FIRST_LETTER.sub(lambda first: first[0].title(), good, 1) if bad[0].isupper() else good


def _without_case_of(bad: str, good: str) -> str:
    """A table typed in capitals must not make every replacement shout."""
    if bad.isupper() and good.isupper():
        return good.lower()
    is_sentence_case = good[1:].islower() and not re.match(r"I\b", good)
    return good.lower() if bad[0].isupper() and is_sentence_case else good
