"""What the set-up page may ask. Each action calls what the commands call.

Slow work is done in a thread, so that a session which is running goes on undisturbed.
"""

import asyncio
import contextlib
import io
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from bingo.app import (
    backups,
    downloads,
    drafts,
    editing,
    just_call,
    library,
    music,
    plans,
    previews,
    sums,
    views,
)
from bingo.app.bingos import Bingo, Contents
from bingo.app.downloads import Download, Reply
from bingo.app.fields import Fields, optional, required
from bingo.app.hosting import Hosting
from bingo.app.library import Library
from bingo.app.numbering import numbered
from bingo.app.orders import check_still_right, order_for, selection_for
from bingo.app.paper import is_on_tinted_paper, union
from bingo.app.printer import Printer, PrintProgress
from bingo.app.sessions import StoredSession
from bingo.app.starters import starter_lists
from bingo.errors import BingoError, UsageError
from bingo.formats import pictures, programmefile
from bingo.formats.files import MIB
from bingo.formats.textfile import Text
from bingo.formats.wordlists.job import MAX_BYTES as MAX_LIST_BYTES
from bingo.language import spoken_language, tr
from bingo.language.locales import local_paper
from bingo.model.deck import Deck
from bingo.model.variant import MAX_PICTURES
from bingo.session import door, opening
from bingo.session.session import StaleError, UnconfirmedError
from bingo.text import quoted

MAX_REQUEST_BYTES = 16 * MIB
UPLOADS = {
    "read": MAX_LIST_BYTES,
    "picture": pictures.MAX_BYTES,
    "look_picture": pictures.MAX_BYTES,
    "import": backups.MAX_BYTES,
}


class Actions:
    def __init__(
        self, folder: Path, warn: Callable[[str], None], quit_app: Callable[[], object]
    ) -> None:
        self._folder = folder
        self._drafts = drafts.Drafts()
        self._hosting = Hosting(warn)
        self._printer = Printer()
        self._quit = quit_app
        self._summaries: dict[object, views.BingoSummary] = {}
        self._one_at_a_time = asyncio.Lock()

    async def close(self) -> None:
        self._printer.stop()
        await self._hosting.stop()

    async def perform(self, action: str, request: Fields) -> Reply:
        if action == "status":
            return self._hosting.status()
        shelf = Library(self._folder, self._hosting.running)
        looks: dict[str, Callable[[], Reply]] = {
            "read": lambda: drafts.read_list(request["data"], request["name"], request),
            "sums": lambda: sums.written(request),
            "folder": lambda: music.listing(request),
            "music": lambda: music.read(request),
            "picture": lambda: self._drafts.add_item(request["data"], request["name"]),
            "look_picture": lambda: self._drafts.add_picture(request["data"], request["name"]),
            "thumbnail": lambda: self._drafts.thumbnail(request),
            "preview": lambda: views.choices(self._sample(shelf, request)),
            "estimate": lambda: self._estimate(shelf, request),
            "sheets": lambda: self._sheets(shelf, request),
        }
        if action in looks:
            return await asyncio.to_thread(looks[action])
        if action == "pages":
            return await self._first_pages(request)
        # A session's file must not be read while it is being opened.
        async with self._one_at_a_time:
            return await self._in_turn(
                Library(self._folder, self._hosting.running), action, request
            )

    async def _in_turn(self, shelf: Library, action: str, request: Fields) -> Reply:
        hosting = self._hosting
        match action:
            case "library":
                return await asyncio.to_thread(self._list, shelf, request)
            case "create":
                return await asyncio.to_thread(lambda: views.whole(self._create(shelf, request)))
            case "import" if not request["name"].lower().endswith(".toml"):
                return await self._import(shelf, request)
            case "just_call":
                balls = required(request, "balls", int)
                bingo = await asyncio.to_thread(just_call.bingo_for, shelf, balls)
                await hosting.start(bingo, bingo.contents(), None, {"title": request.get("title")})
            case "progress":
                return self._printer.progress(required(request, "print", int))
            case "cancel":
                self._printer.stop()
            case "network":
                address = optional(request, "address", str)
                await hosting.host.change_network(required(request, "phones", bool), address)
            case "stop":
                await hosting.end()
            case "quit":
                if hosting.running and request.get("sure") is not True:
                    raise UnconfirmedError(
                        tr(
                            "the caller's page, the board and the phones will stop."
                            " The session is saved, and you can resume it"
                        )
                    )
                self._quit()
            case "import" if "bingo_id" not in request:
                raise UsageError(
                    tr("{file} is a programme: import it in step 2", file=request["name"])
                )
            case _:
                return await self._to_a_bingo(shelf, action, request)
        return hosting.status()

    async def _to_a_bingo(self, shelf: Library, action: str, request: Fields) -> Reply:
        bingo = shelf.bingo(required(request, "bingo_id", str))
        session_id = optional(request, "session", str)
        match action:
            case "delete":
                await asyncio.to_thread(_delete, bingo, session_id, request.get("sure") is True)
                return self._hosting.status()
            case "export" | "report" if session_id:
                running = self._hosting.session_of(bingo)
                return await downloads.of_session(bingo, running, session_id, action, request)
        contents = await asyncio.to_thread(bingo.contents)
        match action:
            case "plan":
                bingo = await self._plan(shelf, bingo, contents, request)
            case "import":
                plan = await asyncio.to_thread(_imported_plan, bingo, contents, request)
                await self._revise(bingo, contents, contents.deck, plan, request)
                news = tr("The games now come from {file}.", file=request["name"])
                return await asyncio.to_thread(views.imported, bingo, [news])
            case "withdraw":
                for run in contents.runs:
                    if run.id == request.get("run"):
                        bingo.record(replace(run, withdrawn=time.time()))
                self._tell_session_of_paper(bingo)
            case "music_folder":
                deck = music.moved(contents.deck, required(request, "path", str))
                await asyncio.to_thread(bingo.save_deck, deck)
                self._hosting.follow_music(bingo, deck)
            case "draft":
                return views.Drafted(draft=self._drafts.of(contents.deck))
            case "export":
                running = self._hosting.session_of(bingo)
                return await downloads.of_bingo(bingo, running, contents, request)
            case "print":
                return await self._print(bingo, contents, request)
            case "pdf":
                return self._hand_over(bingo, contents, required(request, "print", int))
            case "start":
                path = (
                    (await asyncio.to_thread(bingo.session, session_id)).path
                    if session_id
                    else None
                )
                await self._hosting.start(bingo, contents, path, request)
                self._tell_session_of_paper(bingo)
                return self._hosting.status()
            case action if action != "open":
                raise UsageError("there is no such action")
        return await asyncio.to_thread(views.whole, bingo)

    async def _import(self, shelf: Library, request: Fields) -> views.Imported:
        before = None
        for hosted in filter(self._hosting.session_of, shelf.bingos()):
            with contextlib.suppress(BingoError):
                before = await asyncio.to_thread(hosted.contents)
        arguments = (shelf, request["data"], request["name"])
        bingo, brought = await asyncio.to_thread(backups.imported, *arguments)
        if self._hosting.session_of(bingo):
            now = await asyncio.to_thread(bingo.contents)
            after = editing.Revision(now.deck, now.plan)
            try:
                if before is None or (before.plan, before.deck.look) != (now.plan, now.deck.look):
                    self._hosting.follow(bingo, before or now, after, is_sure=False)
            except UsageError as error:
                brought += [tr("The running session keeps its games."), str(error)]
            self._tell_session_of_paper(bingo)
        return await asyncio.to_thread(views.imported, bingo, brought)

    def _list(self, shelf: Library, request: Fields) -> views.Shelf:
        bingos = {(spoken_language(), bingo.stamp()): bingo for bingo in shelf.bingos()}
        self._summaries = {k: self._summaries.get(k) or views.summary(b) for k, b in bingos.items()}
        events = [views.listed(bingo, self._summaries[key]) for key, bingo in bingos.items()]
        return {
            "bingos": sorted(events, key=lambda e: (e["date"], e["revision"]), reverse=True),
            "folder": str(self._folder),
            "paper": local_paper(),
            "limits": {"pictures": MAX_PICTURES, "guests": plans.MAX_GUESTS},
            "starters": starter_lists(optional(request, "language", str)),
            "times_tables": list(sums.TABLES),
        }

    def _sample(self, shelf: Library, request: Fields) -> Deck:
        """The cards in hand, or one like them. A made bingo's draft may name its pictures."""
        name, draft = optional(request, "bingo_id", str), optional(request, "draft", dict)
        deck = shelf.bingo(name).deck() if name else None
        if deck and not draft:
            return deck
        if deck:
            self._drafts.of(deck)
        seed = optional(request, "seed", int) or 0
        return self._drafts.deal(required(request, "draft", dict), 1, seed)

    def _estimate(self, shelf: Library, request: Fields) -> Reply:
        deck = self._sample(shelf, request)
        return plans.estimate(deck, plans.read_plan(request, deck.variant))

    def _sheets(self, shelf: Library, request: Fields) -> Reply:
        deck = self._sample(shelf, request)
        return previews.paper_needed(deck, plans.read_plan(request, deck.variant), request)

    async def _first_pages(self, request: Fields) -> Reply:
        """Only the reading takes a turn, so that nothing waits for the drawing."""
        async with self._one_at_a_time:
            shelf = Library(self._folder, self._hosting.running)
            bingo = shelf.bingo(required(request, "bingo_id", str))
            contents, on_phones = await asyncio.to_thread(bingo.contents), bingo.on_phones()
        selection = await asyncio.to_thread(selection_for, contents, on_phones, request)
        return await asyncio.to_thread(previews.first_pages, selection)

    def _create(self, shelf: Library, request: Fields) -> Bingo:
        draft = required(request, "draft", dict)
        variant = self._drafts.variant(draft)
        wanted = plans.read_plan(request, variant)
        plan = numbered(wanted, variant.strip, wanted._replace(paper="none"))
        return shelf.add(self._drafts.deal(draft, plans.deck_size(plan, variant)), plan)

    async def _plan(self, shelf: Library, bingo: Bingo, before: Contents, request: Fields) -> Bingo:
        if request.get("revision", before.revision) != before.revision:
            raise StaleError(tr("the games were changed in another tab, or on the caller's page"))

        def same_cards() -> Deck | None:
            sample = self._sample(shelf, request)
            return None if request.get("deal_again") else editing.corrected(before.deck, sample)

        if deck := await asyncio.to_thread(same_cards):
            wanted, on_phones = plans.read_plan(request, deck.variant), bingo.on_phones()
            plan = numbered(wanted, deck.variant.strip, before.plan, before.runs, on_phones)
            await self._revise(bingo, before, deck, plan, request)
            return bingo
        if request.get("sure") is not True:
            editing.check_may_deal_again(before.runs)
        draft = optional(request, "draft", dict) or dict(self._drafts.of(before.deck))
        other = await asyncio.to_thread(self._create, shelf, {**request, "draft": draft})
        if not (before.all_runs or before.faults or bingo.sessions()):
            await asyncio.to_thread(library.delete, bingo)
        return other

    async def _revise(
        self, bingo: Bingo, before: Contents, deck: Deck, plan: plans.Plan, request: Fields
    ) -> None:
        if deck is before.deck and plan == before.plan and not before.faults:
            return
        is_sure = request.get("sure") in (True, "true")
        try:
            after = await asyncio.to_thread(editing.revision, before, deck, plan, is_sure=is_sure)
        except editing.PaperError as question:
            try:  # One answer settles both.
                self._hosting.check_can_follow(bingo, before.plan, plan, is_sure=False)
            except UnconfirmedError as other:
                question.lines.append(tr("In the running session: {warning}.", warning=other))
            raise
        self._hosting.follow(bingo, before, after, is_sure=is_sure)
        await asyncio.to_thread(bingo.save, *after, before)

    async def _print(self, bingo: Bingo, contents: Contents, request: Fields) -> PrintProgress:
        order = await asyncio.to_thread(order_for, contents, bingo.on_phones(), request)
        await self._revise(bingo, contents, order.job.deck, order.plan, {"sure": True})
        await asyncio.to_thread(self._printer.start, order)
        return self._printer.progress(self._printer.number)

    def _hand_over(self, bingo: Bingo, contents: Contents, number: int) -> Download:
        """This is when paper leaves the laptop."""
        data, order = self._printer.finished(number)
        check_still_right(order, contents, bingo.on_phones())
        if not contents.revision:  # so that what may have been printed earlier is not forgotten
            bingo.save(contents.deck, contents.plan, contents)
        bingo.record(replace(order.run, time=time.time()))
        self._tell_session_of_paper(bingo)
        return downloads.of_print(contents.deck.title, order, data)

    def _tell_session_of_paper(self, bingo: Bingo) -> None:
        if session := self._hosting.session_of(bingo):
            runs = bingo.contents().runs
            door.reserve(session, union(run.cards for run in runs))
            opening.follow_paper(session, is_on_tinted_paper(runs))


def _imported_plan(bingo: Bingo, before: Contents, request: Fields) -> plans.Plan:
    text = Text(io.BytesIO(request["data"]), request["name"], programmefile.MAX_BYTES)
    programme = programmefile.read(text, before.deck)
    if programme.books:
        return plans.plan_of(programme, before.plan.guests, None)
    wanted, strip = before.plan._replace(games=list(programme.games)), before.deck.variant.strip
    return numbered(wanted, strip, before.plan, before.runs, bingo.on_phones())


def _delete(bingo: Bingo, session_id: str | None, is_sure: bool) -> None:
    sessions = [bingo.session(session_id)] if session_id else bingo.sessions()
    for session in sessions:
        session.check_is_free()
    if not is_sure:
        raise UnconfirmedError(_about_deleting(bingo, session if session_id else None))
    if session_id:
        library.delete_session(session)
    else:
        library.delete(bingo)


def _about_deleting(bingo: Bingo, session: StoredSession | None) -> str:
    title = quoted(views.summary(bingo)["title"], 80)
    if session is None:
        return tr(
            "this deletes {title} and the reports of all its sessions for good,"
            " and paper printed from it can no longer be checked",
            title=title,
        )
    if session.fault:
        return tr("this deletes that damaged session from {title} for good", title=title)
    return tr(
        "this deletes the session of {date} from {title}, with its report, for good",
        date=session.date,
        title=title,
    )
