"""No device takes more than its share of seats, or of tries at a code."""

import contextlib
from unittest import mock

import pytest

from bingo.errors import UsageError
from bingo.host.pages import player

from helpers.hosting import Clients, Host, aiohttp, converse
from helpers.sessions import Phone

HANDFUL, TRIES_AT_AN_ADDRESS, TRIES_IN_ALL = 6, 10, 60
SLOW_DOWN = "too many wrong codes"


@contextlib.asynccontextmanager
async def coming_from(source, host, **headers):
    connector = aiohttp.TCPConnector(local_addr=(source, 0))
    async with aiohttp.ClientSession(connector=connector, headers=headers) as session:
        yield Clients(session, host)


async def joins(clients, count=1):
    return [(await (await clients.phone()).ask("join"))["ok"] for _ in range(count)]


def test_past_a_handful_an_address_waits_for_one_press_and_nobody_else_does(tmp_path):
    async def session(laptop):
        caller = await laptop.caller_page()
        await caller.do("rules", changes={"most_cards": 2})
        async with coming_from("127.0.0.2", host) as school:
            seated = [await school.phone("Pupil") for _ in range(HANDFUL)]
            phone, program = await school.phone(), await school.player()
            for client in (phone, program):
                refusal = await client.ask("join")
                assert refusal["retry"] and "the caller" in refusal["message"]
            await seated[0].do("take", count=2)
            await (await school.phone()).do("recover", code=seated[1].you["code"])
            assert await joins(school) == [False]
            async with coming_from("127.0.0.3", host) as neighbour:
                assert await joins(neighbour) == [True]
            assert all(await joins(laptop, 2 * HANDFUL))

            await caller.until(lambda: caller.guests["notices"])
            (notice,) = caller.guests["notices"]
            assert "6 guests have joined from 127.0.0.2" in notice["text"]
            await caller.do("allow", address=notice["address"])
            for client in (phone, program):
                await client.do("join")
            assert all(await joins(school, 2 * HANDFUL)) and caller.guests["notices"] == []

    with Host(tmp_path, "--lan") as host:
        converse(host, session)


@pytest.mark.parametrize(
    ("source", "header", "value", "are_one"),
    [
        ("127.0.0.1", "X-Forwarded-For", "192.0.2.{}", False),
        ("127.0.0.1", "X-Forwarded-For", "::ffff:192.0.2.{}", False),
        ("127.0.0.1", "X-Forwarded-For", "2001:db8:0:{}::1", False),
        ("127.0.0.1", "X-Forwarded-For", "2001:db8::{}", True),
        ("127.0.0.1", "X-Forwarded-For", "192.0.2.{}, 192.0.2.99", True),
        ("127.0.0.1", "X-Forwarded-For", "guest {}", True),
        ("127.0.0.1", "Forwarded", "for=192.0.2.{}", True),
        ("127.0.0.2", "X-Forwarded-For", "192.0.2.{}", True),
    ],
)
def test_only_a_proxy_on_the_laptop_can_tell_guests_apart(tmp_path, source, header, value, are_one):
    async def session(laptop):
        await (await laptop.caller_page()).do("rules", changes={"needs_code": False})
        seated = []
        for number in range(HANDFUL + 1):
            async with coming_from(source, host, **{header: value.format(number)}) as guests:
                seated += await joins(guests)
        return seated

    with Host(tmp_path, "--address", "https://bingo.example.org") as host:
        assert converse(host, session) == [True] * HANDFUL + [not are_one]


@pytest.fixture
def clock():
    with mock.patch("bingo.host.doorkeeper.time") as time:
        time.monotonic.return_value = 1000
        yield time.monotonic


def attempt(caller, address, kind, code, token="newcomer"):
    try:
        player.perform(caller.host, token, {"type": kind, "code": code}, address)
    except UsageError as refusal:
        return str(refusal)
    return "in"


@pytest.mark.parametrize("address", ["192.0.2.1", None], ids=["phone", "laptop"])
@pytest.mark.parametrize("kind", ["join", "recover"])
def test_a_guesser_learns_nothing_and_holds_up_nobody_else(caller, clock, kind, address):
    ann = caller.phone("Ann")
    caller.rules(needs_code=True)
    right = caller.desk["join_code"] if kind == "join" else ann.you["code"]
    assert caller.view("guests")["notices"] == []
    answers = [attempt(caller, address, kind, "WRONG") for _ in range(500)]
    assert sum(SLOW_DOWN not in answer for answer in answers) == TRIES_AT_AN_ADDRESS
    assert attempt(caller, address, kind, right) == answers[-1]
    (notice,) = caller.view("guests")["notices"]
    assert (address or "this computer") in notice["text"] and notice["address"] is None
    ann.mark([0])
    assert attempt(caller, "192.0.2.2", kind, right) == "in"


def test_many_addresses_share_one_limit_which_lifts_by_itself(caller, clock):
    ann = caller.phone("Ann")
    caller.rules(needs_code=True)
    checked = 0
    for step in range(6000):  # ten minutes
        clock.return_value += 0.1
        answer = attempt(caller, f"guesser {step}", ["join", "recover"][step % 2], "WRONG")
        checked += SLOW_DOWN not in answer
    assert checked == pytest.approx(TRIES_IN_ALL + 300, abs=1)
    ann.do("join")
    ann.mark([0])
    clock.return_value += 2
    assert attempt(caller, "192.0.2.1", "join", caller.desk["join_code"]) == "in"


def test_an_allowed_address_has_more_tries_but_cannot_spend_the_hosts(caller, clock):
    for token in map(str, range(HANDFUL + 1)):
        attempt(caller, "192.0.2.1", "join", "", token)
    caller.do("allow", address="192.0.2.1")
    caller.rules(needs_code=True)
    answers = [attempt(caller, "192.0.2.1", "join", "WRONG") for _ in range(100)]
    assert TRIES_AT_AN_ADDRESS < sum(SLOW_DOWN not in each for each in answers) < TRIES_IN_ALL
    for _ in range(600):
        clock.return_value += 1
        attempt(caller, "192.0.2.1", "join", "WRONG")
    assert attempt(caller, "192.0.2.2", "join", caller.desk["join_code"]) == "in"


def test_a_missing_code_is_no_guess_and_a_wrong_one_is_not_held_for_the_caller(caller, clock):
    caller.rules(needs_code=True)
    for token in map(str, range(HANDFUL)):
        assert attempt(caller, "192.0.2.1", "join", caller.desk["join_code"], token) == "in"
    for _ in range(100):
        assert "you need the join code" in attempt(caller, "192.0.2.1", "join", "")
    assert "not the join code" in attempt(caller, "192.0.2.1", "join", "WRONG")
    assert caller.view("guests")["notices"] == []


def test_a_closed_door_takes_only_the_card_code_that_the_caller_has_given_out(caller):
    ann, bo, new = caller.phone("Ann"), caller.phone("Bo"), Phone(caller, "new")
    caller.rules(door_open=False)
    codes = ["WRONG", bo.you["code"], ann.you["code"]]
    (refusal,) = {new.refusal("recover", code=code) for code in codes}
    assert "the door is closed: ask the caller to move your cards" in refusal
    caller.do("expect", guest=ann.number)
    assert {new.refusal("recover", code=code) for code in codes[:2]} == {refusal}
    new.do("recover", code=codes[2])
    assert new.you["name"] == "Ann"
    assert ann.refusal("recover", code=new.you["code"]) == refusal
