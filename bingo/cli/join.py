"""`bingo join`: a hosted session on the LINUX game's screen."""

import argparse
import asyncio
import contextlib
import os
import sys
import threading
from collections.abc import AsyncGenerator
from typing import TYPE_CHECKING

from bingo.cli.drawing import show_card
from bingo.cli.terminal import clear_screen, is_terminal, say
from bingo.extras import needing
from bingo.formats import linuxcard
from bingo.model.card import Card
from bingo.text import listed

if TYPE_CHECKING:
    from bingo.host.client import Seat

EXAMPLES = [
    "bingo join http://192.168.1.20:8075 --name Ada",
    "bingo join 192.168.1.20:8075 goodInput",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help="the players' address")
    parser.add_argument(
        "card", nargs="?", metavar="CARDFILE", help="your own card, if the host has --own-cards"
    )
    parser.add_argument("--name", default="", help="(default: a made-up one)")
    parser.add_argument("--code", default="", help="the join code, if the caller requires one")


def run(options: argparse.Namespace) -> int:
    with needing("host"):
        from bingo.host.client import follow
    own_card = None if options.card is None else Card.load(options.card)
    with contextlib.suppress(asyncio.CancelledError):
        asyncio.run(_play(follow(options.url, options.name, options.code, own_card)))
    return 0


async def _play(seats: "AsyncGenerator[Seat | None]") -> None:
    """At a keyboard the session goes on until q; a script is done when it has won."""
    is_attended = is_terminal(0)
    _quit_on_q(is_attended)
    shown = None
    async with contextlib.aclosing(seats):
        async for seat in seats:
            picture = seat and (
                seat.name,
                seat.round,
                seat.game.pattern,
                seat.calls,
                seat.clues,
                seat.wins,
                seat.notice,
            )
            if picture == shown:
                continue
            shown = picture
            clear_screen()
            if seat is None:
                say("Connection lost. Trying again (q and Enter to quit)")
            else:
                _show(seat)
            sys.stdout.flush()
            if seat and seat.has_won and not is_attended:
                return


def _quit_on_q(is_attended: bool) -> None:
    loop, playing = asyncio.get_running_loop(), asyncio.current_task()
    assert playing

    def read_keys() -> None:
        with contextlib.suppress(OSError, RuntimeError):  # No input, or the session is over.
            while (keys := os.read(0, 4096)) and b"q" not in keys:
                pass
            if keys or is_attended:
                loop.call_soon_threadsafe(playing.cancel)

    if sys.stdin:  # A thread, since Windows' event loop cannot watch a keyboard.
        threading.Thread(target=read_keys, daemon=True).start()


def _show_linux_screen(seat: "Seat") -> None:
    variant, calls = seat.card.variant.lettered(seat.letters), seat.calls
    say(" ".join(["CallList:", *map(variant.call_name, calls)]), "", "   ".join(seat.letters))
    for row in seat.card.rows:
        cells = (variant.cell_text(cell) + ("m" if cell in (None, *calls) else " ") for cell in row)
        say(" ".join(cells).rstrip())


def _show(seat: "Seat") -> None:
    if seat.card.variant.balls == linuxcard.VARIANT.balls:
        _show_linux_screen(seat)
    else:
        say(f"CallList: {', '.join(map(str, seat.clues or seat.calls))}".rstrip(), "")
        show_card(seat.card, seat.game.marked(seat.number))
    others = [name or f"card {card}" for card, name in seat.wins if card != seat.number]
    if seat.has_won:
        say("WINNER")
    elif seat.notice:
        say(f"{seat.notice[0].upper()}{seat.notice[1:]}.")
    if others:
        say(f"{'Also won' if seat.has_won else 'Won'} by {listed(others)}")
    if is_terminal(0) or not seat.has_won:
        pattern = seat.game.pattern.name
        say(f"{seat.name}, card {seat.number}: round {seat.round}, {pattern} (q and Enter to quit)")
