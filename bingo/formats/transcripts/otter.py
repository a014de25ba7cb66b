"""Otter's text: perhaps a title, keywords and speakers, then turns under "Name  0:03"."""

import re

from bingo.formats.transcripts import plain
from bingo.formats.transcripts.export import Export, Opening
from bingo.formats.transcripts.markup import CLOCK
from bingo.formats.transcripts.names import heading

_TITLE = re.compile(rf"SUMMARY KEYWORDS|SPEAKERS|.* [AP]M • {CLOCK}")


def _first_turn(opening: Opening) -> int:
    return opening.find(lambda text: re.fullmatch(CLOCK, text) or heading(text)) or 0


def _opens(opening: Opening) -> bool:
    title = opening.filled[: _first_turn(opening)]
    return any(map(_TITLE.fullmatch, title)) or plain.first_gap(opening) == "  "


OTTER = Export(
    "an Otter transcript",
    _opens,
    plain.read_headed,
    lambda opening: opening.lines_before(_first_turn(opening)),
)
