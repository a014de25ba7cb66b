"""Plain text or Markdown, where a line may have a time and a speaker in front of it or above it."""

import itertools
import re
from collections.abc import Iterable, Iterator

from bingo.formats.textfile import Line
from bingo.formats.transcripts.export import Export, Opening, Source
from bingo.formats.transcripts.markup import CLOCK, is_notice, tells_length, without_markdown
from bingo.formats.transcripts.names import LABEL, heading, is_labelled, is_name
from bingo.formats.transcripts.speech import Speech, Turns

_DATE = r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4},? "
_STAMP = re.compile(
    rf"[\[(@]?(?:{_DATE})?({CLOCK})(?:\s(?i:[AP]M))?(?: --> {CLOCK})?[\])]?(?:\s+(?:- )?|$)"
)
_NUMBERED_SPEAKER = re.compile("Speaker [0-9]+")
_LINES_ABOVE_A_TURN = 6


def read(
    lines: Iterable[Line], *, has_headings: bool = False, has_timed_names: bool = False
) -> Iterator[Speech]:
    """With `has_headings`, names stand above their turns, so "Synergy: at last" there is speech."""
    turns = Turns()
    is_under_heading = False
    for number, line in lines:
        if not (text := without_markdown(line.strip())):
            continue
        if stamp := _STAMP.match(text):
            turns.time, text = stamp[1], text[stamp.end() :]
            if _NUMBERED_SPEAKER.fullmatch(text) or (has_timed_names and is_name(text, False)):
                turns.change_to(text)
                continue
        elif found := heading(text, has_headings):
            turns.change_to(found.name)
            turns.time, is_under_heading = found.time, has_headings
            continue
        yield from turns.said(text, number) if is_under_heading else turns.labelled(text, number)


def read_headed(source: Source) -> Iterator[Speech]:
    return read(source.lines, has_headings=True)


def first_gap(opening: Opening) -> str | None:
    """Between name and time, in a heading near the top that has no "Name:" label below it."""
    index = opening.find(lambda text: heading(text, is_expected=False))
    if index is None or index > _LINES_ABOVE_A_TURN:
        return None
    below = opening.filled[index + 1 : index + 2]
    found = heading(opening.filled[index])
    return found.gap if found and below and not is_labelled(below[0]) else None


def _has_timed_names(opening: Opening) -> bool:
    """Every time has only a name after it, as in "0:05 - Ada Byron", and the speech below."""
    stamps = [_STAMP.match(text) for text in opening.filled]
    turns = [(stamp, below) for stamp, below in itertools.pairwise(stamps) if stamp]
    return len(turns) > 1 and all(
        not below and is_name(stamp.string[stamp.end() :], False) for stamp, below in turns
    )


def title_length(opening: Opening) -> int:
    """What precedes the first turn is not speech, unless it has a time of its own."""
    first = _first_turn(opening)
    above = enumerate(opening.filled[:first])
    timed = (i for i, text in above if _STAMP.match(text) and not re.match(_DATE, text))
    return opening.lines_before(next(timed, first))


def _first_turn(opening: Opening) -> int:
    """Two names with times show that there are turns. Without times, it takes a dialogue."""
    lines = opening.filled[: opening.find(is_notice) or None]
    headed = [index for index, text in enumerate(lines) if heading(text, is_expected=False)]
    if len(headed) > 1 and not all(is_labelled("".join(lines[i + 1 : i + 2])) for i in headed):
        return headed[0]
    if _has_timed_names(opening):
        return opening.find(_STAMP.match) or 0
    spoken = [_STAMP.sub("", text, 1) if _STAMP.match(text) else text for text in lines]
    ends = (i for i, t in enumerate(spoken) if i and tells_length(t) and is_labelled(spoken[i - 1]))
    end = next(ends, len(lines))
    names = {i: LABEL.split(text, 1)[1] for i, text in enumerate(spoken[:end]) if is_labelled(text)}
    first, speakers = min(names, default=0), len(set(names.values()))
    is_dialogue = speakers > 1 and (len(names) > speakers or len(names) == end - first)
    is_talk_with_questions = len("".join(lines[:first])) > len("".join(lines[first:end]))
    return first if is_dialogue and not is_talk_with_questions else 0


def _read_text(source: Source) -> Iterator[Speech]:
    return read(source.lines, has_timed_names=_has_timed_names(source.opening))


TEXT = Export("plain text", lambda _: True, _read_text, title_length)
