"""The speech in a transcript. Each export has its own reader, chosen once from the opening."""

import io
import itertools
from collections.abc import Iterator

from bingo.formats import archive
from bingo.formats.files import KIB, MIB
from bingo.formats.textfile import Opener, Text
from bingo.formats.transcripts import (
    cues,
    meet,
    otter,
    plain,
    segments,
    table,
    teams,
    word,
    youtube,
    zoom,
)
from bingo.formats.transcripts.export import AS_PLAIN_TEXT, Opening, Source
from bingo.formats.transcripts.speech import Speech

MAX_BYTES = 16 * 1024 * MIB
# In the order in which they are tried.
EXPORTS = {
    "vtt": cues.WEBVTT,
    "json": segments.JSON,
    "srt": cues.SRT,
    "teams": teams.TEAMS,
    "zoom": zoom.CAPTIONS,
    "zoom-chat": zoom.CHAT,
    "meet": meet.MEET,
    "otter": otter.OTTER,
    "youtube": youtube.PANEL,
    "table": table.TABLE,
    "text": plain.TEXT,
}

_OPENING_OF_A_FILE = 64 * KIB
_OPENING_LINES_OF_A_PIPE = 30


class Transcript:
    """`source` names it in messages. `format` is a key of EXPORTS, found while it is heard."""

    def __init__(self, source: str, opener: Opener | None = None, format: str | None = None):
        self.source = source
        self.format = format or "text"
        self._opener = opener
        self._is_named = format is not None
        self._is_word = False
        self._opening: list[str] = []
        self._heard = 0  # lines of the opening

    @property
    def description(self) -> str:
        export = EXPORTS[self.format].description
        return f"{export} in a Word document" if self._is_word else export

    def speech(self, stream: io.BufferedReader) -> Iterator[Speech]:
        """Can be called once. Raises ImportError for a Word document without python-docx."""
        if not (first_bytes := stream.peek(len(archive.SIGNATURE))):
            return
        self._is_word = first_bytes.startswith(archive.SIGNATURE)
        if self._is_word:
            text = Text.of(word.read_text(stream, self.source), self.source, self._opener)
        else:
            text = Text(stream, self.source, MAX_BYTES, self._opener)
        blocks = ([line.replace("\xa0", " ") for line in block] for block in text.line_blocks())
        may_be_live = not (self._is_word or stream.seekable())
        yield from plain.read(enumerate(self._until_recognised(blocks, may_be_live), 1))
        export, opening = EXPORTS[self.format], Opening(self._opening)
        title = 0 if self._is_named and export is plain.TEXT else export.title_length(opening)
        if title >= (first := self._heard + 1):
            which = f"lines {first} to {title}" if title > first else f"line {title}"
            text.note(f"left out {which}, before the speech begins", AS_PLAIN_TEXT)
        rest = itertools.chain(self._opening[title:], itertools.chain.from_iterable(blocks))
        speech = export.read(Source(enumerate(rest, title + 1), opening, text))
        yield from itertools.dropwhile(lambda piece: piece.line <= self._heard, speech)

    def _until_recognised(self, blocks: Iterator[list[str]], may_be_live: bool) -> Iterator[str]:
        """Reads the opening. A pipe may be live, so this yields the lines that come from one
        before its export shows, and all of them if none does.
        """
        size = 0
        for block in blocks:
            self._opening += block
            size += sum(map(len, block)) + len(block)
            is_cue_number = "".join(self._opening).strip().isdigit()
            if size < _OPENING_OF_A_FILE and (is_cue_number or not may_be_live):
                continue
            if self._recognise() or not may_be_live:
                return
            yield from self._opening[self._heard :]
            self._heard = len(self._opening)
            if self._heard >= _OPENING_LINES_OF_A_PIPE:
                yield from itertools.chain.from_iterable(blocks)
        self._recognise()

    def _recognise(self) -> bool:
        if self._is_named:
            return True
        opening = Opening(self._opening)
        self.format = next(key for key, export in EXPORTS.items() if export.opens(opening))
        return self.format != "text" or plain.title_length(opening) > self._heard
