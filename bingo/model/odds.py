"""How long a game takes and how often it ties: exactly for random cards, or by simulation."""

import bisect
import itertools
import math
import os
import threading
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass

from bingo._core import checker
from bingo.errors import UsageError
from bingo.model.card import Card
from bingo.model.pattern import Pattern, fitted
from bingo.model.table import tabulate
from bingo.model.variant import BALL_GAMES

MAX_EXACT_CARDS = 1_000_000
MAX_GAMES = 1_000_000_000
MAX_THREADS = 256

Z_95 = 1.959964
# A million rounded terms are summed, so later digits are noise.
_EXACT_DIGITS = 10


@dataclass(frozen=True, kw_only=True)
class Odds:
    """`won_by[k]` is the chance of a winner within k calls, from k = 0.

    `games` is how many were simulated, or None if the odds are exact. Each margin is half
    the width of a 95% confidence interval, and 0 if they are exact.
    """

    won_by: tuple[float, ...]
    mean_winners: float
    tie_probability: float
    games: int | None = None
    mean_calls_margin: float = 0.0
    mean_winners_margin: float = 0.0
    tie_probability_margin: float = 0.0

    @property
    def mean_calls(self) -> float:
        return math.fsum(1 - chance for chance in self.won_by)

    def chance_within(self, calls: int) -> float:
        """Of a winner by that call."""
        return self.won_by[max(0, min(calls, len(self.won_by) - 1))]

    def calls_for(self, probability: float) -> int:
        """The fewest calls that give at least this chance of a winner; 0.5 is the median."""
        if not 0 <= probability <= 1:
            raise UsageError(f"a probability is from 0 to 1, not {probability}")
        return bisect.bisect_left(self.won_by, probability)


def exact_odds(
    cards: int = 1, pattern: Pattern | str = "line", *, free_centre: bool = True
) -> Odds:
    """The odds for that many independent, random 75-ball cards."""
    if not 1 <= cards <= MAX_EXACT_CARDS:
        raise UsageError(f"odds are for 1 to {MAX_EXACT_CARDS:,} cards, not {cards:,}")
    variant = BALL_GAMES[75]
    masks = fitted(pattern, variant).masks
    free = 1 << variant.centre if free_centre and variant.centre else 0
    if checker.completed_shapes(free, masks):
        raise _won_already()
    won_by, winners, tie = checker.exact_odds(masks, free, cards)
    won_by = [chance if chance < 1 - 10**-_EXACT_DIGITS else 1.0 for chance in won_by]
    return Odds(
        won_by=tuple(itertools.accumulate(won_by, max)),
        mean_winners=round(winners, _EXACT_DIGITS),
        tie_probability=abs(round(tie, _EXACT_DIGITS)),
    )


def simulated_odds(
    cards: Mapping[int, Card] | Iterable[Card],
    pattern: Pattern | str = "line",
    *,
    games: int = 100_000,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Odds:
    """The odds for these very cards. A seed gives the same result with any number of threads.

    `progress` is called now and then, on the calling thread, with the games played so far.
    """
    threads = min(os.cpu_count() or 1, MAX_THREADS) if threads is None else threads
    check_games(games)
    if not 1 <= threads <= MAX_THREADS:
        raise UsageError(f"a simulation uses from 1 to {MAX_THREADS} threads, not {threads:,}")
    table = tabulate(cards)
    batch = table.batch(fitted(pattern, table.variant).goal)
    seed = int.from_bytes(os.urandom(8)) if seed is None else seed
    return _summarise(_play(batch, seed, games, threads, progress), games)


def check_games(games: int) -> None:
    if not 1 <= games <= MAX_GAMES:
        raise UsageError(f"a simulation plays from 1 to {MAX_GAMES:,} games, not {games:,}")


def _play(
    batch: checker.Batch,
    seed: int,
    games: int,
    threads: int,
    progress: Callable[[int], object] | None,
) -> list[checker.Simulation]:
    chunk = batch.games_per_chunk
    starts = iter(range(0, games, chunk))
    lock, is_stopped = threading.Lock(), threading.Event()
    simulations = [checker.Simulation(batch, seed) for _ in range(min(threads, -(-games // chunk)))]

    def work(simulation: checker.Simulation) -> None:
        while not is_stopped.is_set():
            with lock:
                start = next(starts, None)
            if start is None:
                return
            simulation.play(start, min(chunk, games - start))

    with ThreadPoolExecutor(len(simulations)) as pool:
        try:
            workers = [pool.submit(work, simulation) for simulation in simulations]
            while wait(workers, timeout=0.1).not_done:
                if progress:
                    progress(sum(simulation.games for simulation in simulations))
        finally:
            is_stopped.set()
    for worker in workers:
        worker.result()
    return simulations


def _summarise(simulations: list[checker.Simulation], games: int) -> Odds:
    tallies = [simulation.tally() for simulation in simulations]
    games_won_at = list(map(sum, zip(*(by_call for by_call, _ in tallies), strict=True)))
    winners, winners_squared, ties = map(sum, zip(*(sums for _, sums in tallies), strict=True))
    if games_won_at[0]:
        raise _won_already()

    def margin(total: int, total_of_squares: int) -> float:
        variance = (games * total_of_squares - total**2) / (games * max(games - 1, 1))
        return Z_95 * math.sqrt(variance / games)

    return Odds(
        won_by=tuple(won / games for won in itertools.accumulate(games_won_at)),
        mean_winners=winners / games,
        tie_probability=ties / games,
        games=games,
        mean_calls_margin=margin(
            sum(call * count for call, count in enumerate(games_won_at)),
            sum(call**2 * count for call, count in enumerate(games_won_at)),
        ),
        mean_winners_margin=margin(winners, winners_squared),
        tie_probability_margin=margin(ties, ties),
    )


def _won_already() -> UsageError:
    return UsageError("free cells alone complete this pattern, so it has no odds")
