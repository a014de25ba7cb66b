"""Text copied from YouTube's transcript panel, which spells out each time for screen readers:
"1:011 minute, 1 secondthe whole world".
"""

import re
from collections.abc import Iterable, Iterator

from bingo.formats.textfile import Line
from bingo.formats.transcripts import plain
from bingo.formats.transcripts.export import Export, Opening

_TIME = re.compile(r"(?:([0-9]{1,2}):)?([0-9]{1,2}):([0-9]{2})")
_CHAPTER = re.compile(r"(?:Chapter|Kapitel|Chapitre|Cap[ií]tulo|Capitolo) [0-9]+\s?: .*")
# For hours, minutes and seconds: the word after 1, and after any other number.
_UNITS = (
    ("hour|Stunde|heure|hora|ora", "hours|Stunden|heures|horas|ore"),
    ("minute|Minute|minuto", "minutes|Minuten|minutos|minuti"),
    (
        "(?<=et 1.)seconde|(?<=e 1.)secondo|second|Sekunde|segundo",
        "secondes|seconds|Sekunden|segundos|secondi",
    ),
)


def _without_spelling(text: str, time: re.Match[str]) -> str:
    """Only this very time is taken off, since the first word may start with an s or be a number."""
    numbers = [int(part) for part in time.groups("0")]
    rest = text.lstrip()
    for index, number in enumerate(numbers):
        if number or (index == 2 and not any(numbers)):
            unit = _UNITS[index][number != 1]
            if not (part := re.match(rf"(?:,\s|\s\w{{1,3}}\s)?{number}\s(?:{unit})", rest)):
                return text
            rest = rest[part.end() :]
    return rest


def _is_spelt(text: str) -> bool:
    time = _TIME.match(text)
    rest = text[time.end() :] if time else ""
    return time is not None and rest[:1].isdigit() and _without_spelling(rest, time) != rest


def _opens(opening: Opening) -> bool:
    times = [text for text in opening.filled[:7] if _TIME.fullmatch(text) and text[:2] != "00"]
    return len(times) > 1 or any(map(_is_spelt, opening.filled))


def _title_length(opening: Opening) -> int:
    """What was copied from the page above the panel."""
    is_spelt = any(map(_is_spelt, opening.filled))
    return opening.lines_before(opening.find(_TIME.match)) if is_spelt else 0


def _as_plain(lines: Iterable[Line]) -> Iterator[Line]:
    above = None  # a time on a line of its own, whose spelling may have one too
    for number, line in lines:
        text = line.strip()
        if not text or _CHAPTER.fullmatch(text):
            continue
        time = _TIME.match(text)
        if time and _is_spelt(text):
            yield number, f"{time[0]} {_without_spelling(text[time.end() :], time)}"
        elif not above or _without_spelling(text, above):
            yield number, text
        above = time if time and time[0] == text else None


PANEL = Export(
    "text from YouTube's transcript panel",
    _opens,
    lambda source: plain.read(_as_plain(source.lines)),
    _title_length,
)
