"""Taking the frame off a transcript: WebVTT and SRT headers, cue numbers, timings and notes."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

CLOCK = r"[0-9]{1,3}(?::[0-9]{1,2}){1,2}(?:[.,][0-9]{1,3})?"
_TIMING = re.compile(rf"({CLOCK})(?:\s*-->\s*{CLOCK}.*|,{CLOCK})")
# Older Teams files have times such as 0:0:3.120, and the speaker on the line below.
_UNPADDED = re.compile(r"[0-9]+:[0-9]:[0-9]+\.[0-9]+")
_CUE_ID = re.compile(r"[0-9]+|[0-9a-f-]{36}(?:/[0-9-]+)?")
_UNSPOKEN_BLOCK = re.compile(r"WEBVTT(?:\s.*)?|NOTE(?:\s.*)?|STYLE|REGION")


class Caption(NamedTuple):
    line: int
    text: str
    cue: int  # the line of its cue's timing; 0 in plain text
    time: str


def captions(lines: Iterable[str]) -> Iterator[Caption]:
    """The lines that may hold speech. Only one that could be a cue's name waits for the next."""
    held = None
    cue, time = 0, ""
    has_cues = is_unspoken = has_name_lines = awaits_name = False
    is_first = starts_block = True
    for number, line in enumerate(lines, 1):
        text = line.strip()
        if not text:
            # YouTube pads its cues with a line of one space, which does not end them.
            if not line or is_unspoken or number != cue + 1:
                starts_block, is_unspoken = True, False
            continue
        has_cues = has_cues or (is_first and text.startswith("WEBVTT"))
        if text[0].isdigit() and (timing := _TIMING.fullmatch(text)):
            held, cue, time = None, number, timing[1]
            has_cues, is_unspoken = True, False
            has_name_lines = awaits_name = has_name_lines or bool(_UNPADDED.fullmatch(time))
        elif awaits_name:
            awaits_name = False
            yield Caption(number, text if "<v" in text else f"<v {text}>", cue, time)
        elif not is_unspoken:
            if held:
                yield held
                held = None
            if has_cues and starts_block and _UNSPOKEN_BLOCK.fullmatch(text):
                is_unspoken = True
            elif (has_cues and starts_block) or (
                (has_cues or is_first) and _CUE_ID.fullmatch(text)
            ):
                held = Caption(number, text, cue, time)
            else:
                yield Caption(number, text, cue, time)
        is_first = starts_block = False
    if held:
        yield held
