"""What every reader yields, and the record of who is speaking."""

import re
from collections import deque
from typing import NamedTuple

from bingo.formats.transcripts import markup
from bingo.formats.transcripts.names import LABEL, is_name

VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
SPEAKERS_REMEMBERED = 100

_NEW_SPEAKER = re.compile(r">>+\s*|- ")
_OF_STOPPING = re.compile(r"(?i)[^?!]{1,100}tran?s[ck]ri[^.?!]{1,30}")


class Speech(NamedTuple):
    text: str
    line: int
    time: str  # a clock, such as 00:01:07.900; empty if the transcript has none
    continues: bool  # the same speaker said the last piece


def clock(seconds: float) -> str:
    """Empty for what cannot be a time in a recording."""
    if not 0 <= seconds < 1000 * 3600:
        return ""
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}"


class Turns:
    """Follows the speaker and the time, and makes speech of a reader's lines."""

    def __init__(self, *, in_captions: bool = False) -> None:
        self.time = ""
        self._in_captions = in_captions
        self._is_same = self._is_mid_turn = False
        self._name: str | None = None
        self._was_labelled = True
        self._speakers: deque[str | None] = deque(maxlen=SPEAKERS_REMEMBERED)
        self._closed_at: str | None = None  # the time of the last closing notice

    def change_to(self, name: str | None) -> None:
        if name in self._speakers:
            self._closed_at = None
        elif self._closed_at != self.time:
            self._speakers.append(name)
        self._is_same = self._is_same and name is not None and name == self._name
        self._name, self._is_mid_turn = name, False

    def said(self, text: str, line: int) -> list[Speech]:
        """For text that has no speaker's name in it."""
        return self._spoken(markup.without_tags(text), line)

    def labelled(self, text: str, line: int, starts_turn: bool = True) -> list[Speech]:
        """For text that may have "Name:", ">>" or "<v Name>" in front."""
        if "<v" not in text:
            return self._spoken(self._without_label(markup.without_tags(text), starts_turn), line)
        first, *voices = VOICE.split(text)
        speech = self._spoken(self._without_label(markup.without_tags(first), starts_turn), line)
        for name, words in zip(voices[::2], voices[1::2], strict=True):
            self.change_to(name.strip())
            speech += self.said(words, line)
        return speech

    def _spoken(self, text: str, line: int) -> list[Speech]:
        if markup.is_notice(text) or (self._is_mid_turn and self._is_like_a_notice(text)):
            self._closed_at = self.time if self._speakers else None
            return []
        # Transcription may be started again, which a new time or an earlier speaker shows.
        if self._closed_at == self.time or (self._in_captions and markup.is_aside(text)):
            return []
        if not (text := markup.without_sounds(text)):
            return []
        continues, self._is_same = self._is_same, True
        self._is_mid_turn = self._name is not None and not self._in_captions
        return [Speech(text, line, self.time, continues)]

    def _is_like_a_notice(self, text: str) -> bool:
        """In any language it is no sentence, and says how long it all took, or who stopped it."""
        names = filter(None, self._speakers) if _OF_STOPPING.fullmatch(text) else ()
        return any(map(text.startswith, names)) or bool(markup.tells_length(text))

    def _without_label(self, text: str, starts_turn: bool) -> str:
        marker = _NEW_SPEAKER.match(text)
        text = text[marker.end() :] if marker else text
        label = LABEL.match(text) if ":" in text or "：" in text else None
        is_expected = starts_turn and self._was_labelled
        if label and (label[1] == self._name or is_name(label[1], is_expected)):
            self.change_to(label[1])
            self._was_labelled = True
            return text[label.end() :]
        if marker:
            self.change_to(None)
        self._was_labelled = self._was_labelled and not starts_turn
        return text
