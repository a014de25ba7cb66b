"""The same simulation in NumPy, many games side by side: written plainly, and tuned.

Usage: python bench/numpy_peer.py plain|tuned DECK CARDS [PATTERN]   (prints card-games a second)
"""

import sys
import time
from collections.abc import Callable

import numpy as np
import numpy.typing as npt

from bingo import Deck, Pattern
from bingo._core.checker import Rule
from bingo.model.pattern import fitted

GAMES_AT_ONCE = 256

Times = npt.NDArray[np.uint8 | np.uint16]
Cells = npt.NDArray[np.intp]
Checker = Callable[[Times, Pattern], Times]


def deal(kind: str, count: int) -> Deck:
    """`kind` is like "90 balls" or "50 words"."""
    size, items = kind.split()
    if items == "balls":
        return Deck.deal(count, balls=int(size), seed=1)
    return Deck.deal(count, words=[f"word {number}" for number in range(int(size))], seed=1)


def cells_of(deck: Deck) -> Cells:
    """Labels, numbered from 1, by row, column and card; 0 is free or blank."""
    ids = {None: 0} | {label: number for number, label in enumerate(deck.variant.labels, 1)}
    cards = [[[ids[cell] for cell in row] for row in card.rows] for card in deck.values()]
    return np.array(cards, np.intp).transpose(1, 2, 0).copy()


def that_count(cells: Cells, pattern: Pattern) -> Cells:
    """For a rule, just a ticket's numbers or its corners, by place and card."""
    if not pattern.rule:
        return cells
    by_card = cells.transpose(2, 0, 1)
    numbers: Cells = by_card[by_card > 0].reshape(-1, 15).T
    return (numbers[[0, 4, 10, 14]] if pattern.rule is Rule.CORNERS else numbers).copy()


def plain(marked: Times, pattern: Pattern) -> Times:
    if pattern.rule:
        last: Times = np.sort(marked, axis=0)[4 if pattern.rule is Rule.ANY_FIVE else 3]
        return last
    shapes = (tuple(zip(*shape, strict=True)) for shape in pattern.shapes)
    won: Times = np.min([marked[rows, columns].max(axis=0) for rows, columns in shapes], axis=0)
    return won


def fifth(marked: Times) -> Times:
    """Keeps the five earliest in order, which is far quicker than `np.partition`."""
    earliest = np.full((5, *marked.shape[1:]), np.iinfo(marked.dtype).max, marked.dtype)
    latest = np.empty_like(marked[0])
    for times in marked:
        for rank in range(4, 0, -1):
            np.maximum(earliest[rank - 1], times, out=latest)
            np.minimum(earliest[rank], latest, out=earliest[rank])
        np.minimum(earliest[0], times, out=earliest[0])
    won: Times = earliest[4]
    return won


def tuned(marked: Times, pattern: Pattern) -> Times:
    """Copies nothing: every step writes into one of two arrays."""
    if pattern.rule:
        return fifth(marked) if pattern.rule is Rule.ANY_FIVE else marked.max(axis=0)
    won = np.full(marked.shape[2:], np.iinfo(marked.dtype).max, marked.dtype)
    latest = np.empty_like(won)
    for first, second, *rest in pattern.shapes:
        np.maximum(marked[first], marked[second], out=latest)
        for cell in rest:
            np.maximum(latest, marked[cell], out=latest)
        np.minimum(won, latest, out=won)
    return won


def play(check: Checker, cells: Cells, pattern: Pattern, rounds: int) -> tuple[float, float]:
    """The mean calls to the first win and the mean winners, over `rounds` sets of games."""
    generator = np.random.default_rng(0)
    labels, cells = int(cells.max()), that_count(cells, pattern)
    in_order = np.arange(labels + 1, dtype=np.min_scalar_type(labels))
    times = np.repeat(in_order[:, None], GAMES_AT_ONCE, axis=1)
    # Fresh arrays of this size cost more in page faults than in arithmetic.
    reused = np.empty((*cells.shape, GAMES_AT_ONCE), times.dtype) if check is tuned else None
    total_calls = total_winners = 0
    for _ in range(rounds):
        generator.permuted(times[1:], axis=0, out=times[1:])
        won = check(times.take(cells, axis=0, out=reused, mode="clip"), pattern)
        earliest = won.min(axis=0)
        total_calls += int(earliest.sum())
        total_winners += int(np.count_nonzero(won == earliest))
    return total_calls / (rounds * GAMES_AT_ONCE), total_winners / (rounds * GAMES_AT_ONCE)


def main() -> None:
    check, count = {"plain": plain, "tuned": tuned}[sys.argv[1]], int(sys.argv[3])
    deck, rounds = deal(sys.argv[2], count), max(1, 80_000 // count)
    cells, pattern = cells_of(deck), fitted(sys.argv[4] if sys.argv[4:] else "line", deck.variant)
    start = time.process_time()
    play(check, cells, pattern, rounds)
    print(count * rounds * GAMES_AT_ONCE / (time.process_time() - start))


if __name__ == "__main__":
    main()
