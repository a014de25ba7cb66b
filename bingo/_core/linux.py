"""The list, the card parser and the LINUX game. That game loads this, so it imports little."""

import _thread

from bingo._core import ffi, lib
from bingo.errors import FormatError, UsageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

BALL_COUNT: int = lib.BALL_COUNT
CARD_READ_LIMIT: int = lib.CARD_READ_LIMIT
_INT_RANGE = range(-(2**31), 2**31)

# rand() has one state for the whole process, and cffi releases the GIL around each call.
_rand_lock = _thread.allocate_lock()


class IntList:
    """The C list ADT: up to `max_size` 32-bit integers, in the order they were added."""

    def __init__(self, max_size: int) -> None:
        if not 0 <= max_size < _INT_RANGE.stop:
            raise UsageError(f"a list cannot have room for {max_size} items")
        self._lock = _thread.allocate_lock()
        self._list = ffi.gc(ffi.new("List *"), lib.FREE)
        if not lib.INITIALIZE(max_size, self._list):
            raise MemoryError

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
    return int(seed[0]) if lib.classic_parse_seed(text, len(text), seed) else None


def parse_card(text: bytes, source: str = "") -> list[int]:
    """The 25 numbers of a card in the strict format, with 0 for the free centre."""
    card, error = ffi.new("Card *"), ffi.new("CardError *")
    if not lib.card_parse(text, len(text), card, error):
        raise FormatError(ffi.string(error.cause).decode(), source, error.line, error.column)
    return list(card.cells)


def linux_calls(seed: int) -> tuple[int, ...]:
    """All 75 balls, in the order the LINUX game calls them for `seed`."""
    order = ffi.new("int[]", BALL_COUNT)
    with _rand_lock:
        lib.classic_call_order(seed % 2**32, order)
    return tuple(order)


def rand_values(seed: int, count: int) -> list[int]:
    """The first `count` results of the C library's rand() after srand(seed)."""
    with _rand_lock:
        lib.srand(seed % 2**32)
        return [lib.rand() for _ in range(count)]


class LinuxGame:
    """One LINUX game, played a byte of input at a time."""

    CALLED: int = lib.CLASSIC_CALLED
    QUIT: int = lib.CLASSIC_QUIT

    def __init__(self, seed: int, numbers: list[int]) -> None:
        self._game = ffi.gc(ffi.new("ClassicGame *"), lib.classic_end)
        self._text = ffi.new("char[]", lib.CLASSIC_SCREEN_SIZE)
        with _rand_lock:
            if not lib.classic_start(self._game, seed, ffi.new("Card *", [numbers])):
                raise MemoryError

    def press(self, byte: int) -> int:
        return int(lib.classic_press(self._game, byte))

    def has_won(self) -> bool:
        return bool(lib.classic_has_won(self._game))

    def screen(self) -> bytes:
        return bytes(ffi.unpack(self._text, lib.classic_screen(self._game, self._text)))


def linux_board(numbers: list[int], balls: "Sequence[int]") -> str:
    """The LINUX game's screen for any calls, without its last line."""
    calls, text = IntList(BALL_COUNT), ffi.new("char[]", lib.CLASSIC_SCREEN_SIZE)
    if not all(1 <= ball <= BALL_COUNT and calls.add(ball) for ball in balls):
        raise ValueError("these are not the calls of one game")
    card = ffi.new("Card *", [[number % 100 for number in numbers]])
    return str(ffi.unpack(text, lib.classic_board(card, calls._list, text)).decode())
