"""Sums for a lesson, written as a teacher would type them."""

import random
import re
from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from bingo.errors import UsageError
from bingo.language import speaking, spoken_language, tr, tr_count, tr_in
from bingo.model.variant import WORD_SIZES

TABLES = range(1, 13)
MAX_TOTAL = 1000


class WrittenSums(TypedDict):
    text: str


class Sum(NamedTuple):
    clue: str
    answer: int


def written(
    tables: list[int] | None, up_to: object, size: int, has_free_centre: bool, language: str
) -> WrittenSums:
    """The ticked `tables`, or else adding and taking away `up_to` a number."""
    sums = [*_adding_and_taking_away(up_to)] if tables is None else _times_tables(tables, language)
    has_free_centre = has_free_centre and size % 2 == 1
    answers, needed = len({each.answer for each in sums}), size**2 - has_free_centre
    if answers < needed and tables is None:  # Tables are ticked one at a time.
        fault = tr_count(
            "these sums have only {count} answer, and a {size} by {size} card needs {needed}.",
            "these sums have only {count} different answers,"
            " and a {size} by {size} card needs {needed}.",
            answers,
            size=size,
            needed=needed,
        )
        smaller = [tr("Or choose a smaller card.")] if size > WORD_SIZES[0] else []
        raise UsageError(" ".join([fault, tr("Go up to a larger number."), *smaller]))
    return {"text": "".join(f"{clue} = {answer}\n" for clue, answer in sums)}


def _times_tables(ticked: list[int], language: str) -> list[Sum]:
    tables = [table for table in TABLES if table in ticked]
    if not tables:
        raise UsageError(tr("tick at least one times table"))
    with speaking(language or spoken_language()):
        last = tr_in(
            "The last sum of a times table, as your schools write it. Its number says how far a"
            " table goes, and the table may come first, as in `{table} × 10`.",
            "12 × {table}",
        )
    return [each for table in tables for each in times_table(table, last)]


def times_table(table: int, last: str) -> list[Sum]:
    """Sums like the `last`, from 1 up to its number."""
    before, most, after = (part.replace("{table}", str(table)) for part in re.split(r"(\d+)", last))
    return [Sum(f"{before}{times}{after}", times * table) for times in range(1, int(most) + 1)]


def _adding_and_taking_away(largest: object) -> Iterator[Sum]:
    """One of each for an answer, since every possible sum would be too many to read through."""
    if not isinstance(largest, int) or not 1 <= largest <= MAX_TOTAL:
        raise UsageError(
            tr("the sums can go up to a whole number from 1 to {most:,}", most=MAX_TOTAL)
        )
    chance = random.Random(largest)
    for answer in range(2, largest + 1):
        added = chance.randrange(1, answer)
        yield Sum(f"{answer - added} + {added}", answer)
    for answer in range(largest):
        taken = chance.randint(1, largest - answer)
        yield Sum(f"{answer + taken} − {taken}", answer)
