"""A session as a program that speaks protocol 1 sees it."""

import pytest

from bingo import Deck, exact_odds

from helpers.hosting import Host, converse
from helpers.support import SPEC_CARD, expected_calls

DECK = Deck.deal(5, seed=1)


@pytest.fixture
def host(tmp_path):
    DECK.save(tmp_path / "deck")
    with Host(tmp_path, "deck", "--sold", "1-3", "--seed", 1063) as host:
        yield host


def winners(client):
    return [(win["card"], win["call"]) for win in client.round["wins"]]


def test_a_seed_gives_the_linux_games_calls_in_round_one(host):
    async def session(clients):
        caller = await clients.caller()
        for _ in range(75):
            await caller.advance()
        assert caller.round["calls"] == expected_calls(1063)
        assert "everything has been called" in (await caller.ask("call", step=76))["message"]
        await caller.advance("new_round")
        await caller.advance()
        assert caller.round["calls"] == expected_calls(1064)[:1]

    converse(host, session)


def test_without_a_seed_rounds_differ(tmp_path):
    async def session(clients):
        caller, rounds = await clients.caller(), []
        for _ in range(2):
            for _ in range(75):
                await caller.advance()
            rounds.append(caller.round["calls"])
            await caller.advance("new_round")
        assert rounds[0] != rounds[1]
        assert sorted(rounds[0]) == sorted(rounds[1]) == list(range(1, 76))

    with Host(tmp_path) as host:
        converse(host, session)


def test_a_retried_or_doubled_request_makes_one_call(host):
    async def session(clients):
        first, second = await clients.caller(), await clients.caller()
        step = first.round["step"]
        replies = [await caller.ask("call", step=step) for caller in (first, first, second)]
        assert [reply.get("stale") for reply in replies] == [None, True, True]
        assert second.round["calls"] == [22]

    converse(host, session)


def test_phones_get_unsold_cards_then_new_ones_and_one_each(host):
    async def session(clients):
        players = [await clients.player(name) for name in ("Ann", "", "Cy", "Di")]
        await players[0].do("join", name="Ann again")
        assert [player.you["card"] for player in players] == [5, 4, 6, 7]
        cards = {tuple(player.you["cells"]) for player in players}
        assert cards & {sum(card.rows, ()) for card in DECK.values()} == {
            sum(DECK[n].rows, ()) for n in (4, 5)
        }
        assert (len(cards), players[0].you["name"]) == (4, "Ann")
        assert len(players[1].you["name"].split()) == 2

    converse(host, session)


def test_claims_are_checked_and_those_on_one_call_tie(host):
    async def session(clients):
        caller, ann, bo = (
            await clients.caller(),
            await clients.player("Ann"),
            await clients.player("Bo"),
        )
        for cell in range(5):
            await ann.do("mark", round=1, cell=cell, on=True)
        assert (await ann.ask("claim"))["message"] == "not a bingo yet"
        await caller.call_labels(DECK[5].rows[0] + DECK[4].rows[0])
        await caller.do("pace", seconds=120)
        await caller.do("auto_call", on=True)
        made = len(caller.round["calls"])
        for player in (ann, bo, ann):
            await player.do("claim")
        await caller.do("ping")
        assert (winners(caller), caller.round["auto_call"]) == ([(5, made), (4, made)], False)

        await caller.call_labels(DECK[1].rows[4])
        verdict = await caller.do("check", card=1)
        assert (verdict["in_play"], verdict["winning_cells"]) == (True, [20, 21, 22, 23, 24])
        await caller.do("award", card=1)
        assert winners(caller)[2] == (1, len(caller.round["calls"]))
        await caller.do("withdraw", card=1)
        assert len(winners(caller)) == 2
        await caller.do("award", card=1)
        await caller.advance("undo")
        assert winners(caller) == [(5, made), (4, made)]
        assert len((await caller.do("check", card=1))["needs"]) == 1
        assert not (await caller.ask("award", card=1))["ok"]

        await caller.advance("new_round")
        await caller.until(lambda: caller.desk["past_rounds"])
        assert [win["name"] for win in caller.desk["past_rounds"][0]["wins"]] == ["Ann", "Bo"]
        assert (await ann.ask("mark", round=1, cell=0, on=True))["stale"]
        assert (ann.you["card"], ann.you["marks"], ann.round["calls"]) == (5, [], [])

    converse(host, session)


def test_auto_call_runs_until_an_undo(host):
    async def session(clients):
        caller = await clients.caller()
        await caller.do("pace", seconds=1)
        await caller.do("auto_call", on=True)
        await caller.until(lambda: len(caller.round["calls"]) == 2)
        await caller.advance("undo")
        assert (caller.round["calls"], caller.round["auto_call"]) == ([22], False)

    converse(host, session)


def test_balls_typed_from_a_cage_are_checked_and_not_drawn_again(host):
    async def session(clients):
        caller = await clients.caller()
        await caller.advance(label="i-22")
        for text, message in (("22", "already called"), ("B22", "impossible"), ("", "not a ball")):
            assert message in (await caller.ask("call", step=2, label=text))["message"]
        await caller.advance()
        assert caller.round["calls"] == [22, 55]

    converse(host, session)


def test_the_caller_sees_lengths_for_the_cards_in_play_and_manages_players(host):
    async def session(clients):
        ann, caller = await clients.player("Ann"), await clients.caller()
        await caller.until(lambda: all(p["expected_calls"] for p in caller.desk["patterns"]))
        lengths = {p["name"]: p["expected_calls"] for p in caller.desk["patterns"]}
        assert lengths["blackout"] == round(exact_odds(4, "blackout").mean_calls, 1)
        await caller.do("rename", card=5, name="Anne")
        await ann.until(lambda: ann.you["name"] == "Anne")
        await caller.do("remove", card=5)
        await ann.until(lambda: ann.you.get("removed"))
        assert not (await ann.ask("claim"))["ok"]
        assert "took you out" in (await ann.ask("join"))["message"]
        await caller.advance("new_round")
        await ann.do("join")

    converse(host, session)


def test_own_cards_need_the_hosts_leave(host):
    async def session(clients):
        return await (await clients.player()).ask("join", own_card=SPEC_CARD.read_text())

    assert "not allow own cards" in converse(host, session)["message"]


def test_a_word_deck_with_a_drawn_pattern(tmp_path):
    Deck.deal(2, words=list("abcdefghij"), size=3, seed=1).save(tmp_path / "deck")
    (tmp_path / "top.txt").write_text("XX.\n...\n...\n")

    async def session(clients):
        caller, ann = await clients.caller(), await clients.player("Ann")
        await caller.call_labels(word.upper() for word in ann.you["cells"][:2])
        await ann.do("claim")
        assert [(w["pattern"], w["cells"]) for w in ann.round["wins"]] == [("top", [0, 1])]
        await caller.do("pattern", name="blackout")
        for _ in range(8):
            await caller.advance()
        await ann.do("claim")
        assert sorted(ann.round["calls"]) == list("abcdefghij")
        assert [win["pattern"] for win in ann.round["wins"]] == ["top", "blackout"]
        await caller.until(lambda: all(p["expected_calls"] for p in caller.desk["patterns"]))

    with Host(tmp_path, "deck", "--pattern", "top.txt") as host:
        converse(host, session)
