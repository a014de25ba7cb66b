"""Feeds a game the entries heard in a transcript."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bingo.formats.transcripts.speech import Speech
from bingo.model.game import Game
from bingo.text import tidy_spaces
from bingo.words import tokens
from bingo.words.matcher import Matcher
from bingo.words.stems import Stem

_QUOTE_BEFORE = 45
_QUOTE_AFTER = 20


class Mark(NamedTuple):
    entries: list[str]  # more than one if they end on the same word
    line: int
    time: str
    quote: str


def listen(
    game: Game, entries: Iterable[str], speech: Iterable[Speech], stem: Stem | None = None
) -> Iterator[Mark]:
    """Makes a call for each first mention, and yields it as soon as it is made."""
    matcher = Matcher(entries, stem)
    earlier = ""
    for text, line, time, continues in speech:
        if mentions := matcher.hear(text, continues=continues):
            lead = f"{earlier[-2 * _QUOTE_BEFORE :]} " if continues else ""
            spans, passage = tokens.spans(text) or [(0, 0)], lead + text
            for token, heard in mentions:
                game.call_together(heard)
                end = spans[min(token, len(spans) - 1)][1]
                yield Mark(heard, line, _plain_time(time), _quote(passage, len(lead) + end))
        earlier = text


def _plain_time(time: str) -> str:
    """Gives "1:07" for "00:01:07.900"."""
    if not time:
        return ""
    *larger, minutes, seconds = map(int, re.split("[.,]", time)[0].split(":"))
    return f"{larger[0]}:{minutes:02}:{seconds:02}" if any(larger) else f"{minutes}:{seconds:02}"


def _quote(text: str, position: int) -> str:
    start, end = max(0, position - _QUOTE_BEFORE), position + _QUOTE_AFTER
    before, after = text[start:position], text[position:end]
    if start > 0:
        before = "..." + before.split(" ", 1)[-1]
    if end < len(text):
        after = after.rsplit(" ", 1)[0] + "..."
    return tidy_spaces(before + after)
