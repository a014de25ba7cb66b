"""Nothing acknowledged is lost, and what stops a host is explained."""

import asyncio
import contextlib
import random
import resource
import signal
import socket
import sqlite3

import pytest

from bingo import Deck

from helpers.hosting import Host, aiohttp, converse
from helpers.support import assert_refused, bingo


def test_fifty_random_kills_lose_no_acknowledged_call_card_mark_or_win(tmp_path):
    rng = random.Random(6)
    calls, cards, marks, wins = {}, {}, {}, set()

    async def keep_calling(caller):
        while True:
            await caller.advance("new_round" if len(caller.round["calls"]) == 75 else "call")
            calls[caller.round["number"]] = caller.round["calls"]

    async def keep_playing(clients):
        judge = await clients.caller()
        for _ in range(10):
            player = await clients.player("")
            cards[player.token] = (player.you["card"], player.you["cells"])
            number = player.round["number"]
            if (await player.ask("mark", round=number, cell=3, on=True))["ok"]:
                marks[player.token] = number
            await player.ask("claim")  # A card issued during a game waits for the caller.
            awarded = await judge.ask("award", card=player.you["card"])
            if awarded["ok"] and judge.round["number"] == number:
                wins.add((number, player.you["card"]))

    async def check_then_play_until_killed(clients):
        caller = await clients.caller()
        rounds = [*caller.desk["past_rounds"], caller.round]
        acknowledged = calls.get(len(rounds), [])
        assert caller.round["calls"][: len(acknowledged)] == acknowledged
        assert len(rounds) >= max(calls, default=0)
        assert all(past["calls"] == 75 for past in rounds[:-1])
        assert wins <= {(r["number"], win["card"]) for r in rounds for win in r["wins"]}
        assert {n for n, _ in cards.values()} <= {p["card"] for p in caller.desk["players"]}
        for token in list(cards)[-10:]:
            you = (await clients.player(token=token)).you
            assert (you["card"], you["cells"]) == cards[token]
            assert marks.get(token) != len(rounds) or you["marks"] == [3]
        asyncio.get_running_loop().call_later(rng.uniform(0.005, 0.06), host.process.kill)
        busy = (keep_calling(caller), keep_playing(clients))
        for result in await asyncio.gather(*busy, return_exceptions=True):
            assert isinstance(result, ConnectionError | aiohttp.ClientError | None), result

    async def bring_every_card_to_a_win(clients):
        caller = await clients.caller()
        await caller.call_labels(range(1, 76))
        await keep_playing(clients)

    with Host(tmp_path) as host:
        address = host.caller_url
        converse(host, bring_every_card_to_a_win)
        for _ in range(51):
            converse(host, check_then_play_until_killed)
            host.restart()
            assert host.caller_url == address
    assert calls and cards and wins


def test_ctrl_c_ends_quietly_and_leaves_one_private_file(tmp_path):
    async def interrupt(clients):
        caller = await clients.caller()
        await caller.do("pattern", name="x")
        await caller.advance()
        host.process.send_signal(signal.SIGINT)
        with contextlib.suppress(ConnectionError):
            await caller.until(lambda: False)

    with Host(tmp_path, "--pattern", "linux") as host:
        converse(host, interrupt)
        assert (host.process.communicate()[1], host.process.returncode) == ("", 130)
        assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600]
        host.start()
        assert "game 1 (x), 1 call, 0 players" in host.banner


def test_a_second_host_a_busy_port_and_a_different_session_are_refused(tmp_path):
    for name in ("one", "two"):
        Deck.deal(5).save(tmp_path / name)
    with Host(tmp_path, "one", "--state", "night") as host:
        converse(host, lambda clients: clients.player("Ann"))
        assert_refused(
            bingo("host", "one", "--state", "night", cwd=tmp_path), 8, "another bingo host"
        )
    resume = ["host", "--state", "night"]
    assert_refused(bingo(*resume, "two", cwd=tmp_path), 8, "different deck")
    assert_refused(bingo(*resume, "--seed", 1, cwd=tmp_path), 8, "this seed", "--new")
    assert_refused(bingo(*resume, "one", "--sold", "1-5", cwd=tmp_path), 1, "on phones: 5")
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert_refused(bingo(*resume, "--port", port, cwd=tmp_path), 8, f"port {port} is in use")


def test_a_full_disk_refuses_the_call_and_the_session_goes_on_when_there_is_room(tmp_path):
    async def session(clients):
        caller = await clients.caller()
        await caller.advance()
        resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        assert "disk is full" in (await caller.ask("call", step=2))["message"]
        assert "tell the caller" in (await (await clients.player()).ask("join"))["message"]
        assert caller.round["calls"] == [22]
        resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        await caller.advance()

    with Host(tmp_path, "--seed", 1063) as host:
        converse(host, session)
        assert "cannot write bingo-night.state: the disk is full" in host.kill()
        host.start()
        assert converse(host, lambda clients: clients.caller()).round["calls"] == [22, 55]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("PRAGMA user_version = 5", "version 5, from a newer bingo"),
        ("PRAGMA application_id = 7", "not a saved session"),
        ('INSERT INTO journal (action) VALUES (\'{"do": "undo"}\')', "damaged at action 3"),
        (
            """INSERT INTO journal (action) VALUES ('{"do": "call", "label": 76}')""",
            "76 is not a ball",
        ),
        (
            """INSERT INTO journal (action)
            VALUES ('{"do": "call", "label": 7}'), ('{"do": "call", "label": 7}')""",
            "already called",
        ),
        ("DELETE FROM journal", "damaged"),
        ("DROP TABLE night", "damaged"),
    ],
)
def test_a_damaged_or_newer_state_file_is_refused(tmp_path, damage, message):
    Host(tmp_path, "--state", "night").kill()
    with contextlib.closing(sqlite3.connect(tmp_path / "night")) as database:
        database.executescript(damage)
    assert_refused(bingo("host", "--state", "night", cwd=tmp_path), 4, "night: ", message)


def test_another_kind_of_file_is_left_alone(tmp_path):
    Deck.deal(5).save(tmp_path / "deck")
    before = (tmp_path / "deck").read_bytes()
    assert_refused(bingo("host", "--state", "deck", cwd=tmp_path), 4, "not a saved session")
    assert (tmp_path / "deck").read_bytes() == before
