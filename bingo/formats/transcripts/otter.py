"""Otter's text: perhaps a title, keywords and speakers, then turns under "Name  0:03"."""

import re

from bingo.formats.transcripts import plain
from bingo.formats.transcripts.export import Export, Opening
from bingo.formats.transcripts.markup import CLOCK
from bingo.formats.transcripts.names import heading

_TITLE = re.compile(rf"SUMMARY KEYWORDS|SPEAKERS|.* [AP]M • {CLOCK}")


def _title_length(opening: Opening) -> int:
    return opening.title_length(
        _TITLE, lambda text: re.fullmatch(CLOCK, text) or ("•" not in text and heading(text))
    )


def _opens(opening: Opening) -> bool:
    first = plain.first_heading(opening)
    return bool(_title_length(opening) or (first and first.gap == "  "))


OTTER = Export(
    "an Otter transcript",
    _opens,
    lambda source: plain.read(source.lines, has_headings=True),
    _title_length,
)
