"""Windows' event loop, made to outlast a phone that drops out while it is connecting.

As it comes, that loop closes the listening socket, and nobody else can join.
"""

import asyncio
import socket
import sys
from typing import Any

assert sys.platform == "win32"


def new_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.ProactorEventLoop(_Proactor())
    loop.set_exception_handler(_report_unless_dropped)
    return loop


class _Proactor(asyncio.IocpProactor):
    def accept(self, listener: socket.socket) -> "asyncio.Future[Any]":
        return asyncio.ensure_future(self._accept_next(listener))

    async def _accept_next(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)
            except OSError:
                if listener.fileno() == -1:
                    raise
                await asyncio.sleep(0.01)


def _report_unless_dropped(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Windows has many codes for a lost connection, and the loop would print a traceback."""
    error = context.get("exception")
    if not (isinstance(error, OSError) and error.filename is None):
        loop.default_exception_handler(context)
