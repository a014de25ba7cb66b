"""Teams: saved with turns under "Name   0:03", or copied from its pane with the times spelt out."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from bingo.formats.textfile import Line
from bingo.formats.transcripts import plain
from bingo.formats.transcripts.export import Export, Opening, Source
from bingo.formats.transcripts.markup import CLOCK, is_notice, without_markdown
from bingo.formats.transcripts.names import could_be_name, heading, is_name
from bingo.formats.transcripts.speech import SPEAKERS_REMEMBERED, Speech

_NOTICE = re.compile(
    r".{1,60} (?:started|stopped) transcription|.{1,200}-Meeting (?:Recording|Transcript)"
    r"|AI-generated content may be incorrect"
)
_TITLE = re.compile(rf"{_NOTICE.pattern}|(?:[0-9]+h )?(?:[0-9]+m )?[0-9]+s")
_SPELT_HEADING = re.compile(
    r"(?:(\S.{0,60}?) )??(?=[0-9]+ (?:hour|minute))(?:([0-9]{1,2}) hours? ?)?"
    rf"(?:([0-9]{{1,2}}) minutes? ?)?(?:([0-9]{{1,2}}) seconds?)?({CLOCK})?"
)
_INITIALS = re.compile("[A-Z]{1,2}")


def _spelt_heading(text: str) -> re.Match[str] | None:
    """Matches "Name 1 minute 3 seconds", and the "1 minute 3 seconds1:03" above it."""
    found = _SPELT_HEADING.fullmatch(text) if " minute" in text or " hour" in text else None
    return found if found and (could_be_name(found[1]) if found[1] else found[5]) else None


def _opens(opening: Opening) -> bool:
    spelt = filter(None, map(_spelt_heading, opening.filled))
    return bool(
        plain.first_gap(opening) == "   "
        or any(map(_TITLE.fullmatch, opening.filled[: _first_turn(opening)]))
        or any(map(_NOTICE.fullmatch, opening.filled[:3]))
        or any(found[5] or (found[4] and is_name(found[1], False)) for found in spelt)
    )


def _title_length(opening: Opening) -> int:
    return opening.lines_before(_first_turn(opening)) or plain.title_length(opening)


def _first_turn(opening: Opening) -> int:
    """A title's date may end in a time too, but after only one space."""
    return opening.find(lambda t: _spelt_heading(t) or ((h := heading(t)) and h.gap != " ")) or 0


def _read(source: Source) -> Iterator[Speech]:
    is_copied = any(found and found[5] for found in map(_spelt_heading, source.opening.filled))
    return plain.read(_as_saved(source.lines, is_copied), has_headings=True)


def _as_saved(lines: Iterable[Line], is_copied: bool) -> Iterator[Line]:
    """The pane puts initials and a name above each time, so lines like those wait for the next."""
    held: list[Line] = []
    speakers: deque[str] = deque(maxlen=SPEAKERS_REMEMBERED)
    for number, line in lines:
        text = line.strip()
        if not text or (_NOTICE.fullmatch(text) and not is_notice(without_markdown(text))):
            continue
        spelt = _spelt_heading(text)
        if spelt and spelt[1] and spelt[1] not in speakers:
            if spelt[4] and is_name(spelt[1], False):
                speakers.append(spelt[1])
            else:  # "Wait 5 minutes" is speech.
                spelt = None
        if spelt and not spelt[1]:
            speakers.extend(name for _, name in held[-1:])
            del held[-2 if len(held) > 1 and _INITIALS.fullmatch(held[-2][1]) else -1 :]
        elif is_copied and not spelt and could_be_name(text):
            held.append((number, text))
            if len(held) > 2:
                yield held.pop(0)
        else:
            yield from held
            held.clear()
            if spelt:
                name, hours, minutes, seconds, _ = spelt.groups("0")
                text = f"[{re.sub(r'[][]', '', name)[:60]}] {hours}:{minutes}:{seconds}"
            yield number, text
    yield from held


TEAMS = Export("a Teams transcript", _opens, _read, _title_length)
