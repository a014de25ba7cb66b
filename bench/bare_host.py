"""The baseline for broadcast.py: aiohttp forwarding calls and answering taps, with no game."""

import asyncio
import json

from aiohttp import web

_CALL = json.dumps({"calls": [], "padding": "x" * 400}, separators=(",", ":"))


async def serve() -> None:
    sockets: list[web.WebSocketResponse] = []

    async def handle(request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        sockets.append(socket)
        async for frame in socket:
            if frame.json()["type"] == "call":
                for listener in sockets:
                    await listener.send_str(_CALL)
            await socket.send_str('{"ok":true}')
        return socket

    app = web.Application()
    app.router.add_get("/v1/socket", handle)
    runner = web.AppRunner(app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    print(f"http://127.0.0.1:{runner.addresses[0][1]}/caller#none", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(serve())
