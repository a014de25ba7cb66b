"""Calls as people write them down: `B7`, `b-07` or `7`, or the words of a word deck."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

from bingo.errors import FormatError, UsageError
from bingo.formats.textfile import MIB, Line, find_separator, split_cells
from bingo.model.calls import Calls, RepeatError
from bingo.model.variant import Balls, Label, Variant, label_key
from bingo.text import fold, quoted

MAX_BYTES = MIB
_BALL_TEXT = re.compile(r"""(?:(?<![^\s,;|"])[^\W\d_] (?=[0-9]))?[^\s,;|"]+""")
_BALL = re.compile(r"(?:([^\W\d_])[- ]?)?([0-9]{1,9})")


class CallReader(ABC):
    def __init__(self, variant: Variant) -> None:
        self.variant = variant

    def read(self, lines: Iterable[Line], source: str) -> list[Label]:
        calls = Calls(self.variant)
        for line, text in lines:
            try:
                for label in self.labels_in(text):
                    calls.add([label])
            except RepeatError as error:
                cause = "call {}: {} repeats call {}".format(len(calls) + 1, *error.args)
                raise FormatError(cause, source, line) from None
            except (FormatError, UsageError) as error:
                raise FormatError(f"call {len(calls) + 1}: {error}", source, line) from None
        return calls.labels

    @abstractmethod
    def read_one(self, text: str) -> Label: ...

    @abstractmethod
    def labels_in(self, text: str) -> Iterator[Label]: ...


def reader_for(variant: Variant) -> CallReader:
    return _BallReader(variant) if isinstance(variant, Balls) else _WordReader(variant)


class _BallReader(CallReader):
    variant: Balls

    def labels_in(self, text: str) -> Iterator[int]:
        return map(self.read_one, _BALL_TEXT.findall(text.removeprefix("CallList:")))

    def read_one(self, text: str) -> int:
        variant, text = self.variant, text.strip()
        match = _BALL.fullmatch(fold(text))
        if match is None or int(match[2]) not in variant.labels:
            raise FormatError(f"{quoted(text)} is not a ball from 1 to {variant.balls}")
        letter, ball = match[1], int(match[2])
        # Cages say BINGO whatever the cards say.
        spellings = [s for s in (variant.letters, "LINUX", "BINGO") if len(s) == len(variant.pools)]
        if letter and letter not in {fold(s[variant.column_of(ball)]) for s in spellings}:
            truth = f"is {variant.call_name(ball)}" if variant.letters else "has no letter"
            raise FormatError(f"{quoted(text)} is impossible: {ball} {truth}")
        return ball


class _WordReader(CallReader):
    def __init__(self, variant: Variant) -> None:
        super().__init__(variant)
        self._words = {label_key(word): word for word in variant.words}
        self._loose_words = {_loose_key(word): word for word in variant.words}
        self._longest = max(len(re.split("[ ,-]+", word)) for word in variant.words)

    def _find(self, text: str) -> str | None:
        return self._words.get(label_key(text)) or self._loose_words.get(_loose_key(text))

    def read_one(self, text: str) -> str:
        word = self._find(text)
        if word is None:
            raise FormatError(f"{quoted(text)} is not one of the deck's words")
        return word

    def labels_in(self, text: str) -> Iterator[str]:
        """An entry may itself hold commas, and entries may have only spaces between them."""
        if word := self._find(text):
            yield word
            return
        cells = list(filter(None, split_cells(text, find_separator([(0, text)]) or ",")))
        for cell in self._joined(cells, ", "):
            phrases = [cell] if self._find(cell) else self._joined(cell.split(), " ")
            yield from map(self.read_one, phrases)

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
