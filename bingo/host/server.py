"""The web server: three pages, their files, and the two sockets."""

import asyncio
import contextlib
import functools
import gc
import io
import logging
import re
import resource
import socket
import sys
from collections.abc import AsyncIterator, Awaitable, Callable

import segno
from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.http import HttpProcessingError

from bingo.host import protocol1
from bingo.host.addresses import is_own_name
from bingo.host.connection import Connection
from bingo.host.dialect import Dialect
from bingo.host.hall import MAX_CONNECTIONS, Hall
from bingo.host.pages import dialect as pages
from bingo.host.pages.public import STATIC, picture_path
from bingo.host.session import Session
from bingo.host.wire import MAX_MESSAGE_BYTES

HELLO_SECONDS = 10

_PAGES = {"/": "player.html", "/board": "board.html", "/caller": "caller.html"}
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HOST_HEADER = re.compile(r"([A-Za-z0-9.-]+|\[[0-9A-Fa-f:]+\])(?::[0-9]{1,5})?")

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


@contextlib.asynccontextmanager
async def serving(session: Session, listener: socket.socket) -> AsyncIterator[None]:
    hall = Hall(session)
    _allow_many_sockets()
    _collect_garbage_rarely()
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)
    runner = web.AppRunner(_application(hall), access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        await web.SockSite(runner, listener, backlog=1024).start()
        yield
    finally:
        session.close()
        for connection in hall.connections():
            connection.abort()
        await runner.cleanup()


def qr_code_lines(url: str) -> list[str]:
    text = io.StringIO()
    segno.make_qr(url).terminal(out=text, compact=True, border=2)
    return text.getvalue().splitlines()


def _allow_many_sockets() -> None:
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 3 * MAX_CONNECTIONS
    if 0 <= allowed < wanted:
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (wanted if most < 0 else min(wanted, most), most)
        )


def _collect_garbage_rarely() -> None:
    """A call briefly makes a few objects for each client, which must not set off a collection."""
    gc.freeze()
    gc.set_threshold(10 * MAX_CONNECTIONS)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A phone that tries HTTPS, or drops out, is no reason to print a traceback."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | ConnectionError)


def _application(hall: Hall) -> web.Application:
    app = web.Application(middlewares=[_guard], client_max_size=MAX_MESSAGE_BYTES)
    app.on_response_prepare.append(_add_headers)
    files = {f"/static/{path.name}": path.name for path in STATIC.iterdir()}
    for route, name in {**files, **_PAGES}.items():
        path = STATIC / name
        if path.suffix in _MEDIA_TYPES:
            app.router.add_get(route, _fixed(path.read_bytes(), _MEDIA_TYPES[path.suffix]))
    picture = io.BytesIO()
    segno.make_qr(hall.session.join_url).save(
        picture, kind="svg", light="white", omitsize=True, border=4
    )
    app.router.add_get("/static/qr.svg", _fixed(picture.getvalue(), _MEDIA_TYPES[".svg"]))
    deck = hall.session.room.deck
    for index, jpeg in enumerate(deck.pictures.values()):
        app.router.add_get(picture_path(deck, index), _lasting(jpeg))
    for dialect in (protocol1.DIALECT, pages.DIALECT):
        app.router.add_get(dialect.path, functools.partial(_socket, hall, dialect))
    return app


def _fixed(body: bytes, media_type: str) -> Handler:
    async def handler(_: web.Request) -> web.Response:
        return web.Response(body=body, content_type=media_type, charset="utf-8")

    return handler


def _lasting(jpeg: bytes) -> Handler:
    async def handler(_: web.Request) -> web.Response:
        headers = {"Cache-Control": "private, max-age=86400, immutable"}
        return web.Response(body=jpeg, content_type="image/jpeg", headers=headers)

    return handler


def _own_host(request: web.Request) -> str | None:
    match = _HOST_HEADER.fullmatch(request.headers.get("Host", ""))
    return match[0] if match and is_own_name(match[1]) else None


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Keeps other sites' pages out. Programs such as `bingo join` send no Origin."""
    host = _own_host(request)
    if host is None or request.headers.get("Origin") not in (None, f"http://{host}"):
        raise web.HTTPForbidden(text="Use the address that bingo host printed.")
    return await handler(request)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    # Older Safari does not count a WebSocket as 'self'.
    sockets = f"ws://{host}" if (host := _own_host(request)) else ""
    response.headers.update(
        {
            "Content-Security-Policy": (
                "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
                f" connect-src 'self' {sockets}; base-uri 'none'; form-action 'none';"
                " frame-ancestors 'none'"
            ),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
        }
    )
    response.headers.setdefault("Cache-Control", "no-store")


async def _socket(hall: Hall, dialect: Dialect, request: web.Request) -> web.WebSocketResponse:
    if request.transport is None:
        raise web.HTTPBadRequest
    socket = web.WebSocketResponse(
        compress=False,  # It would cost each connection more memory than everything else it has.
        heartbeat=30,
        max_msg_size=dialect.max_caller_bytes + 1,
        timeout=1,
        # A write never waits, so nothing is written to a stalled client, not even a pong.
        writer_limit=sys.maxsize,
        autoping=False,
    )
    connection = Connection(socket, request.transport, dialect)
    await socket.prepare(request)
    hall.arrive(connection)
    hello_deadline = asyncio.get_running_loop().call_later(HELLO_SECONDS, connection.abort)
    try:
        async for message in socket:
            if message.type is WSMsgType.PING and not connection.is_stalled():
                await socket.pong(message.data)
            if message.type in (WSMsgType.PING, WSMsgType.PONG):
                continue
            if message.type is not WSMsgType.TEXT or not connection.is_within_allowance():
                await socket.close(code=WSCloseCode.POLICY_VIOLATION)
                break
            limit = dialect.max_caller_bytes if connection.role == "caller" else MAX_MESSAGE_BYTES
            if len(message.data.encode()) > limit:
                await socket.close(code=WSCloseCode.MESSAGE_TOO_BIG)
                break
            hall.answer(connection, message.data)
            if connection.role:
                hello_deadline.cancel()
            await asyncio.sleep(0)  # A burst from one client must take turns with the rest.
    except ConnectionError:
        pass
    finally:
        hello_deadline.cancel()
        hall.leave(connection)
    return socket
