"""A host with more people, or more connections, than it has room for."""

import asyncio
import json
import resource

import pytest

from helpers.hosting import Client, Host, Page, aiohttp, converse
from helpers.support import PATIENCE

# The host's limits.
SEATS, CONNECTIONS, SILENT_CONNECTIONS, MESSAGE_BYTES = 2000, 3000, 2000, 2048


@pytest.fixture
def host(tmp_path):
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, 2 * CONNECTIONS), most))
    with Host(tmp_path, "--seed", 1) as running:
        yield running
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))


async def several(count, make):
    """A hundred at a time, which fits the smallest listen queue."""
    made = []
    while len(made) < count:
        made += await asyncio.gather(*(make() for _ in range(min(100, count - len(made)))))
    return made


async def open_page(clients):
    return Page(await clients.session.ws_connect(f"{clients.host.url}page/socket"))


def test_a_rush_of_claims_is_told_to_everyone_in_a_few_messages(host):
    async def conversation(clients):
        caller = await clients.caller_page()
        claimants = await several(60, lambda: clients.phone("Quick"))
        await caller.call_labels(range(1, 76))
        pages = [await clients.phone("Slow"), await clients.page("board"), caller]
        programs = [await clients.player("Slow"), await clients.hello(role="board")]
        for listener in pages + programs:
            listener.log.clear()

        await asyncio.gather(*(claimant.do("claim") for claimant in claimants))

        for page in pages + claimants:
            await page.until(lambda p=page: [e["count"] for e in p.wins["list"]] == [60])
        for program in programs:
            await program.until(lambda p=program: len(p.round["wins"]) == 60)
            assert {win["card"] for win in program.round["wins"]} == {
                claimant.you["cards"][0]["number"] for claimant in claimants
            }
        assert all(c.you["claims"][0]["headline"] == "You won!" for c in claimants)
        assert max(len(listener.log) for listener in pages + programs) <= 30

    converse(host, conversation)


@pytest.mark.parametrize("filler", ["x", "é"])
@pytest.mark.parametrize(("path", "kind"), [("v1/socket", Client), ("page/socket", Page)])
def test_a_message_may_be_exactly_as_long_as_the_limit(host, path, kind, filler):
    def ping(size):
        text = json.dumps({"type": "ping", "id": 99, "note": filler * 900}, ensure_ascii=False)
        return text + " " * (size - len(text.encode()))

    async def conversation(clients):
        client = kind(await clients.session.ws_connect(host.url + path))
        await client.do("hello", role="player", token="t" * 22)
        await client.socket.send_str(ping(MESSAGE_BYTES))
        await client.receive()
        assert (client.reply if kind is Client else client.answers[99])["ok"]

        await client.socket.send_str(ping(MESSAGE_BYTES + 1))
        frame = await client.socket.receive(timeout=PATIENCE)
        assert (frame.type, frame.data) == (aiohttp.WSMsgType.CLOSE, 1009)

    converse(host, conversation)


async def seated_guest_who_left(clients):
    guest = await clients.phone("Seated")
    await guest.socket.close()
    return guest


async def check_the_caller_and_guest_get_in(clients, guest):
    caller = await clients.caller_page()
    returned = await clients.phone(token=guest.token)
    assert returned.you == guest.you
    await caller.draw()
    await returned.until(lambda: len(returned.game["calls"]) == 1)
    assert (await clients.caller()).round["calls"] == caller.game["calls"]


def test_boards_that_fill_the_room_keep_out_only_strangers(host):
    async def conversation(clients):
        guest = await seated_guest_who_left(clients)
        boards = await several(CONNECTIONS, lambda: clients.page("board"))
        for stranger in ({"role": "board"}, {"role": "player", "token": "t" * 22}):
            refusal = await (await open_page(clients)).ask("hello", **stranger)
            assert (refusal["message"], refusal["retry"]) == ("the room is full", True)
        await check_the_caller_and_guest_get_in(clients, guest)
        await boards[0].until(lambda: boards[0].game["calls"])

    converse(host, conversation)


def test_silent_connections_give_way_oldest_first(host):
    async def conversation(clients):
        guest = await seated_guest_who_left(clients)
        oldest = await open_page(clients)
        silent = await several(SILENT_CONNECTIONS, lambda: open_page(clients))
        with pytest.raises(ConnectionError):
            await oldest.do("ping")
        await check_the_caller_and_guest_get_in(clients, guest)
        await silent[-1].do("hello", role="board")

    converse(host, conversation)


def test_clearing_the_absent_frees_every_seat_at_once(host):
    async def conversation(clients):
        await several(SEATS, lambda: seated_guest_who_left(clients))
        latecomer = await clients.phone()
        assert "the room is full" in (await latecomer.ask("join"))["message"]
        caller = await clients.caller_page()
        await caller.until(lambda: not any(guest["online"] for guest in caller.guests["present"]))

        cleared = await caller.do("clear_absent")

        assert len(set(cleared["guests"])) == SEATS
        assert caller.guests["present"] == []
        await latecomer.do("join")
        assert len(latecomer.you["cards"]) == 1

    converse(host, conversation)


def test_a_program_that_keeps_its_socket_alive_is_answered(host):
    async def conversation(clients):
        client = await clients.connect(autoping=False)
        await client.socket.pong(b"unasked")
        await client.socket.ping(b"there?")
        frame = await client.socket.receive(timeout=PATIENCE)
        assert (frame.type, frame.data) == (aiohttp.WSMsgType.PONG, b"there?")
        await client.do("hello", role="board")

    converse(host, conversation)
