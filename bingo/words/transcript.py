"""The speech in a transcript, without speakers' names, timestamps, tags or repeated captions."""

import functools
import html
import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bingo.formats.files import MIB
from bingo.words.captions import CLOCK, Caption, captions

MAX_BYTES = 16 * 1024 * MIB

_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_TAG = re.compile(r"</?[A-Za-z0-9][^<>]*>|\{\\[^{}]*\}")
_SOUND = re.compile(r"\[[^\[\]]*\]|^\([^()]*\)$")
_STAMP = re.compile(rf"[\[(]?({CLOCK})(?: [AP]M)?(?: --> {CLOCK})?[\])]?(?:\s+(?:- )?|$)")
# Zoom writes "[Ada Byron] 10:02:33" above a turn, and Teams "Ada Byron   0:03".
_HEADING = re.compile(rf"(?:\[([^\[\]]{{1,60}})\]\s*|(\S.{{0,60}}?)(\s+))\(?({CLOCK})\)?:?")
_TEAMS_NOTICE = re.compile(
    r".{1,60} (?:started|stopped) transcription|.{1,100}-Meeting (?:Recording|Transcript)"
)
_SPELT_TIME = re.compile(r"(?: [0-9]+ hours?)? [0-9]+ minutes? [0-9]+ seconds?(?=$|[0-9]+:)")
_LABEL = re.compile(
    rf"(?:From )?\[?([^:：.!?\[\]]{{0,5}}\.?[^:：!?\[\]]{{1,60}}?)\]?(?: to Everyone)?"
    rf"(?: [\[(]{CLOCK}[\])])?\s?(?::(?:\s+|$)|：)"
)
_NEW_SPEAKER = re.compile(r">>+\s*|- ")
_NAME_PARTICLES = {"van", "von", "der", "den", "de", "del", "da", "di", "la", "le", "bin", "al"}
_TITLE_PARTICLES = {"of", "at", "from", "for", "and"}
_NEVER_IN_NAMES = re.compile(
    r"(?i)\b(?:the|a|an|is|are|was|our|my|your|this|that|it|we|you|to|of|so|and|in|for|one)\b(?!\.)"
)


class Speech(NamedTuple):
    text: str
    line: int
    time: str  # as the transcript wrote it; empty if it has none
    continues: bool  # the same speaker said the last piece


def speech(lines: Iterable[str]) -> Iterator[Speech]:
    speakers = _Speakers()
    for caption, starts_turn in _without_repeats(captions(lines)):
        # Text, then each voice's name and its text.
        parts = _VOICE.split(caption.text)
        for index in range(0, len(parts), 2):
            text = _without_tags(parts[index])
            if index:
                speakers.change_to(parts[index - 1].strip())
            else:
                text = speakers.without_label(text, caption, starts_turn)
            if "[" in text or (caption.cue and "(" in text):
                text = _SOUND.sub(" ", text).strip()
            if text:
                yield Speech(text, caption.line, caption.time or speakers.time, speakers.is_same)
                speakers.is_same = True


def _without_tags(text: str) -> str:
    if "<" in text or "{" in text:
        text = _TAG.sub(lambda tag: " " if tag[0].startswith("<br") else "", text)
    return (html.unescape(text) if "&" in text else text).strip()


def _without_repeats(lines: Iterable[Caption]) -> Iterator[tuple[Caption, bool]]:
    """Rolling captions open a cue with the last one's lines. Also says which lines start a turn."""
    shown: deque[str] = deque(maxlen=4)
    before: list[str] = []
    cue = 0
    for caption in lines:
        if not caption.cue:
            yield caption, True
            continue
        starts_cue = caption.cue != cue
        if starts_cue:
            cue, before = caption.cue, list(shown)
            shown.clear()
        text = _without_tags(_VOICE.sub(r"\1: ", caption.text))
        shown.append(text)
        if text in before:
            continue
        if before and text.startswith(f"{before[-1]} "):  # The same line, grown by some words.
            yield caption._replace(text=text[len(before[-1]) :]), False
        else:
            yield caption, starts_cue
        before = []


class _Speakers:
    """Follows who is speaking, from the labels in front of their words."""

    def __init__(self) -> None:
        self.is_same = False
        self.time = ""
        self._name: str | None = None
        self._was_labelled = True

    def change_to(self, name: str | None) -> None:
        self.is_same = self.is_same and name is not None and name == self._name
        self._name = name

    def without_label(self, text: str, caption: Caption, starts_turn: bool) -> str:
        if not caption.cue:
            text = self._without_teams_extras(text)
            text = self._without_stamp(text) if ":" in text else text
        marker = _NEW_SPEAKER.match(text)
        text = text[marker.end() :] if marker else text
        label = _LABEL.match(text) if ":" in text or "：" in text else None
        is_expected = starts_turn and self._was_labelled
        if label and (label[1] == self._name or _is_name(label[1], is_expected)):
            self.change_to(label[1])
            self._was_labelled = True
            return text[label.end() :]
        if marker:
            self.change_to(None)
        self._was_labelled = self._was_labelled and not starts_turn
        return text

    def _without_teams_extras(self, text: str) -> str:
        """Text copied from Teams has notices, and times spelt out for screen readers."""
        if text.endswith(("ranscription", "Recording", "Transcript")):
            return "" if _TEAMS_NOTICE.fullmatch(text) else text
        spelt = _SPELT_TIME.search(text) if " second" in text else None
        if spelt and _is_name(text[: spelt.start()], False):
            self.change_to(text[: spelt.start()])
            return ""
        return text

    def _without_stamp(self, text: str) -> str:
        if stamp := _STAMP.match(text):
            self.time = stamp[1]
            return text[stamp.end() :]
        heading = _HEADING.fullmatch(text) if text.rstrip("):")[-1:].isdigit() else None
        if heading and (heading[1] or heading[3] != " " or _is_name(heading[2], False)):
            self.change_to(heading[1] or heading[2])
            self.time = heading[4]
            return ""
        return text


@functools.lru_cache(maxsize=256)
def _is_name(text: str, is_expected: bool) -> bool:
    """True for "Ada Byron (she/her)", not "Bottom line". Small letters pass only where the last
    turn had a label too, since people do sign in as "ada's laptop".
    """
    words = re.sub(r"\([^()]*\)", "", text).split()
    if not 1 <= len(words) <= 8 or (len(words) == 1 and len(words[0]) > 12 and not _has_case(text)):
        return False
    if not words[0].islower() and not any(
        word.islower() and word not in _NAME_PARTICLES | _TITLE_PARTICLES for word in words
    ):
        return True
    return (
        is_expected and len(words) <= 3 and text[0].islower() and not _NEVER_IN_NAMES.search(text)
    )


def _has_case(text: str) -> bool:
    return text.lower() != text.upper()
