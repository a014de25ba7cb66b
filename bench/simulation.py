"""Card-games a second on `line`, beside NumPy; then the slowest exact odds."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from unittest import mock

from bingo import Deck, exact_odds, simulated_odds
from bingo.model.shapes import RECIPES

from measure import ENVIRONMENT, ROOT


def timed(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def numpy_rate(style: str, count: int) -> float:
    command = [sys.executable, str(ROOT / "bench/numpy_peer.py"), style, str(count)]
    return float(subprocess.check_output(command, env=ENVIRONMENT))


def our_rate(deck: Deck, card_games: int, threads: int, no_simd: str = "") -> float:
    job = partial(simulated_odds, deck, games=card_games // len(deck), threads=threads)
    with mock.patch.dict(os.environ, BINGO_NO_SIMD=no_simd):
        return card_games / timed(job)


def rates(count: int) -> dict[str, float]:
    """The best of five runs each, taken in turn so that all meet the same disturbances."""
    deck = Deck.deal(count, seed=1)
    runs = [
        {
            "NumPy": numpy_rate("plain", count),
            "tuned NumPy": numpy_rate("tuned", count),
            "portable C": our_rate(deck, 2 * 10**7, 1, no_simd="1"),
            "one thread": our_rate(deck, 10**9, 1),
            "two threads": our_rate(deck, 2 * 10**9, 2),
        }
        for _ in range(5)
    ]
    return {name: max(run[name] for run in runs) for name in runs[0]}


def clock_hertz() -> float:
    found = re.search(r"cpu MHz\s*: ([0-9.]+)", Path("/proc/cpuinfo").read_text())
    return float(found[1]) * 1e6 if found else float("nan")


def main() -> None:
    print(f"cycles are at the {clock_hertz() / 1e9:.2f} GHz that /proc/cpuinfo gives")
    for count in (100, 1000, 100_000):
        rate = rates(count)
        one = rate["one thread"]
        print(f"{count:,} cards, M/s:", ", ".join(f"{k} {v / 1e6:,.0f}" for k, v in rate.items()))
        print(
            f"  one thread: {clock_hertz() / one:.2f} cycles a card,"
            f" {one / rate['NumPy']:.0f} times NumPy, {one / rate['tuned NumPy']:.0f} times tuned;"
            f" two threads: {rate['two threads'] / one:.2f} times one"
        )
    slowest, name = max((timed(partial(exact_odds, 10**6, name)), name) for name in RECIPES)
    print(f"exact odds for 1,000,000 cards: at most {slowest:.2f} s ({name})")


if __name__ == "__main__":
    main()
