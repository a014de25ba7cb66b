"""Google Meet's document as text or Markdown: a title, then times and "Name: words" lines."""

import itertools
import re
from collections.abc import Iterator

from bingo.formats.transcripts.export import Export, Opening, Source
from bingo.formats.transcripts.markup import is_notice, without_markdown
from bingo.formats.transcripts.names import LABEL, could_be_name, is_labelled
from bingo.formats.transcripts.speech import Speech, Turns

_TIME = re.compile("[0-9]{2}:[0-9]{2}:[0-9]{2}")
_TITLE = re.compile(r".* [-–] Transcript")
_BOLD_LABEL = re.compile(r"\*\*([^*]{1,100}):\*\*")


def _title_length(opening: Opening) -> int:
    """Gemini's notes may stand above the title, and the attendees below it."""
    lines = opening.filled
    for index, (text, below) in enumerate(itertools.pairwise(lines)):
        if _TITLE.fullmatch(text) and _TIME.fullmatch(below):
            return opening.lines_before(index + 1)
        if text == "Attendees" and "Transcript" in lines[index + 1 : index + 3]:
            return opening.lines_before(lines.index("Transcript", index) + 1)
    notice = opening.find(lambda text: is_notice(text) and "editable" in text)
    is_above_the_speech = notice is not None and notice < min(10, len(lines) - 1)
    if is_above_the_speech and not any(map(is_labelled, lines[:notice])):
        return opening.lines_before(notice)
    return 0


def _opens(opening: Opening) -> bool:
    top = list(itertools.islice(filter(str.strip, opening.lines), 2))
    is_untitled = len(top) == 2 and _TIME.fullmatch(without_markdown(top[0].strip()))
    return bool(_title_length(opening) or (is_untitled and _BOLD_LABEL.match(top[1])))


def _read(source: Source) -> Iterator[Speech]:
    turns = Turns()
    for number, line in source.lines:
        text = without_markdown(line.strip())
        if _TIME.fullmatch(text):
            turns.time = text
        elif bold := _BOLD_LABEL.match(line):
            turns.change_to(bold[1])
            yield from turns.said(without_markdown(line[bold.end() :]), number)
        elif (label := LABEL.match(text)) and could_be_name(label[1]):
            turns.change_to(label[1])
            yield from turns.said(text[label.end() :], number)
        else:
            yield from turns.said(text, number)


MEET = Export("a Google Meet transcript", _opens, _read, _title_length)
