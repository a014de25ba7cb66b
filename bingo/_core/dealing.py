"""Dealing random cards. See csrc/deal.h."""

import itertools
from collections.abc import Sequence

from bingo._core import ffi, lib


class Dealer:
    """An endless stream of random cards."""

    def __init__(
        self,
        seed: int,
        rows: int,
        columns: int,
        pool_sizes: Sequence[int],
        *,
        free_cell: int | None,
        strip: int,
    ) -> None:
        self._strip = strip
        self._deal = lib.deal_cards if strip == 1 else lib.deal_strips
        self._labels = ffi.new("LabelId[]", list(range(1, sum(pool_sizes) + 1)))
        self._dealer = ffi.new(
            "Dealer *",
            {
                "random_state": seed % 2**64,
                "labels": self._labels,
                "pool_starts": list(itertools.accumulate(pool_sizes, initial=0)),
                "pool_count": len(pool_sizes),
                "rows": rows,
                "columns": columns,
                "free_cell": lib.DEAL_NO_FREE_CELL if free_cell is None else free_cell,
            },
        )

    def deal(self, count: int) -> list[bytes]:
        """At least `count` cards, in whole strips, each as the bytes of its label ids."""
        strips = -(-count // self._strip)
        cards = strips * self._strip
        cells = ffi.new("LabelId[]", cards * self._dealer.rows * self._dealer.columns)
        if not self._deal(self._dealer, strips, cells):
            raise ValueError("these pools cannot fill these cards")
        data = bytes(ffi.buffer(cells))
        length = len(data) // cards
        return [data[start : start + length] for start in range(0, len(data), length)]
