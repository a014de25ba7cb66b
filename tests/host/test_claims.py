"""Who has won, in what order, and what each is told."""

import csv

import pytest

from hosting import Host, converse
from support import SPEC_CARD

TOP_ROW = [12, 23, 42, 55, 74]


@pytest.fixture
def host(tmp_path, deck):
    with Host(tmp_path, "deck", "--sold", "1-3", "--own-cards") as host:
        yield host


async def twins(clients, *names):
    """Phones that all hold the specification's card."""
    players = [await clients.player() for _ in names]
    for player, name in zip(players, names, strict=True):
        await player.do("join", name=name, own_card=SPEC_CARD.read_text())
    return [await clients.phone(token=player.token) for player in players]


async def standing(phone):
    await phone.do("ping")
    claim = phone.you["claims"][-1]
    return claim["status"], claim["place"], claim["headline"]


@pytest.mark.parametrize(
    ("is_good", "expected"),
    [(True, ("good", 2, "Good, but not first")), (False, ("late", None, "Too late"))],
)
def test_each_guest_sees_their_own_standing_under_the_house_rule(host, is_good, expected):
    async def night(clients):
        caller, (ann, bo, cy) = await clients.caller_page(), await twins(clients, "Ann", "Bo", "Cy")
        await caller.do("rules", changes={"late_claims_good": is_good})
        await caller.call_labels(TOP_ROW)
        for phone in (ann, bo, ann):
            await phone.do("claim")
        await caller.call_labels([1])
        await cy.do("claim")
        assert await standing(ann) == await standing(bo) == ("good", 1, "You won!")
        assert await standing(cy) == expected
        detail = cy.you["claims"][0]["detail"]
        assert "Ann and Bo came first, on call 5" in detail and "late, on call 6" in detail
        await caller.do("accept", prize=0, card=cy.you["cards"][0]["number"])
        assert (await standing(cy))[:2] == ("good", 2)

    converse(host, night)


def test_a_strict_house_takes_a_sleepers_claim_when_a_new_line_is_completed(host):
    async def night(clients):
        caller, (ann, bo) = await clients.caller_page(), await twins(clients, "Ann", "Bo")
        await caller.do("rules", changes={"late_claims_good": False})
        await caller.call_labels([*TOP_ROW, 1])
        await ann.do("claim")
        assert (await standing(ann))[0] == "late"
        await caller.call_labels([7, 17, 51, 69])
        for phone in (bo, ann):
            await phone.do("claim")
            assert (await standing(phone))[:2] == ("good", 1)

    converse(host, night)


def test_a_prize_stays_open_to_ties_until_the_next_call(host):
    async def night(clients):
        caller, (ann, bo, cy) = await clients.caller_page(), await twins(clients, "Ann", "Bo", "Cy")
        await caller.call_labels(TOP_ROW)
        await ann.do("claim")
        await caller.do("pattern", name="blackout")
        await bo.do("claim")
        assert (await standing(bo))[:2] == ("good", 1)
        await caller.call_labels([1])
        refusal = (await cy.ask("claim"))["message"]
        assert "For Blackout, your card needs B 4" in refusal
        assert "Any line was won on call 5 by Ann and Bo, so you are too late" in refusal

    converse(host, night)


def test_a_card_issued_during_a_game_waits_for_the_caller_in_that_game_only(host):
    async def night(clients):
        caller = await clients.caller_page()
        await caller.call_labels(TOP_ROW)
        (ann,) = await twins(clients, "Ann")
        await ann.do("claim")
        await caller.do("ping")
        assert (caller.wins["list"], (await standing(ann))[0]) == ([], "waiting")
        assert "after call 5 of this game" in caller.desk["claims"][0]["note"]
        assert "waiting" in (await caller.ask("next_game"))["message"]
        await caller.do("withdraw", prize=0, card=21)
        await ann.do("claim")
        assert (await standing(ann))[0] == "withdrawn"
        await caller.do("next_game", sure=True)
        await caller.call_labels(TOP_ROW)
        await ann.do("claim", game=2)
        assert (await standing(ann))[0] == "good"

    converse(host, night)


def test_a_correction_keeps_wins_that_never_used_it_and_asks_before_taking_one(host):
    async def night(clients):
        caller, (ann,) = await clients.caller_page(), await twins(clients, "Ann")
        await caller.call_labels([1, *TOP_ROW])
        await ann.do("claim")
        await caller.do("correct", place=1, was=1, label="b 2")
        await caller.do("correct", place=1, was=2, label=None)
        await caller.do("correct", place=2, was=23, label="3", insert=True)
        assert caller.game["calls"] == [12, 3, 23, 42, 55, 74]
        assert (caller.wins["list"][0]["call"], caller.wins["fresh"]) == (6, True)
        assert not (await caller.ask("correct", place=1, was=2, label="5"))["ok"]
        assert not (await caller.ask("correct", place=1, was=12, label="23"))["ok"]

        for kind, loss, repair in [
            (
                "correct",
                {"place": 1, "was": 12, "label": "5"},
                {"place": 1, "was": 5, "label": "12"},
            ),
            ("undo", {"place": 6}, None),
        ]:
            refusal = await caller.ask(kind, **loss)
            assert refusal["confirm"] and "Ann (Any line)" in refusal["message"]
            await caller.do(kind, **loss, sure=True)
            assert (await standing(ann))[0] == "withdrawn"
            await (caller.do(kind, **repair) if repair else caller.do("redo"))
            assert await standing(ann) == ("good", 1, "You won!")
        return caller.wins, caller.game

    async def after_restart(clients):
        caller = await clients.caller_page()
        return caller.wins, caller.game

    before = converse(host, night)
    host.restart()
    assert converse(host, after_restart) == before


def test_an_action_that_crosses_with_a_claim_is_refused(host):
    async def night(clients):
        caller, (ann,) = await clients.caller_page(), await twins(clients, "Ann")
        await caller.call_labels(TOP_ROW)
        await ann.do("claim")
        for kind, fields in {"call": {"place": 6}, "auto_call": {"on": True}}.items():
            assert "BINGO" in (await caller.ask(kind, seen=0, **fields))["message"]
        assert caller.game["calls"] == TOP_ROW

    converse(host, night)


def test_a_new_game_can_be_gone_back_on_with_its_marks_and_wins(host):
    async def night(clients):
        caller, (ann,) = await clients.caller_page(), await twins(clients, "Ann")
        await caller.call_labels(TOP_ROW)
        await ann.do("mark", card=21, cell=3, on=True)
        await ann.do("claim")
        await caller.do("next_game", pattern="x")
        assert caller.prizes["list"][0]["title"] == "Letter X"
        await caller.do("go_back")
        assert (await standing(ann))[0] == "good"
        assert (ann.game["calls"], ann.you["cards"][0]["marks"]) == (TOP_ROW, [3])

    converse(host, night)


def test_a_cage_night_never_draws_even_after_a_restart(host):
    async def draw(clients):
        caller, old = await clients.caller_page(), await clients.caller()
        replies = [
            await caller.ask("call", place=1),
            await caller.ask("auto_call", on=True),
            await old.ask("call", step=old.round["step"]),
        ]
        assert all("cage" in reply["message"] for reply in replies)

    async def choose_cage(clients):
        await (await clients.caller_page()).do("rules", changes={"cage": True})

    converse(host, choose_cage)
    host.restart()
    converse(host, draw)


def test_namesakes_are_told_that_they_tied(host):
    async def night(clients):
        caller, anns = await clients.caller_page(), await twins(clients, "Ann", "Ann")
        await caller.call_labels(TOP_ROW)
        for ann in anns:
            await ann.do("claim")
        assert ann.you["claims"][0]["detail"] == "Any line, in a tie on call 5."

    converse(host, night)


def test_a_second_prize_for_a_pattern_is_for_any_card_that_missed_the_first(host):
    async def night(clients):
        caller, (ann, bo, cy) = await clients.caller_page(), await twins(clients, "Ann", "Bo", "Cy")
        await caller.do("programme", games=[{"prizes": ["line", "line"]}])
        await caller.call_labels(TOP_ROW)
        await ann.do("claim")
        await caller.call_labels([1])
        await caller.do("prize", index=0)
        await bo.do("claim")
        await caller.do("prize", index=1)
        assert "has had its prize" in (await ann.ask("claim"))["message"]
        for phone in (bo, cy):
            await phone.do("claim")
        await caller.do("ping")
        assert [
            (win["prize"], win["place"], [winner["name"] for winner in win["winners"]])
            for win in caller.wins["list"]
        ] == [(0, 1, ["Ann"]), (0, 2, ["Bo"]), (1, 1, ["Bo", "Cy"])]
        await caller.call_labels([2])
        checked = await caller.do("check", card=21)
        assert "has had its prize" in checked["verdict"] and not checked["can_award"]

    converse(host, night)


@pytest.mark.parametrize("revival", ["accept", "award", "correct"])
def test_the_caller_is_asked_before_an_earlier_claim_displaces_a_winner(host, deck, revival):
    async def night(clients):
        caller, (ann,) = await clients.caller_page(), await twins(clients, "Ann")
        await caller.call_labels(TOP_ROW)
        await ann.do("claim")
        if revival == "correct":
            await caller.do("correct", place=1, was=12, label="13", sure=True)
        else:
            await caller.do("withdraw", prize=0, card=21, sure=True)
        await caller.call_labels(row[2] for row in deck[1].rows)
        await caller.do("award", card=1, name="Dot")
        fields = {"prize": 0, "card": 21, "place": 1, "was": 13, "label": "12"}
        refusal = await caller.ask(revival, **fields)
        assert refusal["confirm"] and "the win of Dot" in refusal["message"]
        await caller.do(revival, **fields, sure=True)
        assert await standing(ann) == ("good", 1, "You won!")

    converse(host, night)


def test_the_call_after_a_win_is_for_the_next_prize_and_undoing_it_moves_back(host):
    async def night(clients):
        caller, (ann,) = await clients.caller_page(), await twins(clients, "Ann")
        await caller.do("programme", games=[{"prizes": ["line", "x", "blackout"]}])
        await caller.call_labels(TOP_ROW)
        assert caller.desk["prize_to_follow"] is None
        await ann.do("claim")
        assert not (await caller.ask("call", label="12"))["ok"]
        assert (caller.prizes["current"], caller.desk["prize_to_follow"]) == (0, 1)
        await caller.call_labels([1, 2])
        assert caller.prizes["current"] == 1
        for place, prize in [(7, 1), (6, 0)]:
            await caller.do("undo", place=place)
            assert caller.prizes["current"] == prize
        await caller.do("redo")
        assert caller.prizes["current"] == 1
        await caller.do("prize", index=0)
        await caller.call_labels([3])

    async def after_restart(clients):
        return (await clients.caller_page()).prizes["current"]

    converse(host, night)
    host.restart()
    assert converse(host, after_restart) == 1


def test_a_game_planned_with_one_prize_never_moves_on_by_itself(host):
    async def night(clients):
        caller, (ann,) = await clients.caller_page(), await twins(clients, "Ann")
        await caller.call_labels(TOP_ROW)
        await ann.do("claim")
        for name in ("blackout", "line"):
            await caller.do("pattern", name=name)
        await caller.call_labels([1])
        assert caller.prizes["current"] == 0

    converse(host, night)


def test_someone_who_could_have_tied_is_prompted_and_then_known_to_the_caller(host):
    async def night(clients):
        caller, (ann, bo) = await clients.caller_page(), await twins(clients, "Ann", "Bo")
        await caller.do("programme", games=[{"prizes": ["line", "blackout"]}])
        await bo.do("auto_mark", on=True)
        await caller.call_labels(TOP_ROW)
        await ann.do("claim")
        await caller.do("prize", index=1)
        await bo.do("ping")
        assert bo.you["to_claim"] == [{"card": 22, "title": "Any line"}]
        await caller.call_labels([1])
        await bo.do("ping")
        assert bo.you["to_claim"] == []
        (warning,) = (await caller.do("check", card=22))["warnings"]
        assert warning == "It had Any line on call 5. To allow a tie, undo back to call 5."
        await caller.do("undo", place=6)
        await caller.do("award", card=22)
        assert await standing(bo) == ("good", 1, "You won!")

    converse(host, night)


def test_a_prize_is_not_left_while_a_claim_for_it_is_waiting(host):
    async def night(clients):
        caller, (ann,) = await clients.caller_page(), await twins(clients, "Ann")
        await caller.do("programme", games=[{"prizes": ["line", "blackout"]}])
        await caller.call_labels(TOP_ROW)
        (latecomer,) = await twins(clients, "Bo")
        for phone in (ann, latecomer):
            await phone.do("claim")
        await caller.call_labels([1])
        assert caller.prizes["current"] == 0

    converse(host, night)


def test_a_claim_for_the_next_prize_is_not_also_one_for_a_prize_won_long_ago(host):
    async def night(clients):
        caller, (ann, bo) = await clients.caller_page(), await twins(clients, "Ann", "Bo")
        await caller.call_labels(TOP_ROW)
        await ann.do("claim")
        await caller.call_labels(bo.you["cards"][0]["cells"])
        await caller.do("pattern", name="blackout")
        await bo.do("claim")
        assert [(claim["prize"], claim["place"]) for claim in bo.you["claims"]] == [(1, 1)]

    converse(host, night)


def test_the_report_tells_a_tie_from_a_later_claim(host):
    async def night(clients):
        caller, (ann, bo) = await clients.caller_page(), await twins(clients, "Ann", "Bo")
        (cy,) = await twins(clients, "Cy")
        await caller.do("programme", games=[{"prizes": [{"pattern": "line", "reward": "Jam"}]}])
        await caller.call_labels(TOP_ROW)
        for phone in (ann, bo):
            await phone.do("claim")
        await caller.call_labels([1])
        await cy.do("claim")
        return [(await caller.do("report", format=kind))["text"] for kind in ("text", "csv")]

    text, table = converse(host, night)
    assert "Bo, card 22: won in a tie on call 5" in text
    assert text.endswith("Winners\n   Game 1, Any line (Jam): Ann, card 21; Bo, card 22 (a tie)\n")
    rows = [row for row in csv.DictReader(table.splitlines()) if row["record"] == "claim"]
    assert [row["reward"] for row in rows] == ["Jam", "Jam", ""]
