"""A full room on loopback: how soon 1,000 tapping players hear a call, and what claims cost."""

import contextlib
import random
import re
import resource
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from crowd import Client, Crowd
from measure import BINGO, ENVIRONMENT

PLAYERS = 1000
CALLS, TAPPING_SECONDS = 15, 2
CLAIMS, CLAIMING_SECONDS = 200, 10
BALLS = 75

HOST = [*BINGO, "host", "--port", "0", "--seed", "1"]
BASELINE = [sys.executable, str(Path(__file__).resolve().with_name("bare_host.py"))]


class Room:
    """A caller and the players, who speak protocol 1."""

    path = "v1/socket"
    most_megabytes = 100

    def __init__(self, pid: int, url: str, key: str) -> None:
        self._process = Path(f"/proc/{pid}")
        self.crowd = Crowd(url + self.path)
        self.caller = self.crowd.connect(role="caller", key=key)
        self.players = [
            self.crowd.connect(role="player", token=secrets.token_hex(16)) for _ in range(PLAYERS)
        ]
        for number, player in enumerate(self.players):
            player.ask(type="join", name=f"Player {number}")
        self.crowd.wait_for_replies()
        self.calls = 0

    def call(self) -> None:
        self.calls += 1
        self.caller.ask(type="call", step=self.calls)

    def tap(self, player: Client) -> None:
        player.ask(type="mark", round=1, cell=self.calls, on=True)

    def wins_known_to(self, player: Client) -> int:
        return len(player.latest("wins")["wins"])

    def cpu_seconds(self) -> float:
        """Of the server's main thread."""
        return int((self._process / "schedstat").read_text().split()[0]) / 1e9

    def peak_megabytes(self) -> float:
        return int((self._process / "status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


class RoomOfPages(Room):
    path = "page/socket"
    most_megabytes = 10

    def __init__(self, pid: int, url: str, key: str) -> None:
        super().__init__(pid, url, key)
        self._cards = {p: p.latest("you")["you"]["cards"][0]["number"] for p in self.players}

    def call(self) -> None:
        self.calls += 1
        self.caller.ask(type="call", game=1, place=self.calls)

    def tap(self, player: Client) -> None:
        player.ask(type="mark", game=1, card=self._cards[player], cell=self.calls, on=True)

    def wins_known_to(self, player: Client) -> int:
        return sum(entry["count"] for entry in player.latest("wins")["wins"]["list"])


@contextlib.contextmanager
def hosted(command: Sequence[str], kind: type[Room]) -> Iterator[Room]:
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE) as server,
    ):
        assert server.stdout
        try:
            matches = (re.search(r"(http://\S+/)caller#(\S+)", x.decode()) for x in server.stdout)
            room = kind(server.pid, *next(filter(None, matches)).groups())
            with contextlib.closing(room.crowd):
                yield room
        finally:
            server.kill()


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


def main() -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, most_files))
    with hosted(BASELINE, Room) as room:
        baseline = time_calls("bare aiohttp", room)
    for name, kind in {"pages": RoomOfPages, "protocol 1": Room}.items():
        with hosted(HOST, kind) as room:
            print(f"{name}: at 99%, {time_calls(name, room) / baseline:.2f} times the baseline")
            if weigh_claims(name, room) >= room.most_megabytes:
                sys.exit(f"{name}: claims must cost under {room.most_megabytes} MB")


if __name__ == "__main__":
    main()
