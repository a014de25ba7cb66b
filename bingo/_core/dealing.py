"""Dealing random cards."""

from bingo._core import ffi, lib


class Dealer:
    """An endless stream of random cards. See csrc/deal.h."""

    def __init__(
        self, seed: int, label_count: int, size: int, *, by_column: bool, free_centre: bool
    ) -> None:
        self._pool = ffi.new("LabelId[]", list(range(1, label_count + 1)))
        self._dealer = ffi.new(
            "Dealer *", [seed % 2**64, self._pool, label_count, size, by_column, free_centre]
        )

    def deal(self, count: int) -> list[bytes]:
        """Each card as the bytes of its label ids."""
        cells = ffi.new("LabelId[]", count * self._dealer.side**2)
        if not lib.deal_cards(self._dealer, count, cells):
            raise ValueError("too few labels for a card")
        data = bytes(ffi.buffer(cells))
        length = len(data) // count
        return [data[start : start + length] for start in range(0, len(data), length)]
