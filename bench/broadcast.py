"""How long a call takes to reach 1,000 players on loopback, and the host's memory.

The baseline is a bare aiohttp server that forwards the same message to as many sockets.
"""

import asyncio
import contextlib
import json
import re
import resource
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import aiohttp
from aiohttp import web

from measure import BINGO, ENVIRONMENT

PLAYERS = 1000
CALLS = 60

Socket = aiohttp.ClientWebSocketResponse


async def serve_baseline() -> None:
    sockets: list[web.WebSocketResponse] = []

    async def handle(request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        sockets.append(socket)
        async for frame in socket:
            if frame.json()["type"] == "call":
                text = json.dumps({"type": "round", "padding": "x" * 400})
                for listener in sockets:
                    await listener.send_str(text)
            await socket.send_json({"type": "reply"})
        return socket

    app = web.Application()
    app.router.add_get("/v1/socket", handle)
    runner = web.AppRunner(app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    print(f"http://127.0.0.1:{runner.addresses[0][1]}/caller#none", flush=True)
    await asyncio.Event().wait()


@contextlib.contextmanager
def started(*command: str) -> Iterator[tuple[int, str, str]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE) as server,
    ):
        assert server.stdout
        try:
            matches = (re.search(r"(http://\S+/)caller#(\S+)", x.decode()) for x in server.stdout)
            url, key = next(filter(None, matches)).groups()
            yield server.pid, f"{url}v1/socket", key
        finally:
            server.kill()


async def arrival(socket: Socket, kind: str) -> float:
    while json.loads(await socket.receive_str(timeout=30))["type"] != kind:
        pass
    return time.perf_counter()


async def ask(socket: Socket, **request: object) -> None:
    await socket.send_json(request)
    await arrival(socket, "reply")


async def delays(url: str, key: str) -> list[float]:
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        caller = await session.ws_connect(url)
        await ask(caller, type="hello", role="caller", key=key)
        players = []
        for _ in range(PLAYERS):
            players.append(await session.ws_connect(url))
            await ask(players[-1], type="hello", role="player", token=secrets.token_hex(16))
            await ask(players[-1], type="join")
        found = []
        for step in range(1, CALLS + 1):
            arrivals = asyncio.gather(*(arrival(player, "round") for player in players))
            await asyncio.sleep(0.1)
            start = time.perf_counter()
            await ask(caller, type="call", step=step)
            found += [1000 * (moment - start) for moment in await arrivals]
        return found


def main() -> None:
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    if sys.argv[1:] == ["baseline"]:
        asyncio.run(serve_baseline())
    servers = {
        "bingo host": [*BINGO, "host", "--port", "0"],
        "bare aiohttp": [sys.executable, str(Path(__file__).resolve()), "baseline"],
    }
    slowest = []
    for name, command in servers.items():
        with started(*command) as (pid, url, key):
            percentiles = statistics.quantiles(asyncio.run(delays(url, key)), n=100)
            peak = Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]
        slowest.append(percentiles[98])
        print(
            f"{name}: median {percentiles[49]:.0f} ms, 99% within {percentiles[98]:.0f} ms,"
            f" {int(peak) / 1024:.0f} MB"
        )
    print(f"at 99%, {slowest[0] / slowest[1]:.2f} times the baseline")


if __name__ == "__main__":
    main()
