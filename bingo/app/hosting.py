"""The night that the app is hosting. It has a server of its own, which alone faces phones."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from bingo.app.fields import Fields, optional
from bingo.app.library import CURRENT_NIGHT, Event
from bingo.errors import HostError, UsageError
from bingo.formats.ranges import read_books, read_ranges
from bingo.host import server
from bingo.host.addresses import LOOPBACK
from bingo.host.network import DEFAULT_PORT, Network
from bingo.host.night import calling, opening
from bingo.host.night.service import Night
from bingo.host.pages import desk
from bingo.host.session import Session


class Hosting:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._cleanup = contextlib.AsyncExitStack()
        self._session: Session | None = None
        self._notes: list[str] = []

    @property
    def session(self) -> Session:
        if self._session is None:
            raise UsageError("no night is running")
        return self._session

    def night_at(self, path: Path) -> Night | None:
        """The running night, if it is that one or in that folder."""
        night = self._session.night if self._session else None
        return night if night and Path(night.store.path).is_relative_to(path) else None

    def state(self) -> Fields | None:
        if self._session is None:
            return None
        night, url = self._session.night, self._session.network.local_url
        return {
            "event": Path(night.store.path).parent.name,
            "night": Path(night.store.path).name,
            "title": night.room.title,
            "caller_url": f"{url}caller#{night.settings.caller_key}",
            "board_url": f"{url}board",
            "network": desk.network(self._session),
            "players": len(night.room.guests),
            "notes": self._notes,
        }

    async def start(self, event: Event, request: Fields) -> None:
        """Resume the night that is named, or else start one."""
        if self._session:
            raise UsageError("a night is running: end it first")
        name = optional(request, "night", str)
        path = str(event.night(name) if name else event.folder / CURRENT_NIGHT)
        async with contextlib.AsyncExitStack() as cleanup:
            night = opening.resume(path) if name else None
            if night:
                cleanup.callback(night.store.close)
            wishes = opening.Wishes(night.room.deck) if night else _wishes(event, request)
            phones = optional(request, "phones", bool)
            is_open = _had_phones(night) if phones is None else phones
            network = _listen(night.settings.port if night else DEFAULT_PORT, is_open)
            cleanup.callback(network.close)
            if night is None:
                opening.file_away(path)
                night = opening.start(path, wishes, network.port)
                cleanup.callback(night.store.close)
            network.return_to(night.room.address)
            self._notes = opening.open_doors(night, wishes, network.port, network.join_url)
            if wishes.programme:  # A phone may hold as many cards as a guest with paper does.
                calling.change_rules(night, {"most_cards": wishes.programme[0].per_book})
            session = Session(night, network, self._warn)
            await cleanup.enter_async_context(server.serving(session))
            self._session, self._cleanup = session, cleanup.pop_all()

    async def end(self) -> None:
        if self._session:
            await self._session.say_farewell("ended")
        await self.stop()

    async def stop(self) -> None:
        await self._cleanup.aclose()
        self._session = None


def _wishes(event: Event, request: Fields) -> opening.Wishes:
    programme, sold = event.programme(), optional(request, "sold", str)
    if sold is None:
        cards = None
    elif request.get("books") is True:
        cards = programme.cards_in(read_books(sold, programme))
    else:
        cards = read_ranges(sold, len(programme.deck))
    is_self_marked = request.get("self_marked") is True
    return opening.Wishes(
        programme.deck, programme=programme.games, sold=cards, self_marked=is_self_marked
    )


def _had_phones(night: Night | None) -> bool:
    address = night.room.address if night else None
    return address is not None and urlsplit(address).hostname != LOOPBACK


def _listen(port: int, is_open: bool) -> Network:
    """There is no option to mend a busy port with, so any free one will do."""
    try:
        return Network(port, is_open=is_open)
    except HostError:
        return Network(0, is_open=is_open)
