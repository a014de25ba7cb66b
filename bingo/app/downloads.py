"""The files and reports that the set-up page hands to the user, and what they are called."""

import asyncio
import re
from collections.abc import Mapping
from typing import NamedTuple

from bingo import report
from bingo.app import backups, views
from bingo.app.bingos import Bingo, Contents
from bingo.app.fields import Fields, optional
from bingo.app.printer import Order
from bingo.errors import UsageError
from bingo.formats import deckfile, programmefile
from bingo.model.deck import DEFAULT_TITLE
from bingo.session import opening
from bingo.session.session import Session


class Download(NamedTuple):
    filename: str
    data: bytes


Reply = Mapping[str, object] | Download


def of_print(title: str, order: Order, data: bytes) -> Download:
    numbers = order.run.books or order.run.loose
    first_runs = "_".join(str(numbers).split(",")[:10])
    name = f"{title or DEFAULT_TITLE} {first_runs}"
    return Download(_filename(name, "zip" if order.job.each else "pdf"), data)


async def of_bingo(
    bingo: Bingo, session: Session | None, contents: Contents, request: Fields
) -> Download:
    """`session` is its session that is running, if one is."""
    title = contents.deck.title
    match request.get("file"):
        case "programme":
            return Download(_filename(title, "toml"), programmefile.encode(contents.plan.games))
        case "deck":
            data = await asyncio.to_thread(deckfile.encode, contents.deck)
            return Download(_filename(title, "deck"), data)
    running = {session.id: session.store.as_bytes()} if session else {}
    data = await asyncio.to_thread(backups.exported, bingo, running)
    return Download(_filename(title, "bingo"), data)


async def of_session(
    bingo: Bingo, running: Session | None, session_id: str, action: str, request: Fields
) -> Reply:
    if (kind := optional(request, "format", str) or "text") not in (*report.FORMATS, "page"):
        raise UsageError("a report is text, csv or json")

    def written(session: Session) -> Reply:
        if (action, kind) == ("report", "page"):
            return report.page(session)
        if action == "report":
            text = report.written(session, kind)
            return views.WrittenReport(text=text, filename=report.filename(session, kind))
        ending = f"{opening.date_of(session.started)}.state"
        return Download(_filename(session.room.title, ending), session.store.as_bytes())

    def from_file() -> Reply:
        with opening.looking_at(str(bingo.session(session_id).path)) as session:
            return written(session)

    if running and running.id == session_id:
        return written(running)
    return await asyncio.to_thread(from_file)


def _filename(title: str, ending: str) -> str:
    stem = re.sub(r"\W+", "-", title).strip("-") or DEFAULT_TITLE
    return f"{stem}.{ending}"
