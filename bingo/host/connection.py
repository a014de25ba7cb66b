"""One client's WebSocket. Sending never waits, so a stalled client delays only itself."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from aiohttp import web

from bingo.host.wire import Message

if TYPE_CHECKING:
    from bingo.host.dialect import Dialect

_MOST_UNSENT = 200
# Requests a second, and how many may come at once.
_ALLOWANCES = {False: (20, 100), True: (200, 1000)}


class Connection:
    def __init__(
        self, socket: web.WebSocketResponse, abort: Callable[[], None], dialect: "Dialect"
    ) -> None:
        self.dialect = dialect
        self.role: str | None = None
        self.token = ""
        self.abort = abort
        self.sent: dict[str, str] = {}  # the latest text of each view
        self.needs_own_view = True
        self.replies: list[Message] = []
        self._socket = socket
        self._has_news = asyncio.Event()
        self._debt = 0.0
        self._last_request = time.monotonic()

    def wake(self) -> None:
        """Send whatever has changed. It is composed as it leaves, so a slow client skips ahead."""
        self._has_news.set()

    def reply(self, reply: Message) -> None:
        self.replies.append(reply)
        self.needs_own_view = True
        self.wake()
        if len(self.replies) > _MOST_UNSENT:
            self.abort()

    def is_within_allowance(self) -> bool:
        """Count a request against a leaky bucket."""
        rate, burst = _ALLOWANCES[self.role == "caller"]
        now = time.monotonic()
        self._debt = max(0, self._debt - (now - self._last_request) * rate) + 1
        self._last_request = now
        return self._debt <= burst

    async def keep_sending(self, compose: Callable[["Connection"], Iterable[str]]) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                await self._has_news.wait()
                self._has_news.clear()
                for frame in compose(self):
                    await self._socket.send_str(frame)
