"""Zoom's saved captions, with turns under "[Name] 10:02:33", and its saved chat."""

import re
from collections.abc import Iterator

from bingo.formats.transcripts import plain
from bingo.formats.transcripts.export import Export, Opening, Source
from bingo.formats.transcripts.speech import Speech, Turns

_TIME = r"(?:[0-9]{4}-[0-9]{2}-[0-9]{2} )?([0-9]{1,2}:[0-9]{2}:[0-9]{2})(?: [AP]M)?"
# Saved on a computer it says "From A to B:", and in the cloud only "A:", between tabs.
_MESSAGE = re.compile(
    rf"{_TIME}(?:\s++(?:From|Von|De|Da|Van) ([^:]{{1,200}}):|\t([^:\t]{{1,200}}):(?:\t|$))"
)
_ADDRESSED = re.compile(r"(?i).*(?: (?:to|an|à|a|para|aan) .*| )")
_QUOTATION = re.compile(r'(?:Replying to|Reacted to|Removed an? .{1,20} (?:reaction )?from) ["“].*')


def _opens_chat(opening: Opening) -> bool:
    messages = filter(None, map(_MESSAGE.match, opening.filled[:5]))
    return any(message[3] or _ADDRESSED.fullmatch(message[2]) for message in messages)


def _read_chat(source: Source) -> Iterator[Speech]:
    turns = Turns()
    for number, line in source.lines:
        text = line.strip()
        if message := _MESSAGE.match(text):
            turns.change_to(message[2] or message[3])
            turns.time, text = message[1], text[message.end() :].strip()
        if not _QUOTATION.fullmatch(text):
            yield from turns.said(text, number)


CAPTIONS = Export(
    "a Zoom transcript",
    lambda top: plain.first_gap(top) == "",
    plain.read_headed,
    plain.title_length,
)
CHAT = Export("a Zoom chat", _opens_chat, _read_chat)
