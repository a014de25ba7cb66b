"""The session that the app is hosting. It has a server of its own, which alone faces phones."""

import contextlib
import functools
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypedDict
from urllib.parse import urlsplit

from bingo.app import editing
from bingo.app.backups import SESSION
from bingo.app.bingos import Bingo, Contents
from bingo.app.fields import Fields, optional
from bingo.app.just_call import is_just_calling
from bingo.app.paper import union
from bingo.app.plans import Plan
from bingo.app.sessions import StoredSession
from bingo.errors import HostError, UsageError, WriteError
from bingo.formats.ranges import read_books, read_ranges
from bingo.host import server
from bingo.host.addresses import LOOPBACK
from bingo.host.host import Host
from bingo.host.network import DEFAULT_PORT, Network
from bingo.host.pages import caller_views
from bingo.host.starting import started
from bingo.language import ENGLISH, speaking, tr
from bingo.model.deck import DEFAULT_TITLE, Deck
from bingo.model.programme import MAX_GAMES, PlannedGame
from bingo.model.ranges import Ranges
from bingo.session import calling, door, opening
from bingo.session.journal import planned_fields
from bingo.session.session import Session, UnconfirmedError
from bingo.text import tidy_spaces


class HostedSession(TypedDict):
    bingo_id: str
    session: str
    title: str
    deck: str
    caller_url: str
    board_url: str
    network: caller_views.Network
    players: int
    is_just_calling: bool
    notes: list[str]


class AppStatus(TypedDict):
    hosting: HostedSession | None


class Hosting:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._cleanup = contextlib.AsyncExitStack()
        self._host: Host | None = None
        self._notes: list[str] = []

    @property
    def host(self) -> Host:
        if self._host is None:
            raise UsageError(tr("no session is running"))
        return self._host

    @property
    def running(self) -> StoredSession | None:
        return StoredSession.of(self._host.session, is_running=True) if self._host else None

    def session_of(self, bingo: Bingo) -> Session | None:
        session = self._host.session if self._host else None
        return session if session and Path(session.store.path).parent == bingo.folder else None

    def status(self) -> AppStatus:
        if self._host is None:
            return AppStatus(hosting=None)
        session, url = self._host.session, self._host.network.local_url
        hosted: HostedSession = {
            "bingo_id": Bingo(Path(session.store.path).parent).id,
            "session": session.id,
            "title": session.room.title or DEFAULT_TITLE,
            "deck": session.room.deck.id,
            "caller_url": f"{url}caller#{session.settings.caller_key}",
            "board_url": f"{url}board",
            "network": caller_views.network(self._host),
            "players": len(session.room.guests),
            "is_just_calling": session.room.is_just_calling,
            "notes": [*self._notes, *_about_proxy(self._host.network)],
        }
        return AppStatus(hosting=hosted)

    async def start(
        self, bingo: Bingo, contents: Contents, path: Path | None, wish: Fields
    ) -> None:
        """Resume the session at `path`, or else start one."""
        if self._host:
            raise UsageError(tr("a session is running: end it first"))
        wishes = functools.partial(_wishes, contents, wish)
        listen = functools.partial(_listen, optional(wish, "phones", bool))
        name = str(path or opening.filed_name(str(bingo.folder / SESSION), time.time()))
        async with contextlib.AsyncExitStack() as cleanup:
            start = cleanup.enter_context(started(name, wishes, listen, afresh=not path))
            music_folder = contents.deck.variant.music_folder
            host = Host(start.session, start.network, self._warn, music_folder=music_folder)
            if not is_just_calling(contents.deck):
                host.replan = functools.partial(_replan, bingo, start.session)
            with speaking(ENGLISH):  # Or its tasks would keep the language of this request.
                await cleanup.enter_async_context(server.serving(host))
            notes = [*start.notes, *_about_doubles(start.session)]
            self._host, self._notes, self._cleanup = host, notes, cleanup.pop_all()

    def check_can_follow(self, bingo: Bingo, before: Plan, after: Plan, *, is_sure: bool) -> None:
        if session := self.session_of(bingo):
            calling.check_replan(
                session.room, _from_now(session, before, after)[0], is_sure=is_sure
            )

    def follow(
        self, bingo: Bingo, before: Contents, after: editing.Revision, *, is_sure: bool
    ) -> None:
        """There is one plan, so a session that is running changes with it."""
        self.check_can_follow(bingo, before.plan, after.plan, is_sure=is_sure)
        if session := self.session_of(bingo):
            opening.follow_deck(session, after.deck, after.deck.letters, after.deck.look.language)
            self.follow_music(bingo, after.deck)
            _take_games(session, _from_now(session, before.plan, after.plan))

    def follow_music(self, bingo: Bingo, deck: Deck) -> None:
        if self.session_of(bingo):
            self.host.music_folder = deck.variant.music_folder

    async def end(self) -> None:
        if self._host:
            with contextlib.suppress(WriteError):  # A full disk must not keep it running.
                self._host.session.commit("end")
            await self._host.say_farewell("ended")
        await self.stop()

    async def stop(self) -> None:
        await self._cleanup.aclose()
        self._host = None


def _from_now(session: Session, before: Plan, after: Plan) -> list[PlannedGame]:
    """The game being played keeps what the caller has made of it, unless it is edited."""
    game = session.room.game
    old, new = (plan.games[game.number - 1 :] for plan in (before, after))
    if not new or (old and old[0].is_like(new[0])):
        new[:1] = [game.planned.taking(new[0].cards) if new else game.planned]
    return new


def _replan(bingo: Bingo, session: Session, games: Sequence[PlannedGame], is_sure: bool) -> None:
    """An edit on the caller's page is an edit of the bingo's plan. `games` start with this one."""
    before, over = bingo.contents(), [game.planned for game in session.room.games[:-1]]
    earlier = [*before.plan.games, *over[len(before.plan.games) :]][: len(over)]
    plan = before.plan._replace(games=[*earlier, *games][:MAX_GAMES])
    try:
        deck, plan = editing.revision(before, before.deck, plan, is_sure=is_sure)
    except editing.PaperError as error:
        raise UnconfirmedError(" ".join([f"{error}.", *error.lines[:3]]).rstrip(".")) from None
    calling.check_replan(session.room, games[0], is_sure=is_sure)
    _take_games(session, games)
    bingo.save(deck, plan, before)


def _take_games(session: Session, games: Sequence[PlannedGame]) -> None:
    """As if told at a start, or resuming would ignore a plan that was put back as it began."""
    fields = list(map(planned_fields, games))
    session.commit("programme", first=session.room.game.number, games=fields, at_start=True)


def _about_doubles(session: Session) -> list[str]:
    """What was printed after a session had ended took no account of its phones."""
    if cards := session.room.printed & session.room.hands.numbers:
        return [
            tr(
                "These cards are on phones in this session, so keep their paper back: {cards}.",
                cards=cards,
            )
        ]
    return []


def _about_proxy(network: Network) -> list[str]:
    """The app takes another port if the usual one is busy, and the proxy must follow."""
    note = tr("Your proxy or tunnel must send guests on to {address}", address=network.local_url)
    return [note] if network.public_url else []


def _wishes(contents: Contents, request: Fields, resumed: Session | None) -> opening.Wishes:
    if is_just_calling(deck := contents.deck):  # Each of its sessions has a title of its own.
        title = resumed.room.title if resumed else optional(request, "title", str) or ""
        return opening.Wishes(deck.revised(deck.variant, tidy_spaces(title)), just_call=True)
    programme, sold, cards = contents.programme, optional(request, "sold", str), Ranges()
    if sold and contents.plan.paper == "books":
        cards = programme.cards_in(read_books(sold, programme))
    elif sold:
        cards = read_ranges(sold, len(programme.deck))
    if useless := door.in_no_game(programme.games, cards):
        raise UsageError(
            tr(
                "no game takes cards {cards}: print them in step 3, or leave them out",
                cards=useless,
            )
        )
    return opening.Wishes(
        programme.deck,
        letters=programme.deck.letters,
        language=programme.deck.look.language,
        programme=programme.games,
        sold=cards,
        printed=union(run.cards for run in contents.runs),
        self_marked=request.get("self_marked") is True,
    )


def _listen(phones: bool | None, session: Session | None) -> Network:
    """There is no option to mend a busy port with, so any free one will do."""
    address = session.room.address if session else None
    public = address if address and address.startswith("https:") else None
    had_phones = bool(public or (address and urlsplit(address).hostname != LOOPBACK))
    is_open = had_phones if phones is None else phones
    try:
        return Network(
            session.settings.port if session else DEFAULT_PORT, is_open=is_open, address=public
        )
    except HostError:
        return Network(0, is_open=is_open, address=public)
