"""The set-up page's server. It listens only on this computer, and every request needs the key."""

import asyncio
import contextlib
import json
import secrets
from collections.abc import AsyncIterator, Callable
from typing import NotRequired, TypedDict
from urllib.parse import quote

from aiohttp import web

from bingo.app.actions import MAX_REQUEST_BYTES, UPLOADS, Actions
from bingo.app.downloads import Download
from bingo.app.editing import PaperError
from bingo.app.fields import Fields, Remedy, remedies
from bingo.app.instance import Instance
from bingo.errors import BingoError, UsageError
from bingo.formats.files import size_refusal
from bingo.host.addresses import LOOPBACK
from bingo.host.web import add_folder, add_page, application, organisers_language
from bingo.language import page_language, speaking, tr
from bingo.session.session import StaleError, UnconfirmedError


class AppRefusal(TypedDict):
    ok: bool
    message: str
    remedies: list[Remedy]
    confirm: bool
    stale: bool
    lines: NotRequired[list[str]]  # what would be wrong with printed paper
    yes: NotRequired[str]


@contextlib.asynccontextmanager
async def serving(
    instance: Instance, warn: Callable[[str], None], quit_app: Callable[[], object]
) -> AsyncIterator[None]:
    actions = Actions(
        instance.folder, warn, lambda: asyncio.get_running_loop().call_later(0.1, quit_app)
    )

    async def act(request: web.Request) -> web.Response:
        key = request.headers.get("X-Key", "")
        if not (key.isascii() and secrets.compare_digest(key, instance.key)):
            message = tr(
                "this page's address is incomplete: start bingo again, and it will open anew"
            )
            return web.json_response(_refusal(UsageError(message)), status=403)
        try:
            result = await actions.perform(request.match_info["action"], await _fields(request))
        except BingoError as error:
            return web.json_response(_refusal(error))
        if isinstance(result, Download):
            disposition = f"attachment; filename*=UTF-8''{quote(result.filename)}"
            return web.Response(body=result.data, headers={"Content-Disposition": disposition})
        return web.json_response({"ok": True, **result})

    async def act_in_their_language(request: web.Request) -> web.Response:
        """That of the page as it stands, whatever has since been chosen in another tab."""
        asked = page_language(request.headers.get("X-Language"))
        with speaking(asked or organisers_language(request)):
            return await act(request)

    app = application(lambda _, host: host in (LOOPBACK, "localhost"), 0, images="'self' data:")
    add_folder(app, "shared")
    add_page(app, "/", "app", organisers_language)
    app.router.add_post("/app/{action}", act_in_their_language)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        assert instance.listener
        await web.SockSite(runner, instance.listener).start()
        yield
    finally:
        await runner.cleanup()
        await actions.close()


def _refusal(error: BingoError) -> AppRefusal:
    refusal: AppRefusal = {
        "ok": False,
        "message": str(error),
        "remedies": remedies(error),
        "confirm": isinstance(error, UnconfirmedError),
        "stale": isinstance(error, StaleError),
    }
    if isinstance(error, PaperError):
        refusal["lines"], refusal["yes"] = error.lines, error.yes
    return refusal


async def _fields(request: web.Request) -> Fields:
    """An upload is the body itself, with its name and any choices in the query."""
    action = request.match_info["action"]
    name, limit = request.query.get("name", "the request"), UPLOADS.get(action, MAX_REQUEST_BYTES)
    data = bytearray()
    async for block in request.content.iter_any():
        data += block
        if max(len(data), request.content_length or 0) > limit:
            raise size_refusal(name, limit)
    if action in UPLOADS:
        return {**request.query, "name": name, "data": bytes(data)}
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(fields := json.loads(data), dict):
            return fields
    raise UsageError("the request is not a JSON object")
