"""What the host's server and the app's have in common: their guard, headers and files."""

import logging
import re
from collections.abc import Awaitable, Callable
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError

STATIC = Path(__file__).parents[1] / "static"
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HOST_HEADER = re.compile(r"([A-Za-z0-9.-]+|\[[0-9A-Fa-f:]+\])(?::[0-9]{1,5})?")


def application(
    admits: Callable[[web.Request, str], bool], max_bytes: int, images: str = "'self'"
) -> web.Application:
    """`admits` is asked of each request, with the name by which it addressed this computer."""

    def own_host(request: web.Request) -> str | None:
        match = _HOST_HEADER.fullmatch(request.headers.get("Host", ""))
        return match[0] if match and admits(request, match[1].lower()) else None

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        """Keeps other sites' pages out. Programs such as `bingo join` send no Origin."""
        host = own_host(request)
        if host is None or request.headers.get("Origin") not in (None, f"http://{host}"):
            raise web.HTTPForbidden(text="Use the address that bingo gave you.")
        return await handler(request)

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        # Older Safari does not count a WebSocket as 'self'.
        sockets = f"ws://{host}" if (host := own_host(request)) else ""
        response.headers["Content-Security-Policy"] = (
            f"default-src 'none'; script-src 'self'; style-src 'self'; img-src {images};"
            f" connect-src 'self' {sockets}; base-uri 'none'; form-action 'none';"
            " frame-ancestors 'none'"
        )
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "no-referrer"
        response.headers.setdefault("Cache-Control", "no-store")

    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)
    app = web.Application(middlewares=[guard], client_max_size=max_bytes)
    app.on_response_prepare.append(add_headers)
    return app


def add_folders(app: web.Application, *names: str) -> None:
    for path in (path for name in names for path in (STATIC / name).iterdir()):
        if path.suffix in _MEDIA_TYPES:
            add_file(app, f"/static/{path.parent.name}/{path.name}", path)


def add_file(app: web.Application, route: str, path: Path) -> None:
    body = path.read_bytes()

    async def handler(_: web.Request) -> web.Response:
        return web.Response(body=body, content_type=_MEDIA_TYPES[path.suffix], charset="utf-8")

    app.router.add_get(route, handler)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A phone that tries HTTPS, or drops out, is no reason to print a traceback."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | ConnectionError)
