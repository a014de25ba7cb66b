"""What the set-up page may ask. Each action calls what the commands call.

Slow work is done in a thread, so that a night which is running goes on undisturbed.
"""

import asyncio
import io
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bingo import __version__
from bingo.app import drafts, plans
from bingo.app.fields import Fields, optional, required
from bingo.app.hosting import Hosting
from bingo.app.library import DECK, SQLITE_START, Event, Library
from bingo.app.printer import Printer, job_for
from bingo.errors import BingoError, UsageError
from bingo.formats import deckfile, pictures, programmefile
from bingo.formats.files import MIB, read_bytes
from bingo.formats.textfile import Text
from bingo.formats.wordlists.job import MAX_BYTES as MAX_LIST_BYTES
from bingo.host import report
from bingo.host.night import opening
from bingo.host.night.service import Night, UnconfirmedError
from bingo.model.deck import DEFAULT_TITLE, Deck
from bingo.model.programme import cards_needed
from bingo.model.ranges import Ranges
from bingo.model.variant import MAX_PICTURES
from bingo.printing.job import local_paper
from bingo.text import counted, quoted

MAX_REQUEST_BYTES = 16 * MIB
RECENT_SECONDS = 12 * 3600
UPLOADS = {"read": MAX_LIST_BYTES, "picture": pictures.MAX_BYTES, "import": 256 * MIB}


class Download(NamedTuple):
    filename: str
    data: bytes


class Desk:
    def __init__(
        self, folder: Path, warn: Callable[[str], None], quit_app: Callable[[], object]
    ) -> None:
        self._library = Library(folder)
        self._drafts = drafts.Drafts()
        self._hosting = Hosting(warn)
        self._printer = Printer()
        self._quit = quit_app
        self._summaries: dict[tuple[str, float], Fields] = {}
        self._one_at_a_time = asyncio.Lock()

    async def close(self) -> None:
        self._printer.stop()
        await self._hosting.stop()

    async def perform(self, action: str, request: Fields) -> Fields | Download:
        looks: dict[str, Callable[[Fields], Fields]] = {
            "library": self._list,
            "open": lambda request: self._describe(self._event(request)),
            "read": lambda request: drafts.read_list(request["data"], request["name"], request),
            "picture": lambda request: self._drafts.add_picture(request["data"], request["name"]),
            "thumbnail": self._drafts.thumbnail,
            "preview": self._preview,
            "estimate": self._estimate,
        }
        if action in looks:
            return await asyncio.to_thread(looks[action], request)
        async with self._one_at_a_time:
            return await self._change(action, request)

    async def _change(self, action: str, request: Fields) -> Fields | Download:
        hosting, printer = self._hosting, self._printer
        match action:
            case "create" | "plan" | "import":
                make = {"create": self._create, "plan": self._plan, "import": self._import}[action]
                return await asyncio.to_thread(lambda: self._describe(make(request)))
            case "export" | "report":
                return await self._export(self._event(request), action, request)
            case "delete":
                self._delete(self._event(request), request)
            case "print":
                programme = await asyncio.to_thread(self._event(request).programme)
                await asyncio.to_thread(lambda: printer.start(job_for(programme, request)))
                return printer.progress(printer.number)
            case "progress":
                return printer.progress(required(request, "print", int))
            case "pdf":
                name = _filename(self._event(request), "pdf")
                return Download(name, printer.pdf(required(request, "print", int)))
            case "cancel":
                printer.stop()
            case "start":
                await hosting.start(self._event(request), request)
            case "network":
                address = optional(request, "address", str)
                await hosting.session.change_network(required(request, "phones", bool), address)
            case "stop":
                await hosting.end()
            case "quit":
                if hosting.state() and request.get("sure") is not True:
                    raise UnconfirmedError(
                        "the caller's page, the board and the phones will stop."
                        " The night is saved, and you can resume it"
                    )
                self._quit()
            case action if action != "status":
                raise UsageError("there is no such action")
        return {"hosting": hosting.state()}

    def _event(self, request: Fields) -> Event:
        return self._library.event(required(request, "event", str))

    def _list(self, _: Fields) -> Fields:
        return {
            "events": list(map(self._summary, self._library.events())),
            "folder": str(self._library.folder),
            "paper": local_paper(),
            "version": __version__,
            "limits": {**UPLOADS, "pictures": MAX_PICTURES, "guests": plans.MAX_GUESTS},
        }

    def _summary(self, event: Event) -> Fields:
        if (key := (event.id, event.modified)) not in self._summaries:
            try:
                self._summaries[key] = _about(event.deck())
            except BingoError as error:  # It is still listed, so that it can be deleted.
                self._summaries[key] = {"title": event.id, "kind": "", "fault": str(error)}
        nights = list(map(_about_night, event.nights()))
        date = opening.date_of(event.modified)
        return {"event": event.id, "date": date, **self._summaries[key], "nights": nights}

    def _describe(self, event: Event) -> Fields:
        programme = event.programme()
        guests, paper, games = plans.party_of(programme, event.guests())
        return {
            **self._summary(event),
            **_choices(programme.deck),
            "guests": guests,
            "paper": paper,
            "books": programme.books,
            "guests_cards": str(Ranges.of(n for b in range(guests) for n in games[0].sheet(b + 1))),
            "games": list(map(programmefile.game_fields, games)),
        }

    def _preview(self, request: Fields) -> Fields:
        seed = optional(request, "seed", int) or 0
        return _choices(self._drafts.deal(required(request, "draft", dict), 1, seed))

    def _estimate(self, request: Fields) -> Fields:
        draft = optional(request, "draft", dict)
        deck = self._drafts.deal(draft, 1) if draft else self._event(request).deck()
        return plans.estimate(deck, plans.read_party(request, deck.variant))

    def _create(self, request: Fields) -> Event:
        draft = required(request, "draft", dict)
        variant = self._drafts.variant(draft)
        party = plans.read_party(request, variant)
        deck = self._drafts.deal(draft, plans.deck_size(party, variant))
        return self._library.add(deck, party)

    def _plan(self, request: Fields) -> Event:
        event = self._event(request)
        _save(event, plans.read_party(request, event.deck().variant))
        return event

    def _import(self, request: Fields) -> Event:
        data, name = request["data"], request["name"]
        if data.startswith(SQLITE_START):
            return self._library.import_night(data, name)
        if not name.lower().endswith(".toml"):
            return self._library.import_deck(data, name)
        if "event" not in request:
            raise UsageError(f"{name} is a programme: open its cards first, and import it there")
        event, text = self._event(request), Text(io.BytesIO(data), name, programmefile.MAX_BYTES)
        programme = programmefile.read(text, deck := event.deck())
        if programme.books:
            party = plans.party_of(programme, event.guests())
        else:
            guests, paper, _ = plans.party_of(event.programme(), event.guests())
            party = plans.party_for(guests, paper, list(programme.games), deck.variant)
        _save(event, party)
        return event

    async def _export(self, event: Event, action: str, request: Fields) -> Fields | Download:
        if (name := optional(request, "night", str)) is None:
            if request.get("file") == "programme":
                return Download(
                    _filename(event, "toml"), programmefile.encode(event.programme().games)
                )
            data = await asyncio.to_thread(read_bytes, event.folder / DECK, deckfile.MAX_BYTES)
            return Download(_filename(event, "deck"), data)
        path, kind = event.night(name), optional(request, "format", str) or "text"
        if kind not in report.FORMATS:
            raise UsageError("a report is text, csv or json")

        def written(night: Night) -> Fields | Download:
            if action == "report":
                return {
                    "text": report.written(night, kind),
                    "filename": report.filename(night, kind),
                }
            stem = f"{opening.date_of(night.started)}.state"
            return Download(_filename(event, stem), night.store.as_bytes())

        def from_file() -> Fields | Download:
            with opening.looking_at(str(path)) as night:
                return written(night)

        running = self._hosting.night_at(path)
        return written(running) if running else await asyncio.to_thread(from_file)

    def _delete(self, event: Event, request: Fields) -> None:
        name = optional(request, "night", str)
        if self._hosting.night_at(event.night(name) if name else event.folder):
            raise UsageError("that night is running: end it first")
        if request.get("sure") is not True:
            title, nights = quoted(self._summary(event)["title"], 80), len(event.nights())
            raise UnconfirmedError(
                f"this deletes that night of {title} and its record, for good"
                if name
                else f"this deletes {title} and {counted(nights, 'night')} of records for good,"
                " and paper printed from it can no longer be checked"
            )
        if name:
            event.delete_night(name)
        else:
            self._library.delete(event)


def _save(event: Event, party: plans.Party) -> None:
    if (needed := cards_needed(party.games)) > (dealt := len(event.deck())):
        raise UsageError(
            f"with spares, that needs {needed:,} cards, and these are {dealt:,}:"
            " go to step 1, and make different cards"
        )
    event.save_plan(party)


def _choices(deck: Deck) -> Fields:
    return {
        "sample": drafts.sample(deck),
        "has_centre": deck.variant.centre is not None,
        "patterns": plans.pattern_choices(deck.variant),
        "ready": plans.ready_programmes(deck.variant),
    }


def _about_night(path: Path) -> Fields:
    played = path.stat().st_mtime
    date = time.strftime("%Y-%m-%d, %H:%M", time.localtime(played))
    return {"night": path.name, "date": date, "is_recent": time.time() - played < RECENT_SECONDS}


def _about(deck: Deck) -> Fields:
    noun = "picture" if deck.pictures else "clue" if deck.clues else "word"
    kind = f"{deck.balls}-ball" if deck.balls else counted(len(deck.clues or deck.words), noun)
    return {"title": deck.title or DEFAULT_TITLE, "kind": kind, "cards": len(deck), "deck": deck.id}


def _filename(event: Event, ending: str) -> str:
    title = re.sub(r"\W+", "-", event.deck().title).strip("-") or DEFAULT_TITLE
    return f"{title}.{ending}"
