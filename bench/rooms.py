"""A host on loopback, with its caller and players."""

import contextlib
import re
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from crowd import Client, Crowd
from measure import BINGO, ENVIRONMENT

HOST = [*BINGO, "host", "--port", "0", "--seed", "1"]
BASELINE = [sys.executable, str(Path(__file__).resolve().with_name("bare_host.py"))]


class Room:
    """A caller and the players, who speak protocol 1."""

    path = "v1/socket"
    most_megabytes = 100
    languages: Sequence[str] = ("en",)

    def __init__(self, pid: int, url: str, key: str) -> None:
        self._process = Path(f"/proc/{pid}")
        self.crowd = Crowd(url + self.path)
        self.caller = self.crowd.connect(role="caller", key=key)
        self.players: list[Client] = []
        self.calls = 0

    def join(self, **choices: object) -> Client:
        language = self.languages[len(self.players) % len(self.languages)]
        player = self.crowd.connect(role="player", token=secrets.token_hex(16), language=language)
        self.players.append(player)
        player.ask(type="join", name=f"Player {len(self.players)}", **choices)
        return player

    def seat(self, count: int) -> None:
        for _ in range(count):
            self.join()
        self.crowd.wait_for_replies()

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


class PagesRoom(Room):
    path = "page/socket"
    most_megabytes = 10

    def seat(self, count: int) -> None:
        super().seat(count)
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
