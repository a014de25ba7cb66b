"""The C core as Python values. No other module touches `ffi` or `lib`.

The LINUX game loads this module, so it imports next to nothing.
"""

import _thread
import os

from bingo.errors import FormatError, MissingError, UsageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Iterator, Sequence

try:
    from bingo._native import ffi, lib
except ImportError as error:
    raise MissingError(
        f"the C core is not built for this Python ({error}): run make in the checkout"
    ) from error

SIDE: int = lib.CARD_SIDE
BALLS_PER_COLUMN: int = lib.BALLS_PER_COLUMN
BALL_COUNT: int = lib.BALL_COUNT
CARD_READ_LIMIT: int = lib.CARD_READ_LIMIT
NEVER: int = lib.BATCH_NEVER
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


def completed_shapes(marked: int, shapes: "Sequence[int]") -> tuple[int, ...]:
    completed = ffi.new("CellMask[]", len(shapes))
    count = lib.win_check(marked, shapes, len(shapes), completed)
    return tuple(completed[0:count])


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


class Batch:
    """Cards and a pattern, held for the batch win checker. See csrc/batch.h."""

    def __init__(
        self, cells: "array[int]", size: int, label_count: int, shapes: "Sequence[int]"
    ) -> None:
        # The structure only points at these, so they must live as long as it does.
        self._cells = ffi.from_buffer("LabelId[]", cells)
        self._shapes = ffi.new("CellMask[]", shapes)
        self._batch = ffi.new(
            "Batch *",
            [self._cells, len(cells) // size**2, size, label_count, self._shapes, len(shapes)],
        )
        if not os.environ.get("BINGO_NO_SIMD"):
            self._packed = ffi.new("uint8_t[]", SIDE**2 * lib.batch_capacity(self._batch) + 63)
            # Loads that straddle a cache line cost two.
            offset = -int(ffi.cast("uintptr_t", self._packed)) % 64
            lib.batch_pack(self._batch, self._packed + offset)

    def win_times(self, called_at: "array[int]") -> list[int]:
        if len(called_at) != self._batch.label_count + 1:
            raise ValueError("called_at needs a time for every label")
        won_at = ffi.new("CallTime[]", lib.batch_capacity(self._batch))
        lib.batch_win_times(self._batch, ffi.from_buffer("CallTime[]", called_at), won_at)
        return list(ffi.unpack(won_at, self._batch.card_count))


class Simulation:
    """One thread's share of the games played with a batch. See csrc/simulate.h."""

    def __init__(self, batch: Batch, seed: int) -> None:
        self.games = 0
        self._batch = batch
        self._seed = seed % 2**64
        times = batch._batch.label_count + 1
        self._scratch = ffi.new("CallTime[]", lib.batch_capacity(batch._batch) + times)
        self._games_won_at = ffi.new("uint64_t[]", times)
        self._tally = ffi.new("Tally *", [self._games_won_at])

    def play(self, first: int, count: int) -> None:
        lib.simulate_games(self._batch._batch, self._seed, first, count, self._scratch, self._tally)
        self.games += count

    def tally(self) -> tuple[list[int], tuple[int, int, int]]:
        """The games won at each call; then the sums of winners, winners squared, and ties."""
        tally = self._tally
        return list(self._games_won_at), (tally.winners, tally.winners_squared, tally.ties)


def exact_odds(shapes: "Sequence[int]", free: int, cards: int) -> tuple[list[float], float, float]:
    """The chance of a winner by each call, the mean winners, and the chance of a tie."""
    odds = ffi.new("ExactOdds *")
    lib.odds_exact(shapes, len(shapes), free, cards, ffi.new("OddsWorkspace *"), odds)
    return list(odds.won_by), odds.mean_winners, odds.tie_probability
