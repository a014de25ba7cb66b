"""Telling a speaker's name from the start of a sentence."""

import functools
import re
from typing import NamedTuple

from bingo.formats.transcripts.markup import CLOCK

LABEL = re.compile(
    rf"(?:From )?\[?([^:：.!?\[\]]{{0,5}}\.?[^:：!?\[\]]{{1,60}}?)\]?(?: to Everyone)?"
    rf"(?: [\[(]{CLOCK}[\])])?\s?(?::(?:\s+|$)|：)"
)

_HEADING = re.compile(rf"(?:\[([^\[\]]{{1,60}})\]\s*+|(\S.{{0,60}}?)(\s++))[(\[]?({CLOCK})[)\]]?:?")
_PARTICLES = {"van", "von", "der", "den", "de", "del", "da", "di", "la", "le", "bin", "al"}
_PARTICLES_OF_TITLES = {"of", "at", "from", "for", "and"}
_NEVER_IN_NAMES = re.compile(
    r"(?i)\b(?:the|a|an|is|are|was|our|my|your|this|that|it|we|you|to|of|so|and|in|for|one)\b(?!\.)"
)
_NEVER_IN_HEADINGS = re.compile(r"(?i)\b(?:let|us|i|at|by|on|until|about|will)\b(?!\.)")


class Heading(NamedTuple):
    name: str
    gap: str
    time: str


def heading(text: str, is_expected: bool = True) -> Heading | None:
    """A line that is only a name and a time: "Ada Byron  0:03" or "[Ada Byron] 10:02:33"."""
    found = _HEADING.fullmatch(text) if text.rstrip(")]:")[-1:].isdigit() else None
    if not found:
        return None
    bracketed, name, gap, time = found.groups("")
    if bracketed:
        return Heading(bracketed, gap, time)
    is_set_apart = gap != " "
    is_heading = (
        could_be_name(name) if is_set_apart and is_expected else is_name(name, is_set_apart)
    )
    # "Lunch at 12:30", or a title's "July 16, 2026, 16:29"
    ends_mid_sentence = name.split()[-1] in _PARTICLES_OF_TITLES or name.endswith((",", "•"))
    return Heading(name, gap, time) if is_heading and not ends_mid_sentence else None


def is_labelled(text: str) -> bool:
    label = LABEL.match(text)
    return label is not None and is_name(label[1], False)


@functools.lru_cache(maxsize=256)
def is_name(text: str, is_expected: bool) -> bool:
    """True for "Ada Byron (she/her)", not "Bottom line". Small letters pass only where a name is
    expected, since people do sign in as "ada's laptop".
    """
    words, has_case = _words(text), text.lower() != text.upper()
    if not 1 <= len(words) <= 8 or (len(words) == 1 and len(words[0]) > 12 and not has_case):
        return False
    if not words[0].islower() and not any(
        word.islower() and word not in _PARTICLES | _PARTICLES_OF_TITLES for word in words
    ):
        return True
    return (
        is_expected and len(words) <= 3 and text[0].islower() and not _NEVER_IN_NAMES.search(text)
    )


def could_be_name(text: str) -> bool:
    """For a place that the layout keeps for names: anything short that is not a sentence."""
    words = " ".join(_words(text))
    is_sentence = _NEVER_IN_NAMES.search(words) or _NEVER_IN_HEADINGS.search(words)
    return is_name(text, False) or (words.count(" ") < 5 and not is_sentence)


def _words(text: str) -> list[str]:
    return re.sub(r"\([^()]*\)", "", text).split()
