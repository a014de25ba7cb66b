"""Card numbers as people type them: "1-120,200"."""

import re

from bingo.errors import UsageError
from bingo.language import tr, tr_later
from bingo.model.programme import Programme
from bingo.model.ranges import Ranges
from bingo.text import quoted

_NOT_A_RANGE = {
    "card": tr_later("{text} is not a card or a range such as 1-120"),
    "book": tr_later("{text} is not a book or a range such as 1-120"),
}
_NO_SUCH = {
    "card": tr_later("there is no card {number}: the cards are 1 to {last}"),
    "book": tr_later("there is no book {number}: the books are 1 to {last}"),
}


def read_ranges(text: str, card_count: int, noun: str = "card") -> Ranges:
    tidy = re.sub(" ?[-\u2013] ?", "-", " ".join(text.split()).strip(", "))
    spans = []
    for part in re.split("[,; ]+", tidy):
        match = re.fullmatch(r"([0-9]{1,18})(?:-([0-9]{1,18}))?", part)
        if match is None or (first := int(match[1])) > (last := int(match[2] or first)):
            raise UsageError(tr(_NOT_A_RANGE[noun], text=quoted(part)))
        card_number(first, card_count, noun)
        card_number(last, card_count, noun)
        spans.append(range(first, last + 1))
    return Ranges.merged(spans)


def card_number(number: int, card_count: int, noun: str = "card") -> int:
    if not 1 <= number <= card_count:
        raise UsageError(tr(_NO_SUCH[noun], number=number, last=card_count))
    return number


def read_books(text: str, programme: Programme) -> Ranges:
    programme.check_has_books()
    return read_ranges(text, programme.books, "book")
