"""The win checker, and the odds that are worked out with it.

A shape is a mask with a bit for each cell, in reading order.
"""

import os
from array import array
from collections.abc import Mapping, Sequence
from enum import StrEnum

from bingo._core import ffi, lib

NEVER: int = lib.BATCH_NEVER


class Rule(StrEnum):
    """A way for a 90-ball ticket to win that no fixed shape can say. See csrc/ticket.h."""

    CORNERS = "corners"
    ANY_FIVE = "any-five"

    @property
    def in_c(self) -> int:
        return int(lib.TICKET_BY_CORNERS if self is Rule.CORNERS else lib.TICKET_BY_ANY_FIVE)


def ticket_shape(rule: Rule, called_at: Mapping[int, int]) -> int:
    """`called_at` has a time, or NEVER, for each cell that holds a number."""
    times = [called_at.get(cell, NEVER) for cell in range(lib.BATCH_MAX_CELLS)]
    return int(lib.ticket_shape(rule.in_c, sum(1 << cell for cell in called_at), times))


def completed_shapes(marked: int, shapes: Sequence[int]) -> tuple[int, ...]:
    completed = ffi.new("CellMask[]", len(shapes))
    count = lib.win_check(marked, shapes, len(shapes), completed)
    return tuple(completed[0:count])


class Batch:
    """Cards and a pattern, held for the batch win checker. See csrc/batch.h."""

    def __init__(
        self,
        cells: "array[int]",
        rows: int,
        columns: int,
        label_count: int,
        goal: Sequence[int] | Rule,
    ) -> None:
        area, labels = rows * columns, ffi.from_buffer("LabelId[]", cells)
        count = len(cells) // area
        # The structure only points at what is held, which must live as long as it does.
        if isinstance(goal, Rule):
            kept = ffi.new("LabelId[]", count * lib.BATCH_FIFTEEN)
            self._held = [kept]
            batch = lib.ticket_batch(goal.in_c, labels, count, label_count, kept)
        else:
            shapes = ffi.new("CellMask[]", goal)
            self._held = [labels, shapes]
            batch = [labels, count, area, label_count, shapes, len(goal)]
        self.struct = ffi.new("Batch *", batch)

    @property
    def games_per_chunk(self) -> int:
        """How many games to give one `Simulation.play`, which Ctrl-C cannot interrupt."""
        return int(lib.simulate_games_per_chunk(self.struct))

    def win_times(self, called_at: "array[int]") -> "array[int]":
        return self.earliest_and_win_times(called_at)[1]

    def earliest_and_win_times(self, called_at: "array[int]") -> tuple[int, "array[int]"]:
        if len(called_at) != self.struct.label_count + 1:
            raise ValueError("called_at needs a time for every label")
        won_at = array("h", [0]) * self.struct.card_count
        buffers = (ffi.from_buffer("CallTime[]", times) for times in (called_at, won_at))
        return lib.batch_win_times(self.struct, *buffers), won_at


def _instructions() -> int:
    is_plain = os.environ.get("BINGO_NO_SIMD")
    return int(lib.SIMULATE_BASELINE if is_plain else lib.simulate_best_instructions())


class Simulation:
    """One thread's share of the games played with a batch. See csrc/simulate.h."""

    def __init__(self, batch: Batch, seed: int) -> None:
        self.games = 0
        self._batch = batch
        self._seed = seed % 2**64
        self._workspace = ffi.new("char[]", lib.simulate_workspace_size(batch.struct))
        self._games_won_at = ffi.new("uint64_t[]", batch.struct.label_count + 1)
        self._tally = ffi.new("Tally *", [self._games_won_at])

    def play(self, first: int, count: int) -> None:
        batch = self._batch.struct
        lib.simulate_games(
            batch, _instructions(), self._seed, first, count, self._workspace, self._tally
        )
        self.games += count

    def tally(self) -> tuple[list[int], tuple[int, int, int]]:
        """The games won at each call; then the sums of winners, winners squared, and ties."""
        tally = self._tally
        return list(self._games_won_at), (tally.winners, tally.winners_squared, tally.ties)


def exact_odds(shapes: Sequence[int], free: int, cards: int) -> tuple[list[float], float, float]:
    """The chance of a winner by each call, the mean winners, and the chance of a tie."""
    odds = ffi.new("ExactOdds *")
    lib.odds_exact(shapes, len(shapes), free, cards, ffi.new("OddsWorkspace *"), odds)
    return list(odds.won_by), odds.mean_winners, odds.tie_probability
