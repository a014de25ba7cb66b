"""A player without a browser: follows a host's calls, claims by itself, and reconnects."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncGenerator, AsyncIterator
from typing import NamedTuple
from urllib.parse import urlsplit

import aiohttp

from bingo.errors import HostError, UsageError
from bingo.formats.gametables import read_pattern
from bingo.host.wire import PROTOCOL_1_PATH, Message
from bingo.model.card import Card
from bingo.model.game import Game, replayed
from bingo.model.grid import Grid
from bingo.model.variant import Label
from bingo.text import quoted

GIVE_UP_SECONDS = 300
_HELLO, _JOIN = 1, 2
_NETWORK_ERRORS = (aiohttp.ClientError, OSError, TimeoutError)
_NONSENSE = (UsageError, ArithmeticError, LookupError, TypeError, ValueError, RecursionError)


class Seat(NamedTuple):
    """Everything a player can see."""

    name: str
    number: int
    card: Card
    letters: str
    round: int
    game: Game
    wins: list[tuple[int, str | None]]  # card and name, for the pattern being played
    clues: list[str]
    notice: str = ""  # why the last claim did not win

    @property
    def calls(self) -> list[Label]:
        return [label for (label,) in self.game.calls]

    @property
    def has_won(self) -> bool:
        return any(card == self.number for card, _ in self.wins)


def socket_url(address: str) -> str:
    with contextlib.suppress(ValueError):
        parts = urlsplit(address if "://" in address else f"http://{address}")
        scheme = {"http": "ws", "https": "wss"}.get(parts.scheme)
        if scheme and parts.hostname and parts.port != 0:
            return f"{scheme}://{parts.netloc}{PROTOCOL_1_PATH}"
    raise UsageError(f"{quoted(address)} is not an address like http://192.168.1.20:8075")


async def follow(
    address: str, name: str, code: str, own_card: Card | None
) -> AsyncGenerator[Seat | None, None]:
    """Each new state of the game, and None when the connection is lost."""
    url, loop = socket_url(address), asyncio.get_running_loop()
    hello = {"type": "hello", "role": "player", "token": secrets.token_urlsafe(16), "id": _HELLO}
    join = {
        "type": "join",
        "name": name,
        "code": code,
        "own_card": str(own_card) if own_card else None,
        "id": _JOIN,
    }
    give_up_at = None
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=5)) as session:
        while True:
            was_seated = False
            try:
                async with session.ws_connect(url, heartbeat=5) as socket:
                    async for seat in _play(socket, hello, None if give_up_at else join):
                        was_seated = True
                        yield seat
            except aiohttp.ClientConnectorCertificateError as error:
                raise HostError(
                    f"this computer does not trust the certificate of {address}: check the address,"
                    " or name the file of the certificate's authority in the variable SSL_CERT_FILE"
                ) from error
            except _NETWORK_ERRORS:
                pass
            if was_seated:
                give_up_at = loop.time() + GIVE_UP_SECONDS
                yield None
            if give_up_at is None or loop.time() > give_up_at:
                raise HostError(f"no bingo host answers at {address}")
            await asyncio.sleep(1)


async def _play(
    socket: aiohttp.ClientWebSocketResponse, hello: Message, join: Message | None
) -> AsyncIterator[Seat]:
    state: dict[str, Message] = {}
    notices: dict[int, str] = {}  # by round
    last_attempt = None
    await socket.send_json(hello)
    async for frame in socket:
        if frame.type is not aiohttp.WSMsgType.TEXT:
            return
        try:
            message = frame.json()
            state[message["type"]] = message
            if message["type"] == "reply" and message["id"] and not message["ok"]:
                raise HostError(f"the host refused: {message['message']}")
            if message["type"] == "you" and message["card"] is None:
                if message["removed"]:
                    raise HostError("the caller has removed you from the game")
                if join is None:
                    raise HostError("the host has started a different session: join it afresh")
                await socket.send_json(join)
            if message["type"] == "reply" and not message["ok"]:
                notices[state["round"]["number"]] = str(message["message"])
            elif message["type"] not in ("you", "round") or not state.get("you", {}).get("card"):
                continue
            seat = _seat(state["night"], state["round"], state["you"])
        except _NONSENSE as error:
            raise HostError("that is not a bingo host this version understands") from error
        attempt = (state["round"]["step"], seat.game.pattern)
        if seat.game.winners() and not seat.has_won and attempt != last_attempt:
            last_attempt = attempt
            await socket.send_json({"type": "claim"})
        yield seat._replace(notice=notices.get(seat.round, ""))


def _seat(night: Message, current: Message, you: Message) -> Seat:
    grid = Grid(night["size"], len(you["cells"]) // night["size"])
    card = Card(grid.in_rows(you["cells"]))
    pattern = read_pattern(current["pattern"], card.variant)
    game = replayed({you["card"]: card}, pattern, current["calls"])
    wins = [(w["card"], w["name"]) for w in current["wins"] if w["pattern"] == pattern.name]
    return Seat(
        you["name"],
        you["card"],
        card,
        night["letters"],
        current["number"],
        game,
        wins,
        list(current.get("clues", ())),
    )
