"""A night in progress: who is connected, telling them what changed, and the auto-caller."""

import asyncio
import functools
import json
from collections.abc import Callable

from bingo.errors import BingoError, WriteError
from bingo.host import views
from bingo.host.connection import Connection
from bingo.host.lengths import background_worker, expected_calls
from bingo.host.night import Night
from bingo.host.wire import Message

# The caller's list of players can wait this long, so that a rush at the door is one update.
_DESK_DELAY = 0.1


def encode(kind: str, fields: Message) -> str:
    return json.dumps({"type": kind, **fields}, separators=(",", ":"))


class Hall:
    def __init__(self, night: Night, join_url: str, warn: Callable[[str], None]) -> None:
        self.night = night
        self.join_url = join_url
        self.connections: set[Connection] = set()
        self._warn = warn
        self._callers: set[Connection] = set()
        self._players: dict[str, set[Connection]] = {}
        self._round_text = functools.cache(self._compose_round)
        self._next_call: asyncio.TimerHandle | None = None
        self._desk_update: asyncio.TimerHandle | None = None
        self._expected_calls: dict[str, float] = {}
        self._estimated_for = 0
        self._worker = background_worker()
        self._estimator: asyncio.Task[None] | None = None

    def admit(self, connection: Connection) -> None:
        """Bring a client that has said hello up to date."""
        connection.send(
            "night", lambda: encode("night", views.night(self.night.room, self.join_url))
        )
        connection.send("round", self._round_text)
        if connection.role == "player":
            self._players.setdefault(connection.token, set()).add(connection)
            self.tell_player(connection.token)
        elif connection.role == "caller":
            self._callers.add(connection)
            connection.send("desk", self._compose_desk)
        self.tell_callers()

    def release(self, connection: Connection) -> None:
        self.connections.discard(connection)
        self._callers.discard(connection)
        if connection.role == "player":
            self._players[connection.token].discard(connection)
            if not self._players[connection.token]:
                del self._players[connection.token]
                self.tell_callers()

    def tell_everyone(self) -> None:
        self._round_text.cache_clear()
        for connection in self.connections:
            if connection.role:
                connection.send("round", self._round_text)

    def tell_player(self, token: str) -> None:
        for connection in self._players.get(token, ()):
            connection.send("you", lambda: encode("you", views.you(self.night.room, token)))

    def tell_players(self) -> None:
        for token in self._players:
            self.tell_player(token)

    def tell_callers(self) -> None:
        if self._callers and self._desk_update is None:
            self._desk_update = asyncio.get_running_loop().call_later(_DESK_DELAY, self._send_desk)

    def report(self, error: BingoError) -> None:
        """A failed write concerns the whole night, whoever's request it was."""
        if isinstance(error, WriteError):
            self._warn(str(error))
            self.stop_auto_call()
            for caller in self._callers:
                caller.send("alert", lambda: encode("alert", {"message": str(error)}))

    def _compose_round(self) -> str:
        return encode("round", views.current_round(self.night.room, self.is_auto_calling))

    def _compose_desk(self) -> str:
        return encode("desk", views.desk(self.night.room, self._players, self._expected_calls))

    def _send_desk(self) -> None:
        self._desk_update = None
        for caller in self._callers:
            caller.send("desk", self._compose_desk)
        room = self.night.room
        in_play = max(1, len(room.sold) + len(room.players))
        if in_play != self._estimated_for and self._estimator is None:
            self._estimator = asyncio.create_task(self._estimate(in_play))

    async def _estimate(self, in_play: int) -> None:
        room, loop = self.night.room, asyncio.get_running_loop()
        current_first = sorted(room.patterns.values(), key=lambda p: p is not room.round.pattern)
        for pattern in current_first:
            calls = await loop.run_in_executor(
                self._worker, expected_calls, room.deck, in_play, pattern
            )
            if calls is not None:
                self._expected_calls[pattern.name] = round(calls, 1)
            if pattern is room.round.pattern:
                self.tell_callers()
        self._estimated_for, self._estimator = in_play, None
        self.tell_callers()

    @property
    def is_auto_calling(self) -> bool:
        return self._next_call is not None

    def schedule_auto_call(self) -> None:
        """Make the next call a full pace from now."""
        if self._next_call:
            self._next_call.cancel()
        loop = asyncio.get_running_loop()
        self._next_call = loop.call_later(self.night.room.pace, self._auto_call)
        self.tell_everyone()

    def stop_auto_call(self) -> None:
        if self._next_call:
            self._next_call.cancel()
        self._next_call = None
        self.tell_everyone()

    def _auto_call(self) -> None:
        try:
            self.night.call_next()
        except BingoError as error:
            self.report(error)
            self.stop_auto_call()
        else:
            self.schedule_auto_call()
