"""Card-games a second on several patterns, beside NumPy; then the slowest exact odds."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from unittest import mock

from numpy_peer import deal

from bingo import Deck, exact_odds, simulated_odds
from bingo.model.variant import BALL_GAMES

from measure import ENVIRONMENT, ROOT

DECKS = [
    ("75 balls", 1000),
    ("90 balls", 1000),
    ("50 words", 1000),
    ("700 words", 1000),
    ("75 balls", 100),
    ("75 balls", 100_000),
]
TICKET_PRIZES = ["early-five", "corners", "top-line"]


def timed(job: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    job()
    return clock() - start


def numpy_rate(style: str, kind: str, count: int, pattern: str) -> float:
    command = [sys.executable, str(ROOT / "bench/numpy_peer.py"), style, kind, str(count)]
    return float(subprocess.check_output([*command, pattern], env=ENVIRONMENT))


def our_rate(deck: Deck, pattern: str, threads: int, no_simd: str = "") -> float:
    """One thread is timed by the processor time it uses, and more by the wall clock."""
    games = threads * 10**9 // (len(deck) + 1000)
    job = partial(simulated_odds, deck, pattern, games=games, threads=threads)
    clock = time.process_time if threads == 1 else time.perf_counter
    with mock.patch.dict(os.environ, BINGO_NO_SIMD=no_simd):
        return games * len(deck) / timed(job, clock)


def rates(kind: str, count: int, pattern: str) -> dict[str, float]:
    """The best of five runs each, taken in turn so that all meet the same disturbances."""
    deck = deal(kind, count)
    runs = [
        {
            "NumPy": numpy_rate("plain", kind, count, pattern),
            "tuned NumPy": numpy_rate("tuned", kind, count, pattern),
            "BINGO_NO_SIMD": our_rate(deck, pattern, 1, no_simd="1"),
            "one thread": our_rate(deck, pattern, 1),
            "two threads": our_rate(deck, pattern, 2),
        }
        for _ in range(5)
    ]
    return {name: max(run[name] for run in runs) for name in runs[0]}


def main() -> None:
    lines = [(kind, count, "line") for kind, count in DECKS]
    for kind, count, pattern in [*lines, *(("90 balls", 1000, name) for name in TICKET_PRIZES)]:
        rate = rates(kind, count, pattern)
        one, tuned = rate["one thread"], rate["tuned NumPy"]
        print(f"{count:,} cards, {kind}, {pattern}, M/s:")
        print(" ", ", ".join(f"{name} {value / 1e6:,.0f}" for name, value in rate.items()))
        print(
            f"  times tuned NumPy: one thread {one / tuned:.1f},"
            f" BINGO_NO_SIMD {rate['BINGO_NO_SIMD'] / tuned:.1f}"
        )
    patterns = BALL_GAMES[75].patterns
    slowest, name = max((timed(partial(exact_odds, 10**6, name)), name) for name in patterns)
    print(f"exact odds for 1,000,000 cards: at most {slowest:.2f} s ({name})")


if __name__ == "__main__":
    main()
