"""What to print, with the defaults filled in. Unlike drawing it, this needs no extra."""

import itertools
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from bingo.errors import UsageError
from bingo.model.deck import DEFAULT_TITLE, Deck
from bingo.text import counted, listed, quoted

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # in points
PER_PAGE = (1, 2, 3, 4, 6)


@dataclass(frozen=True)
class Job:
    deck: Deck
    pages: list[list[int]]  # of card numbers
    per_page: int
    paper: str

    @classmethod
    def of(
        cls,
        deck: Deck,
        numbers: Iterable[int],
        *,
        per_page: int | None = None,
        paper: str | None = None,
    ) -> Self:
        """Where a page is a strip, asking for one of its cards prints them all."""
        strip = deck.variant.strip
        if per_page is None:
            per_page = strip if strip > 1 else 2 if deck.words else 4
        if per_page not in PER_PAGE:
            raise UsageError(f"the cards on a page can be {listed(PER_PAGE)}, not {per_page}")
        paper = paper or local_paper()
        if paper not in PAPERS:
            raise UsageError(f"the papers are {listed(list(PAPERS))}, not {quoted(paper)}")
        if per_page == strip:
            strips = _in_groups(deck, strip)
            pages = [strips[index] for index in dict.fromkeys((n - 1) // strip for n in numbers)]
        else:
            pages = _in_groups(numbers, per_page)
        return cls(deck, pages, per_page, paper)

    @property
    def title(self) -> str:
        return self.deck.title or DEFAULT_TITLE

    @property
    def card_count(self) -> int:
        return sum(map(len, self.pages))

    def __str__(self) -> str:
        is_in_strips = self.per_page == self.deck.variant.strip > 1
        return (
            f"{counted(self.card_count, 'card')} of deck {self.deck.id},"
            f" {'a whole strip' if is_in_strips else self.per_page} a page"
            f" on {self.paper.capitalize()} paper, then the caller's checklist"
        )


def local_paper() -> str:
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), "")
    return "letter" if re.match(r"[a-z]+_(US|CA|MX|PH)", locale) else "a4"


def _in_groups(numbers: Iterable[int], size: int) -> list[list[int]]:
    rest = iter(numbers)
    return list(iter(lambda: list(itertools.islice(rest, size)), []))
