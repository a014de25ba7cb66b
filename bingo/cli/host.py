"""`bingo host`: start or resume a night, and say where it is."""

import argparse
import asyncio
import contextlib
import socket
import sys
from collections.abc import Iterator
from pathlib import Path

from bingo.cli import options as shared
from bingo.cli.extras import needing
from bingo.cli.terminal import complain, say
from bingo.errors import HostError, UsageError
from bingo.host.night import Night
from bingo.host.store import Store
from bingo.model.deck import Deck
from bingo.text import counted

EXAMPLES = ["bingo host", "bingo host night.deck --sold 1-120 --lan"]
DEFAULT_PORT = 8075
DEFAULT_STATE = "bingo-night.state"
_OWN_DECK_CARDS = 500


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("deck", nargs="?", metavar="DECK", help="(default: deal a number deck)")
    shared.add_pattern(parser)
    parser.add_argument("--sold", metavar="RANGE", help="the cards on paper, such as 1-120,200")
    parser.add_argument(
        "--seed", type=shared.seed, metavar="N", help="predictable calls, for a rehearsal"
    )
    parser.add_argument("--own-cards", action="store_true", help="let bingo join bring a card")
    parser.add_argument("--lan", action="store_true", help="let in phones on this network")
    parser.add_argument(
        "--port", type=_port, metavar="N", help=f"0 picks a free one (default: {DEFAULT_PORT})"
    )
    parser.add_argument(
        "--state",
        metavar="FILE",
        help=f"where the night is kept (default: DECK.state, or {DEFAULT_STATE})",
    )


def _port(text: str) -> int:
    if (port := shared.whole_number(text)) > 65535:
        raise argparse.ArgumentTypeError("a port is from 0 to 65535")
    return port


def run(options: argparse.Namespace) -> int:
    with needing("host"):
        from bingo.host import addresses, server  # noqa: F401
    if options.deck is None and options.sold is not None:
        raise UsageError("--sold needs the DECK that the paper cards were printed from")
    deck = Deck.deal(_OWN_DECK_CARDS) if options.deck is None else Deck.load(options.deck)
    pattern = shared.pattern(options.pattern, deck.variant)
    sold = None if options.sold is None else shared.card_numbers(options.sold, deck, "--sold")
    path = options.state or (f"{Path(options.deck)}.state" if options.deck else DEFAULT_STATE)

    with contextlib.closing(Store(path)) as store:
        settings = store.settings()
        resumed = None if settings is None else Night(store, settings)
        if resumed:
            _check_same_night(resumed, deck, options, path)
        first_port = DEFAULT_PORT if options.port is None else options.port
        wanted_port = first_port if settings is None else options.port or settings.port
        with addresses.listen(wanted_port, on_lan=options.lan) as listener:
            port = listener.getsockname()[1]
            night = resumed or Night.create(store, deck, pattern, options.seed, port)
            store.set_port(port)
            night.allows_own_cards = options.own_cards
            if sold is not None:
                night.sell(sold)
            asyncio.run(
                _serve(night, listener, _summary(night, path, resumed is not None), options)
            )
    return 0


def _check_same_night(night: Night, deck: Deck, options: argparse.Namespace, path: str) -> None:
    advice = "name another file with --state to start a new night"
    if options.deck is not None and night.room.deck.id != deck.id:
        decks = f"{night.room.deck.id}, not {deck.id}"
        raise HostError(f"{path} is a night with a different deck ({decks}): {advice}")
    if options.seed not in (None, night.settings.seed):
        raise HostError(f"{path} is a night that was not started with this --seed: {advice}")


def _summary(night: Night, path: str, is_resumed: bool) -> str:
    room = night.room
    if not is_resumed:
        return f"Started a night with deck {room.deck.id}, kept in {path}."
    return (
        f"Resumed the night in {path}: round {len(room.rounds)} ({room.round.pattern.name}),"
        f" {counted(len(room.round.calls), 'call')}, {counted(len(room.players), 'player')}."
        " For a new night, name another file with --state."
    )


def _notes(night: Night, lan: list[str], options: argparse.Namespace) -> Iterator[str]:
    if not lan:
        cure = "connect to a network and start again" if options.lan else "add --lan for phones"
        yield f"Only this computer can join: {cure}."
    if lan[1:]:
        yield f"If phones cannot reach that address, try {' or '.join(lan[1:])}"
    if Path(options.pattern).stem.lower() not in ("line", night.room.round.pattern.name.lower()):
        yield "A resumed night keeps its pattern: change it on the caller's page."
    if options.deck and not night.room.sold:
        yield "If cards are out on paper, name them with --sold so that no phone gets one."


async def _serve(
    night: Night, listener: socket.socket, summary: str, options: argparse.Namespace
) -> None:
    from bingo.host import addresses, server
    from bingo.host.hall import Hall

    port = listener.getsockname()[1]
    local = f"http://{addresses.LOOPBACK}:{port}/"
    lan = [f"http://{address}:{port}/" for address in addresses.lan_addresses() if options.lan]
    hall = Hall(night, lan[0] if lan else local, complain)
    async with server.serving(hall, listener):
        say(
            summary,
            "",
            f"Caller:  {local}caller#{night.settings.caller_key}  (keep this one to yourself)",
            f"Board:   {local}board",
            f"Players: {hall.join_url}",
            "",
            *server.qr_code_lines(hall.join_url),
            "",
            *_notes(night, lan, options),
            "Ctrl-C stops the host, and the same command resumes the night.",
        )
        sys.stdout.flush()
        await asyncio.Event().wait()
