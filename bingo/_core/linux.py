"""The list, the card parser and the LINUX game. That game loads this, so it imports little."""

import _thread
import os

from bingo._core import ffi, lib
from bingo.errors import UsageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

BALL_COUNT: int = lib.BALL_COUNT
CARD_READ_LIMIT: int = lib.CARD_READ_LIMIT
_INT_RANGE = range(-(2**31), 2**31)

# rand() has one state for the whole process, and cffi releases the GIL around each call.
_rand_lock = _thread.allocate_lock()


def _new_list(max_size: int) -> "Any":
    items = ffi.gc(ffi.new("List *"), lib.FREE)
    if not lib.INITIALIZE(max_size, items):
        raise MemoryError
    return items


class IntList:
    """The C list ADT: up to `max_size` 32-bit integers, in the order they were added."""

    def __init__(self, max_size: int) -> None:
        if not 0 <= max_size < _INT_RANGE.stop:
            raise UsageError(f"a list cannot have room for {max_size} items")
        self._lock = _thread.allocate_lock()
        self._list = _new_list(max_size)

    def add(self, item: int) -> bool:
        """Append `item`. A full list is left unchanged, and the result is False."""
        if not _INT_RANGE.start <= item < _INT_RANGE.stop:
            raise UsageError(f"{item} does not fit in 32 bits")
        with self._lock:
            return bool(lib.ADD(item, self._list))

    def __contains__(self, item: object) -> bool:
        with self._lock:
            return isinstance(item, int) and item in _INT_RANGE and lib.CHECK(item, self._list) == 1

    def __len__(self) -> int:
        return int(self._list.size)

    def __iter__(self) -> "Iterator[int]":
        with self._lock:
            return iter([self._list.items[index] for index in range(len(self))])

    def __repr__(self) -> str:
        return f"<IntList {list(self)} of at most {self._list.max_size}>"


def parse_seed(text: bytes) -> int | None:
    seed = ffi.new("uint32_t *")
    return int(seed[0]) if lib.game_parse_seed(text, len(text), seed) else None


def parse_card(text: bytes, source: str = "") -> list[int]:
    """The 25 numbers of a card in the strict format, with 0 for the free centre."""
    card, buffer = ffi.new("Card *"), ffi.from_buffer(text)
    reader = ffi.new("CardReader *", {"text": buffer, "length": len(buffer)})
    fault = lib.card_parse(reader, card)
    if fault != lib.CARD_OK:
        from bingo._core.card_faults import explain

        raise explain(fault, reader.cell, text, reader.offset, source)
    return list(card.cells)


def linux_calls(seed: int) -> tuple[int, ...]:
    """All 75 balls, in the order the LINUX game calls them for `seed`."""
    calls = _new_list(BALL_COUNT)
    with _rand_lock:
        lib.srand(seed % 2**32)
        return tuple(lib.game_call_ball(calls) for _ in range(BALL_COUNT))


def rand_values(seed: int, count: int) -> list[int]:
    """The first `count` results of the C library's rand() after srand(seed)."""
    with _rand_lock:
        lib.srand(seed % 2**32)
        return [lib.rand() for _ in range(count)]


class LinuxGame:
    """One LINUX game, played a byte of input at a time.

    It draws from rand() as it goes, so nothing else in the process may until it ends.
    """

    CALLED: int = lib.GAME_CALLED
    QUIT: int = lib.GAME_QUIT

    def __init__(self, seed: int, numbers: list[int]) -> None:
        lib.buffer_stdout()
        self._game = ffi.gc(ffi.new("Game *"), lib.game_end)
        if not lib.game_start(self._game, seed, ffi.new("Card *", [numbers])):
            raise MemoryError

    def press(self, byte: int) -> int:
        return int(lib.game_press(self._game, byte))

    def has_won(self) -> bool:
        return bool(lib.game_is_won(self._game))

    def show(self) -> None:
        """Write the screen to C's standard output, and flush it."""
        if not lib.game_show(self._game):
            raise OSError(ffi.errno, os.strerror(ffi.errno))
