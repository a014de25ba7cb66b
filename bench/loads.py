"""The host's costliest sessions: thousands of books sold, and phones that it marks itself."""

import contextlib
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from bingo import Deck

from crowd import Client
from rooms import BASELINE, HOST, PagesRoom, Room, hosted

FEW_BOOKS, MANY_BOOKS, GAMES, TURNS = 150, 5000, 10, 30
PHONES, STRIP, BALLS = 300, 6, 90
# Long enough for the news that the host holds back, so that its cost is counted.
SETTLING_SECONDS = 0.15


class Ratio(NamedTuple):
    name: str
    milliseconds: float
    baseline: float
    target: float | None = None

    @property
    def is_met(self) -> bool:
        return self.target is None or self.milliseconds <= self.target * self.baseline

    def __str__(self) -> str:
        return (
            f"{self.name}: {self.milliseconds:.2f} ms against {self.baseline:.2f} ms,"
            f" {self.milliseconds / self.baseline:.2f} times"
        ) + (f" (at most {self.target})" if self.target else "")


def cpu_milliseconds(room: Room, action: Callable[[], object]) -> float:
    before = room.cpu_seconds()
    action()
    room.crowd.wait_for_replies()
    room.crowd.listen_until(time.perf_counter() + SETTLING_SECONDS)
    return 1000 * (room.cpu_seconds() - before)


def costs_with_books(folder: Path, sold: int) -> tuple[float, float]:
    """Of a call, and of a join."""
    files = [str(folder / "books.deck"), "--programme", str(folder / "books.toml")]
    with hosted([*HOST, *files, "--books", f"1-{sold}", "--state", "night"], PagesRoom) as room:
        room.crowd.wait_for_replies()
        joins = [cpu_milliseconds(room, room.join) for _ in range(TURNS)]
        calls = [cpu_milliseconds(room, room.call) for _ in range(TURNS)]
    return statistics.median(calls), statistics.median(joins)


def books() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        Deck.deal(GAMES * MANY_BOOKS + 1000, seed=1).save(folder / "books.deck")
        (folder / "books.toml").write_text(f"books = {MANY_BOOKS}\n" + "[[game]]\n" * GAMES)
        few, many = (costs_with_books(folder, sold) for sold in (FEW_BOOKS, MANY_BOOKS))
    for action, cost, baseline in zip(("call", "join"), many, few, strict=True):
        yield Ratio(f"A {action} with {MANY_BOOKS:,} books, against {FEW_BOOKS}", cost, baseline, 2)


class Call(NamedTuple):
    cpu_milliseconds: float
    milliseconds_to_reach_most: float
    milliseconds_to_mark_most: float


def timed_call(room: Room) -> Call:
    start = time.perf_counter()

    def call() -> None:
        room.call()
        room.crowd.wait_for(lambda: all(phone.heard_calls_at > start for phone in room.players))

    cost = cpu_milliseconds(room, call)
    calls = [1000 * (phone.heard_calls_at - start) for phone in room.players]
    marks = [1000 * (phone.heard_marks_at - start) for phone in room.players]
    return Call(cost, *(statistics.quantiles(delays, n=100)[98] for delays in (calls, marks)))


def strips(rule: str, *, late_claims_good: bool) -> Iterator[Ratio]:
    with contextlib.ExitStack() as stack:
        deck = Path(stack.enter_context(tempfile.TemporaryDirectory()), "strips.deck")
        Deck.deal(PHONES * STRIP, balls=BALLS, seed=1).save(deck)
        room = stack.enter_context(hosted([*HOST, str(deck)], PagesRoom))
        bare = stack.enter_context(hosted(BASELINE, Room))
        rules = {"most_cards": STRIP, "late_claims_good": late_claims_good}
        room.caller.ask(type="rules", changes=rules)
        room.crowd.wait_for_replies()
        for _ in range(PHONES):
            room.join(count=STRIP).ask(type="auto_mark", on=True)
            bare.join()
        for each in (room, bare):
            each.crowd.wait_for_replies()
            each.crowd.listen_until(time.perf_counter() + 3)
        calls, bare_calls = zip(
            *((timed_call(room), timed_call(bare)) for _ in range(BALLS)), strict=True
        )
        check_is_marked_in_full(room.players[-1])
    costs, reaches, markings = zip(*calls, strict=True)
    last, first = statistics.mean(costs[-10:]), statistics.mean(costs[:10])
    name = f"{rule}: the last ten calls to the strips, against the first"
    yield Ratio(name, last, first, 2 if late_claims_good else 1.5)
    bare_reach = statistics.median(call.milliseconds_to_reach_most for call in bare_calls)
    name = f"{rule}: a call reaching 99% of them, against bare aiohttp"
    yield Ratio(name, statistics.median(reaches), bare_reach, 4)
    yield Ratio(f"{rule}: its marks reaching them", statistics.median(markings), bare_reach, 4)


def check_is_marked_in_full(phone: Client) -> None:
    if list(map(len, phone.latest("progress")["progress"]["marks"])) != [15] * STRIP:
        sys.exit("the host did not mark the strips")


def ratios() -> Iterator[Ratio]:
    yield from books()
    yield from strips("Lenient", late_claims_good=True)
    yield from strips("Strict", late_claims_good=False)


def main() -> None:
    missed = 0
    for ratio in ratios():
        print(ratio, flush=True)
        missed += not ratio.is_met
    if missed:
        sys.exit(f"targets missed: {missed}")


if __name__ == "__main__":
    main()
