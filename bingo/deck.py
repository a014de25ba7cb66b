"""A deck: different cards, numbered from 1, that can be dealt, saved and loaded."""

import math
import os
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from bingo import deckfile
from bingo._core import dealing
from bingo.card import BALLS, LETTERS, Card, Label
from bingo.deckfile import MAX_CARDS, Contents
from bingo.errors import FormatError, UsageError
from bingo.files import FilePath
from bingo.table import FREE, CardTable, NumberedCards
from bingo.text import tidy_spaces

DEFAULT_TITLE = "Bingo"


class Deck(NumberedCards):
    """A read-only mapping of card numbers to cards. Make one with `deal` or `load`."""

    def __init__(self, contents: Contents) -> None:
        super().__init__(contents.table, range(1, len(contents.table) + 1))
        self._contents = contents
        self._words = () if self._table.has_balls else tuple(map(str, self._table.labels))

    @classmethod
    def deal(
        cls,
        count: int,
        *,
        words: Iterable[str] | None = None,
        size: int = 5,
        free_centre: bool = True,
        letters: str | None = None,
        title: str = "",
        seed: int | None = None,
    ) -> Self:
        """Deal `count` different cards of balls, or of `words`. A 4 by 4 card has no centre."""
        if isinstance(words, str):
            raise TypeError("words must be a collection of entries, not one string")
        if isinstance(words, set | frozenset):
            words = sorted(words)  # A set's order changes from run to run, and a seed must not.
        entries = None if words is None else tuple(map(tidy_spaces, words))
        if letters is None:
            letters = LETTERS if entries is None else ""
        letters, title = tidy_spaces(letters).upper(), tidy_spaces(title)
        if fault := deckfile.find_fault(size, entries, letters, title):
            raise UsageError(fault)
        if not 1 <= count <= MAX_CARDS:
            raise UsageError(f"a deck has from 1 to {MAX_CARDS:,} cards, not {count:,}")
        free_centre = free_centre and size % 2 == 1
        if entries is not None:
            _check_enough(len(entries), size, free_centre, count)

        labels = BALLS if entries is None else entries
        dealer = _dealer(seed, labels, size, free_centre)
        cards: dict[bytes, None] = {}
        while len(cards) < count:
            cards.update(dict.fromkeys(dealer.deal(count - len(cards))))
        table = CardTable(size, labels, array("H", b"".join(cards)))
        return cls(Contents(table, deckfile.deck_id(table), letters, title))

    @classmethod
    def load(cls, path: FilePath) -> Self:
        return cls(deckfile.read(path))

    def save(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write the deck. People may hold paper printed from an existing one, so it is kept."""
        deckfile.write(path, self._contents, overwrite=overwrite)

    @property
    def id(self) -> str:
        """Six characters that follow from the cards, printed on each of them."""
        return self._contents.id

    @property
    def size(self) -> int:
        return self._table.size

    @property
    def words(self) -> tuple[str, ...]:
        """Every entry of a word deck's list; empty for a number deck."""
        return self._words

    @property
    def letters(self) -> str:
        return self._contents.letters

    @property
    def title(self) -> str:
        return self._contents.title

    def __repr__(self) -> str:
        return f"<Deck {self.id} of {len(self)}>"


def has_free_centre(deck: Deck) -> bool:
    return FREE in deck._table.ids(0)


def spare_cards(deck: Deck) -> Iterator[Card]:
    """Random cards like the deck's but not in it, until there are no more."""
    table, free_centre = deck._table, has_free_centre(deck)
    dealer = _dealer(None, table.labels, table.size, free_centre)
    taken = {table.ids(index).tobytes() for index in range(len(table))}
    while len(taken) < math.perm(len(table.labels), table.size**2 - free_centre):
        (cells,) = dealer.deal(1)
        if cells not in taken:
            taken.add(cells)
            yield CardTable(table.size, table.labels, array("H", cells)).card(0)


def to_bytes(deck: Deck) -> bytes:
    return deckfile.encode(deck._contents)


def from_bytes(data: bytes, source: str) -> Deck:
    return Deck(deckfile.decode(data, source))


def _dealer(
    seed: int | None, labels: Sequence[Label], size: int, free_centre: bool
) -> dealing.Dealer:
    seed = int.from_bytes(os.urandom(8)) if seed is None else seed
    return dealing.Dealer(
        seed, len(labels), size, by_column=labels == BALLS, free_centre=free_centre
    )


def _check_enough(entries: int, size: int, free_centre: bool, count: int) -> None:
    needed = size**2 - free_centre
    if entries < needed:
        raise FormatError(
            f"a {size} by {size} card needs {needed} entries, and there are {entries}:"
            f" add {needed - entries} more"
        )
    if (possible := math.perm(entries, needed)) < count:
        raise FormatError(
            f"{entries} entries make only {possible:,} different cards:"
            f" {count:,} cards need {entries + 1} entries"
        )
