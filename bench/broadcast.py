"""A full room on loopback: how soon 1,000 tapping players hear a call, and what that costs."""

import random
import resource
import statistics
import sys
import time

from rooms import BASELINE, HOST, PagesRoom, Room, hosted

PLAYERS = 1000
CALLS, TAPPING_SECONDS = 15, 2
CLAIMS, CLAIMING_SECONDS = 200, 10
BALLS = 75
LANGUAGES = ("en", "es", "pt", "de", "fr")
MIXED_CALLS, MIXED_TARGET = 60, 1.1


def call_and_tap(room: Room, chance: random.Random) -> list[float]:
    """Milliseconds until each player heard. The last taps are still in flight on return."""
    start = time.perf_counter()
    room.call()
    room.crowd.wait_for(lambda: all(player.heard_calls_at > start for player in room.players))
    delays = [1000 * (player.heard_calls_at - start) for player in room.players]
    for turn, player in enumerate(chance.sample(room.players, PLAYERS), 1):
        room.crowd.listen_until(start + TAPPING_SECONDS * turn / PLAYERS)
        room.tap(player)
    return delays


def time_calls(name: str, room: Room) -> float:
    """Returns the 99th percentile."""
    room.seat(PLAYERS)
    chance, cpu_before = random.Random(1), room.cpu_seconds()
    delays = [delay for _ in range(CALLS) for delay in call_and_tap(room, chance)]
    room.crowd.wait_for_replies()
    percentiles = statistics.quantiles(delays, n=100)
    print(
        f"{name}: median {percentiles[49]:.0f} ms, 99% within {percentiles[98]:.0f} ms,"
        f" {1000 * (room.cpu_seconds() - cpu_before) / CALLS:.0f} ms of CPU for a call and"
        f" its taps, {room.peak_megabytes():.0f} MB"
    )
    return percentiles[98]


def weigh_claims(name: str, room: Room) -> float:
    """Returns the megabytes sent. Every ball is called first, so that every claim is good."""
    while room.calls < BALLS:
        room.call()
    room.crowd.wait_for_replies()
    room.crowd.listen_until(time.perf_counter() + 1)
    before = sum(player.bytes_received for player in room.players)
    start = time.perf_counter()
    for turn, player in enumerate(room.players[:CLAIMS], 1):
        room.crowd.listen_until(start + CLAIMING_SECONDS * turn / CLAIMS)
        player.ask(type="claim", game=1)
    room.crowd.wait_for(lambda: all(room.wins_known_to(p) == CLAIMS for p in room.players))
    megabytes = (sum(player.bytes_received for player in room.players) - before) / 1e6
    print(f"{name}: {megabytes:.1f} MB to tell everyone of {CLAIMS} claims")
    return megabytes


def cost_of_a_call(room: Room) -> float:
    """Milliseconds of the host's processor time, with any news that it holds back."""
    start, cpu_before = time.perf_counter(), room.cpu_seconds()
    room.call()
    room.crowd.wait_for(lambda: all(player.heard_calls_at > start for player in room.players))
    room.crowd.listen_until(time.perf_counter() + 0.15)
    return 1000 * (room.cpu_seconds() - cpu_before)


def compare_languages() -> None:
    """Two hosts call in turn, so that both meet the same load on the machine."""
    with hosted(HOST, PagesRoom) as plain, hosted(HOST, PagesRoom) as mixed:
        mixed.languages = LANGUAGES
        plain.seat(PLAYERS)
        mixed.seat(PLAYERS)
        pairs = [(cost_of_a_call(plain), cost_of_a_call(mixed)) for _ in range(MIXED_CALLS)]
    one, five = map(statistics.median, zip(*pairs, strict=True))
    ratio = statistics.median(second / first for first, second in pairs)
    print(f"a call: {one:.1f} ms of CPU in one language, {five:.1f} in five, {ratio:.2f} times")
    if ratio > MIXED_TARGET:
        sys.exit(f"mixed languages must cost at most {MIXED_TARGET} times one")


def main() -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, most_files))
    compare_languages()
    with hosted(BASELINE, Room) as room:
        baseline = time_calls("bare aiohttp", room)
    for name, kind in {"pages": PagesRoom, "protocol 1": Room}.items():
        with hosted(HOST, kind) as room:
            print(f"{name}: at 99%, {time_calls(name, room) / baseline:.2f} times the baseline")
            if weigh_claims(name, room) >= room.most_megabytes:
                sys.exit(f"{name}: claims must cost under {room.most_megabytes} MB")


if __name__ == "__main__":
    main()
