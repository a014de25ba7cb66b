"""Lists numbered with no full stop or bracket, as in "1 apple" or "1 - apple"."""

import re

from bingo.formats.cells import Row
from bingo.formats.wordlists.job import FEWEST_ENTRIES, Choice, Found, Job, Reading

_NUMBERED = re.compile(r"#?([0-9]{1,5})(?: ?[-–—:] ?| )\s*([^\W\d_].*)")
_PLURAL = re.compile(r"[0-9]+ \w.*[^\W\dsS][sS]\b")
_MOST_TITLES = 2


def without_numbers(found: Found, job: Job) -> Found:
    """They go if they count from 1, and not if they are part of "1 x 7", "2 x 7" and so on."""
    matches = [(line, cells[0], _NUMBERED.fullmatch(cells[0])) for line, cells in found.rows]
    numbered = [(line, match) for line, _, match in matches if match]
    first_words = {match[2].split()[0] for _, match in numbered}
    if (
        len(numbered) < max(FEWEST_ENTRIES, len(matches) - _MOST_TITLES)
        or len(first_words) <= 2
        or _are_quantities([match[0] for _, match in numbered])
        or [int(match[1]) for _, match in numbered] != [*range(1, len(numbered) + 1)]
    ):
        return found
    for line, text, match in matches:
        if not match:
            job.leave_out(line, text, "has no number, so it was left out")
    job.note("the number that begins each line was left out; --split lines keeps it")
    whole = Reading.of(Choice(split="lines"), "Keep the numbers", (m[0] for _, m in numbered))
    rows = [Row(line, [match[2]]) for line, match in numbered]
    return Found(rows, "one entry a line, without its number", other=whole)


def _are_quantities(lines: list[str]) -> bool:
    """As in "1 partridge", "2 turtle doves" and "3 French hens"."""
    first, *rest = (bool(_PLURAL.match(line)) for line in lines)
    return not first and sum(rest) > len(rest) * 2 / 3
