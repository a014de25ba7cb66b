"""JSON with a list of segments, as Whisper and its relatives save it, or a segment to a line."""

import json
import re
from collections.abc import Iterator

from bingo.formats.files import MIB, size_refusal
from bingo.formats.transcripts.export import Export, Source
from bingo.formats.transcripts.markup import CLOCK
from bingo.formats.transcripts.speech import Speech, Turns, clock

MAX_BYTES = 32 * MIB

_START = re.compile(r'(?:\[\s*)?\{\s*"[^"]*"\s*:|[\[{\s]+$')
_LISTS = ("segments", "transcription", "chunks", "utterances", "transcript")


def _read(source: Source) -> Iterator[Speech]:
    turns = Turns()
    for number, document in _documents(source):
        lists = map(document.get, _LISTS) if isinstance(document, dict) else [document]
        for segment in next((found for found in lists if isinstance(found, list)), [document]):
            if not isinstance(segment, dict) or not isinstance(segment.get("text"), str):
                raise source.misfit('this JSON has no segments with "text"', number)
            if "speaker" in segment:
                turns.change_to(str(segment["speaker"]))
            turns.time = _time(segment)
            text = segment["text"].encode(errors="replace").decode()  # It may hold half a pair.
            yield from turns.said(" ".join(text.split()), number)


def _documents(source: Source) -> Iterator[tuple[int, object]]:
    """Each line, if it is whole by itself, or else all that are left."""
    for first, line in source.lines:
        if not line.strip():
            continue
        try:
            yield first, json.loads(line)
        except (ValueError, RecursionError):
            yield first, _parse_rest(source, first, line)


def _parse_rest(source: Source, first: int, line: str) -> object:
    data = bytearray(line.encode())
    for _, more in source.lines:
        data += f"\n{more}".encode()
        if len(data) > MAX_BYTES:
            raise size_refusal(source.text.source, MAX_BYTES)
    try:
        return json.loads(data.decode())
    except (ValueError, RecursionError) as error:
        number = first + getattr(error, "lineno", 1) - 1
        raise source.misfit("this is not valid JSON", number) from None


def _time(segment: dict[str, object]) -> str:
    match segment:
        case {"start": int(seconds) | float(seconds)} | {"timestamp": [float(seconds), _]}:
            return clock(seconds)
        case {"timestamps": {"from": str(time)}} | {"start": str(time)}:
            return time if re.fullmatch(CLOCK, time) else ""
    return ""


JSON = Export("JSON segments", lambda top: bool(_START.match("".join(top.filled[:3]))), _read)
