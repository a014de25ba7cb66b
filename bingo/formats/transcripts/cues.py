"""Captions in timed cues: WebVTT, SRT, and their relatives from YouTube (SBV) and older Teams."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bingo.formats.textfile import Line
from bingo.formats.transcripts.export import Export, Source
from bingo.formats.transcripts.markup import CLOCK, without_tags
from bingo.formats.transcripts.speech import VOICE, Speech, Turns

_TIMING = re.compile(rf"({CLOCK})(?:\s*-->\s*{CLOCK}(?:\s++\w+:\S+)*+(.*)|,{CLOCK})")
# Older Teams files have times such as 0:0:3.120, and the speaker on the line below.
_UNPADDED = re.compile(r"[0-9]+:[0-9]:[0-9]+\.[0-9]+")
_CUE_NUMBER = re.compile(r"[0-9]+|[0-9a-f-]{36}(?:/[0-9-]+)?")
_HEADER = re.compile("WEBVTT")
_UNSPOKEN_BLOCK = re.compile(r"WEBVTT(?:\s.*)?|NOTE(?:\s.*)?|STYLE|REGION")


class _Caption(NamedTuple):
    line: int
    text: str
    cue: int  # the line of its cue's timing
    time: str


def _read(source: Source) -> Iterator[Speech]:
    turns = Turns(in_captions=True)
    for caption, starts_turn in _without_repeats(_captions(source.lines)):
        turns.time = caption.time
        yield from turns.labelled(caption.text, caption.line, starts_turn)


def _captions(lines: Iterable[Line]) -> Iterator[_Caption]:
    """The lines that may hold speech. Only one that could be a cue's name waits for the next."""
    held = None
    cue, time = 0, ""
    is_unspoken = has_name_lines = awaits_name = awaits_text = is_surely_name = False
    blanks = 1
    for number, line in lines:
        if not (text := line.strip()):
            # YouTube pads its cues with a line of one space, which does not end them.
            if not line or is_unspoken or number != cue + 1:
                blanks, is_unspoken = blanks + 1, False
            continue
        if text[0].isdigit() and (timing := _TIMING.fullmatch(text)):
            if held and blanks and not is_surely_name:
                yield held
            held, cue, time, is_unspoken = None, number, timing[1], False
            has_name_lines = awaits_name = has_name_lines or bool(_UNPADDED.fullmatch(time))
            awaits_text = not timing[2]
            if timing[2]:
                yield _Caption(number, timing[2], cue, time)
        elif awaits_name:
            awaits_name = False
            yield _Caption(number, text if "<v" in text else f"<v {text}>", cue, time)
        elif not is_unspoken:
            if held:
                yield held
            held, caption = None, _Caption(number, text, cue, time)
            starts_block = blanks > 0 and not awaits_text
            is_number = bool(_CUE_NUMBER.fullmatch(text)) and not (cue and number == cue + 1)
            if blanks and _UNSPOKEN_BLOCK.fullmatch(text) and (starts_block or text.isupper()):
                is_unspoken = True
            elif is_number or starts_block:
                # In a double-spaced file, only a wider gap sets a name apart from a second line.
                held, is_surely_name = caption, is_number or (blanks > 1 and " " not in text)
            else:
                yield caption
            awaits_text = False
        blanks = 0
    if held:
        yield held


def _without_repeats(captions: Iterable[_Caption]) -> Iterator[tuple[_Caption, bool]]:
    """Rolling captions open a cue with the last one's lines. Also says which lines start a turn."""
    shown: deque[str] = deque(maxlen=4)
    before: list[str] = []
    cue = 0
    for caption in captions:
        starts_cue = caption.cue != cue or not cue
        if starts_cue:
            cue, before = caption.cue, list(shown)
            shown.clear()
        text = without_tags(VOICE.sub(r"\1: ", caption.text))
        shown.append(text)
        if text in before:
            continue
        if before and text.startswith(f"{before[-1]} "):  # The same line, grown by some words.
            yield caption._replace(text=text[len(before[-1]) :]), False
        else:
            yield caption, starts_cue
        before = []


WEBVTT = Export("WebVTT captions", lambda top: any(map(_HEADER.match, top.filled[:3])), _read)
SRT = Export("SRT or similar captions", lambda top: any(map(_TIMING.fullmatch, top.filled)), _read)
