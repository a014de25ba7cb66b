"""What each export's reader is given, and what it offers."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bingo.errors import FormatError, Remedy
from bingo.formats.textfile import Line, Text
from bingo.formats.transcripts.markup import without_markdown
from bingo.formats.transcripts.speech import Speech

AS_PLAIN_TEXT = Remedy("Hear it as plain text", "format", "text")

_TELLING_LENGTH = 300


class Opening:
    """A transcript's first lines. `filled` has the start of each that is not blank, unadorned."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = lines
        starts = (without_markdown(line.strip()[:_TELLING_LENGTH]) for line in lines)
        numbered = [(number, text) for number, text in enumerate(starts, 1) if text]
        self.filled = [text for _, text in numbered]
        self._numbers = [number for number, _ in numbered]

    def find(self, test: Callable[[str], object]) -> int | None:
        """The index in `filled` of the first line that passes."""
        return next((index for index, text in enumerate(self.filled) if test(text)), None)

    def lines_before(self, index: int | None) -> int:
        """How many lines it takes to hold everything above `filled[index]`."""
        return self._numbers[index - 1] if index else 0


class Source(NamedTuple):
    lines: Iterator[Line]  # all that follow the title, as they arrive
    opening: Opening
    text: Text  # for notes, and its name

    def misfit(self, cause: str, line: int = 0) -> FormatError:
        return FormatError(cause, self.text.source, line, remedies=[AS_PLAIN_TEXT])


class Export(NamedTuple):
    description: str
    opens: Callable[[Opening], bool]
    read: Callable[[Source], Iterator[Speech]]
    title_length: Callable[[Opening], int] = lambda _: 0
