"""Card numbers as people type them: "1-120,200"."""

import re

from bingo.errors import UsageError
from bingo.model.programme import Programme
from bingo.model.ranges import Ranges
from bingo.text import quoted


def read_ranges(text: str, card_count: int, noun: str = "card") -> Ranges:
    tidy = re.sub(" ?[-\u2013] ?", "-", " ".join(text.split()).strip(", "))
    spans = []
    for part in re.split("[,; ]+", tidy):
        match = re.fullmatch(r"([0-9]{1,18})(?:-([0-9]{1,18}))?", part)
        if match is None or (first := int(match[1])) > (last := int(match[2] or first)):
            raise UsageError(f"{quoted(part)} is not a {noun} or a range such as 1-120")
        card_number(first, card_count, noun)
        card_number(last, card_count, noun)
        spans.append(range(first, last + 1))
    return Ranges.merged(spans)


def card_number(number: int, card_count: int, noun: str = "card") -> int:
    if not 1 <= number <= card_count:
        raise UsageError(f"there is no {noun} {number}: the {noun}s are 1 to {card_count}")
    return number


def read_books(text: str, programme: Programme) -> Ranges:
    programme.check_has_books()
    return read_ranges(text, programme.books, "book")
