"""Calls as people write them down: `B7`, `b-07` or `7`, or the words of a word deck."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bingo.card import BALLS, LETTERS, Label, call_name, column_of, label_key
from bingo.errors import FormatError
from bingo.text import fold, quoted
from bingo.textfile import MIB, Line, find_separator, split_cells

MAX_BYTES = MIB
_BALL_TEXT = re.compile(r"""(?:(?<![^\s,;|"])[^\W\d_] (?=[0-9]))?[^\s,;|"]+""")
_BALL = re.compile(r"(?:([^\W\d_])[- ]?)?([0-9]{1,9})")


class CallReader:
    """Reads calls for one deck. `words` is empty for a number deck."""

    def __init__(self, letters: str, words: Sequence[str]) -> None:
        self._letters = letters
        self._words = {label_key(word): word for word in words}
        self._loose_words = {_loose_key(word): word for word in words}
        self._longest = max((len(re.split("[ ,-]+", word)) for word in words), default=0)

    def read(self, lines: Iterable[Line], source: str) -> list[Label]:
        places: dict[Label, int] = {}
        for line, text in lines:
            try:
                for label in self._words_in(text) if self._words else self._balls_in(text):
                    if label in places:
                        name = quoted(call_name(label, self._letters))
                        raise FormatError(f"{name} repeats call {places[label]}")
                    places[label] = len(places) + 1
            except FormatError as error:
                raise FormatError(f"call {len(places) + 1}: {error.cause}", source, line) from None
        return list(places)

    def read_one(self, text: str) -> Label:
        return self._word(text) if self._words else self._ball(text.strip())

    def _balls_in(self, text: str) -> Iterator[int]:
        return map(self._ball, _BALL_TEXT.findall(text.removeprefix("CallList:")))

    def _ball(self, text: str) -> int:
        match = _BALL.fullmatch(fold(text))
        if match is None or int(match[2]) not in BALLS:
            raise FormatError(f"{quoted(text)} is not a ball from 1 to {len(BALLS)}")
        letter, ball = match[1], int(match[2])
        # Cages say BINGO whatever the cards say.
        spellings = (self._letters, LETTERS, "BINGO")
        if letter and letter not in {fold(letters[column_of(ball)]) for letters in spellings}:
            name = call_name(ball, self._letters)
            raise FormatError(f"{quoted(text)} is impossible: {ball} is {name}")
        return ball

    def _find(self, text: str) -> str | None:
        return self._words.get(label_key(text)) or self._loose_words.get(_loose_key(text))

    def _word(self, text: str) -> str:
        word = self._find(text)
        if word is None:
            raise FormatError(f"{quoted(text)} is not one of the deck's words")
        return word

    def _words_in(self, text: str) -> Iterator[str]:
        """An entry may itself hold commas, and entries may have only spaces between them."""
        if word := self._find(text):
            yield word
            return
        cells = list(filter(None, split_cells(text, find_separator([(0, text)]) or ",")))
        for cell in self._joined(cells, ", "):
            phrases = [cell] if self._find(cell) else self._joined(cell.split(), " ")
            yield from map(self._word, phrases)

    def _joined(self, parts: list[str], glue: str) -> Iterator[str]:
        """`parts`, with each run of them that is an entry made one."""
        start = 0
        while start < len(parts):
            lengths = range(1, min(self._longest, len(parts) - start) + 1)
            runs = {length: glue.join(parts[start : start + length]) for length in lengths}
            found = [length for length in lengths if self._find(runs[length])] or [1]
            if len(found) > 1:
                choices = " or ".join(quoted(runs[length]) for length in found)
                cure = "commas" if glue == " " else "new lines"
                raise FormatError(f"it could be {choices}: put {cure} between the calls")
            yield runs[found[0]]
            start += found[0]


def _loose_key(text: str) -> Label:
    return label_key(fold(text).replace("-", " "))
