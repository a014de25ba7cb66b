"""Home, for ten bingos with 1,000 sessions between them and with 10,000."""

import asyncio
import datetime
import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from bingo.app import actions
from bingo.app.actions.desk import Desk

BINGOS = 10
FEW, MANY = 1_000, 10_000
TARGET = 2
WEEK = 7 * 24 * 3600


async def fill(desk: Desk, sessions: int) -> None:
    """Each bingo is played once, and that file is copied for each week before."""
    for _ in range(BINGOS):
        setup = {"draft": {"balls": 75}, "guests": 30, "paper": "cards", "games": [{}]}
        made = await actions.perform(desk, {"type": "create", **setup})
        await actions.perform(desk, {"type": "start", "bingo_id": made["bingo_id"]})
        await actions.perform(desk, {"type": "stop"})
    for played in list(desk.library.folder.glob("*/*.state")):
        for weeks in range(1, sessions // BINGOS):
            then = time.time() - weeks * WEEK
            copy = played.with_name(f"cards.deck.{datetime.date.fromtimestamp(then)}.state")
            os.utime(shutil.copyfile(played, copy), (then, then))
        os.utime(played.parent, (time.time() - WEEK,) * 2)


async def visit(desk: Desk) -> float:
    start = time.perf_counter()
    await actions.perform(desk, {"type": "library"})
    return time.perf_counter() - start


async def later_visit(sessions: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        await fill(desk := Desk(Path(folder), 0, print, lambda: None), sessions)
        first = await visit(desk)
        later = statistics.median([await visit(desk) for _ in range(50)])
    print(f"{sessions:,} sessions: first visit {first * 1000:.0f} ms, later {later * 1000:.1f} ms")
    return later


def main() -> None:
    few, many = (asyncio.run(later_visit(sessions)) for sessions in (FEW, MANY))
    print(f"ten times the sessions: a later visit takes {many / few:.2f} times as long")
    if many / few > TARGET:
        sys.exit(f"that is over {TARGET} times")


if __name__ == "__main__":
    main()
