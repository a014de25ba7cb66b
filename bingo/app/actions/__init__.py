"""What the set-up page may ask. Each action calls what the commands call.

One that only looks is a plain function, and runs in a thread so that a session goes on
undisturbed. One that changes anything is a coroutine, and runs where the session does.
"""

import asyncio
from collections.abc import Awaitable, Mapping
from typing import Any

from bingo.app.actions import cards, games, keeping, playing, printing
from bingo.app.actions.desk import APP, Desk

__all__ = ["APP", "cards", "games", "keeping", "perform", "playing", "printing"]


async def perform(desk: Desk, fields: Mapping[str, object]) -> Any:
    request = APP.decode(fields)
    desk.hosting.refresh()
    reply = await asyncio.to_thread(APP.perform, desk, request)
    return await reply if isinstance(reply, Awaitable) else reply
