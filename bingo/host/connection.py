"""One client's WebSocket. Sending never waits, so a stalled client delays only itself."""

import asyncio
import contextlib
import time
from collections.abc import Callable

from aiohttp import web

_MOST_UNSENT = 200
# Requests a second, and how many may come at once.
_ALLOWANCES = {False: (20, 100), True: (200, 1000)}


class Connection:
    def __init__(self, socket: web.WebSocketResponse, abort: Callable[[], None]) -> None:
        self.role: str | None = None
        self.token = ""
        self._socket = socket
        self.abort = abort
        self._unsent: dict[object, Callable[[], str]] = {}
        self._has_unsent = asyncio.Event()
        self._debt = 0.0
        self._last_request = time.monotonic()

    def send(self, topic: object, compose: Callable[[], str]) -> None:
        """Queue a message. It is composed as it leaves, and replaces any unsent on its topic."""
        self._unsent[topic] = compose
        self._has_unsent.set()
        if len(self._unsent) > _MOST_UNSENT:
            self.abort()

    def is_within_allowance(self) -> bool:
        """Count a request against a leaky bucket."""
        rate, burst = _ALLOWANCES[self.role == "caller"]
        now = time.monotonic()
        self._debt = max(0, self._debt - (now - self._last_request) * rate) + 1
        self._last_request = now
        return self._debt <= burst

    async def keep_sending(self) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                await self._has_unsent.wait()
                self._has_unsent.clear()
                while self._unsent:
                    compose = self._unsent.pop(next(iter(self._unsent)))
                    await self._socket.send_str(compose())
