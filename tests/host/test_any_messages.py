"""Whatever a client sends, it gets a reply, and the session can still be resumed."""

import json
import random

import pytest

from helpers.hosting import Host, converse
from helpers.mutation import mutations

REQUESTS = [
    {"type": "hello", "role": "player", "token": "t" * 22},
    {"type": "join", "name": "Ann", "own_card": None},
    {"type": "mark", "round": 1, "cell": 3, "on": True},
    {"type": "auto_mark", "on": True},
    {"type": "claim"},
    {"type": "call", "step": 1, "label": "7"},
    {"type": "undo", "step": 1},
    {"type": "pace", "seconds": 5},
    {"type": "pattern", "name": "x"},
    {"type": "check", "card": 1},
    {"type": "award", "card": 1},
    {"type": "withdraw", "card": 1},
    {"type": "rename", "card": 500, "name": "Bo"},
    {"type": "remove", "card": 499},
]
ODD_VALUES = [None, True, -1, 10**30, 1.5, float("nan"), "", "\ud800", "\0", [], [[]], {}, {"a": 1}]


def messages(rng):
    for request in REQUESTS:
        for field in [*request, "id"]:
            yield from (json.dumps({**request, field: value}) for value in ODD_VALUES)
        for data in mutations(json.dumps(request).encode(), 15, rng.random()):
            yield data.decode(errors="replace")[:500]
    yield "[" * 2000


@pytest.mark.parametrize("role", ["stranger", "newcomer", "player", "caller"])
def test_any_message_gets_a_reply(tmp_path, role):
    async def session(clients):
        await clients.player("Ann")
        connect = {
            "stranger": clients.connect,
            "newcomer": clients.player,
            "player": lambda: clients.player("Bo"),
            "caller": clients.caller,
        }[role]
        for index, text in enumerate(messages(random.Random(9))):
            if index % 50 == 0:  # Stay within a connection's allowance.
                client = await connect()
            await client.socket.send_str(text)
            while (await client.receive())["type"] != "reply":
                pass
            assert client.reply["ok"] or client.reply["message"], text

    with Host(tmp_path, "--own-cards") as host:
        converse(host, session)
        host.restart()
        assert "Resumed" in host.banner
