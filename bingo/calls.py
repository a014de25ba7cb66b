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
        self._longest = max((len(word.split()) for word in words), default=0)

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

    def _word(self, text: str) -> str:
        if label_key(text) not in self._words:
            raise FormatError(f"{quoted(text)} is not one of the deck's words")
        return self._words[label_key(text)]

    def _words_in(self, text: str) -> Iterator[str]:
        is_whole = label_key(text) in self._words
        for cell in [text] if is_whole else split_cells(text, find_separator([(0, text)]) or ","):
            if label_key(cell) in self._words:
                yield self._word(cell)
            else:
                yield from self._run_of_words(cell.split())

    def _run_of_words(self, parts: list[str]) -> Iterator[str]:
        """Entries with only spaces between them, if they can be told apart."""
        start = 0
        while start < len(parts):
            ends = range(start + 1, min(start + self._longest, len(parts)) + 1)
            runs = [" ".join(parts[start:end]) for end in ends]
            found = [run for run in runs if label_key(run) in self._words]
            if len(found) > 1:
                raise FormatError(
                    f"it could be {quoted(found[0])} or {quoted(found[-1])}:"
                    " put commas between the calls"
                )
            yield self._word(found[0] if found else " ".join(parts[start:]))
            start += len(found[0].split())
