"""Clues, the teacher's switches, play with no caller, and books."""

import json

import pytest

from bingo import Deck

from hosting import Host, converse
from support import bingo

RIDDLES = {f"riddle {letter}": f"ans{letter}" for letter in "abcdefghij"}


@pytest.fixture
def riddles(tmp_path):
    Deck.deal(3, clues=RIDDLES, size=3, seed=1).save(tmp_path / "deck")


def top_row(phone):
    return phone.you["cards"][0]["cells"][:3]


async def mark(phone, cells):
    for cell in cells:
        await phone.do("mark", card=phone.you["cards"][0]["number"], cell=cell, on=True)


@pytest.mark.usefixtures("riddles")
def test_the_room_is_not_sent_an_answer_until_it_is_revealed(tmp_path):
    async def lesson(clients):
        caller, ann = await clients.caller_page(), await clients.phone("Ann")
        boards = [await clients.page("board"), await clients.hello(role="board")]
        await ann.do("auto_mark", on=True)
        first, second, _ = top_row(ann)
        await caller.call_labels([first, f"Riddle {second[-1]}"])
        refusal = await ann.ask("claim")
        for board in boards:
            await board.do("ping")
            assert not any(answer in text for text in board.log for answer in (first, second))
        assert ann.game["calls"] == [f"riddle {first[-1]}", f"riddle {second[-1]}"]
        assert (ann.you["cards"][0]["marks"], "ans" in refusal["message"]) == ([], False)
        assert caller.desk["answers"] == [first, second]

        await caller.do("reveal", place=2)
        await ann.do("ping")
        assert (ann.game["answers"], ann.you["cards"][0]["marks"]) == ([None, second], [1])
        await caller.do("correct", place=1, was=ann.game["calls"][0], label=None)
        await caller.draw()
        assert RIDDLES[caller.game["say"]] == caller.desk["answers"][-1]

    with Host(tmp_path, "deck") as host:
        converse(host, lesson)


def test_the_teachers_switches(tmp_path):
    async def lesson(clients):
        caller, early = await clients.caller_page(), await clients.phone("Early")
        await early.do("auto_mark", on=True)
        switches = {"hide_calls": True, "auto_mark": False, "own_names": False}
        await caller.do("rules", changes=switches)
        assert (await clients.phone("Rude")).you["name"] != "Rude"
        assert not (await early.ask("auto_mark", on=True))["ok"]
        await caller.call_labels(top_row(early))
        assert not (await early.ask("claim"))["ok"]
        old = await clients.player(token=early.token)
        assert (early.game["calls"], early.game["count"], old.round["calls"]) == ([], 3, [])
        assert early.you["cards"][0]["marks"] == [4]  # the free centre
        await mark(early, range(3))
        await early.do("claim")

    Deck.deal(3, words=list("abcdefghij"), size=3).save(tmp_path / "deck")
    with Host(tmp_path, "deck") as host:
        converse(host, lesson)


def test_with_no_caller_marks_are_judged_and_the_organiser_confirms(tmp_path):
    async def meeting(clients):
        organiser = await clients.caller_page()
        ann, bo = await clients.phone("Ann"), await clients.phone("Bo")
        assert not (await organiser.ask("call", place=1))["ok"]
        await mark(ann, range(2))
        assert (await ann.ask("claim"))["message"].endswith(f"needs {top_row(ann)[2]}")
        for phone in (ann, bo):
            await mark(phone, range(3))
            await phone.do("claim")
        await organiser.do("withdraw", prize=0, card=3)
        assert organiser.wins["list"] == []
        assert organiser.desk["claims"][1]["shown"]["winning"] == [0, 1, 2]
        await ann.do("claim")
        assert ann.you["claims"][0]["status"] == "withdrawn"
        await mark(ann, [3])
        await ann.do("claim")
        for card in (3, 2):
            await organiser.do("accept", prize=0, card=card, sure=True)
        assert (await organiser.do("check", card=1))["can_award"]
        await organiser.do("award", card=1, name="Cy")
        await ann.do("ping")
        assert ann.you["claims"][0]["detail"] == "Bo came first."

    Deck.deal(3, words=list("abcdefghij"), size=3, free_centre=False, seed=1).save(
        tmp_path / "deck"
    )
    with Host(tmp_path, "deck", "--self-marked", "--sold", 1) as host:
        converse(host, meeting)
    (game,) = json.loads(bingo("report", "deck.state", "--json", cwd=tmp_path).stdout)["games"]
    winners = [(won["name"], won["place"]) for won in game["prizes"][0]["winners"]]
    assert winners == [("Bo", 1), ("Ann", 2), ("Cy", 3)]


def test_going_back_cannot_discard_a_win_in_a_game_with_no_calls(tmp_path):
    async def meeting(clients):
        organiser, ann = await clients.caller_page(), await clients.phone("Ann")
        await organiser.do("next_game")
        await ann.until(lambda: ann.game["number"] == 2)
        await mark(ann, range(3))
        await ann.do("claim")
        assert not (await organiser.ask("go_back"))["ok"]
        await organiser.do("accept", prize=0, card=3)
        assert not (await organiser.ask("go_back"))["ok"]
        assert (organiser.desk["can_go_back"], organiser.game["number"]) == (False, 2)
        await organiser.do("withdraw", prize=0, card=3, sure=True)
        await organiser.do("go_back")

    Deck.deal(3, words=list("abcdefghij"), size=3, seed=1).save(tmp_path / "deck")
    with Host(tmp_path, "deck", "--self-marked") as host:
        converse(host, meeting)


def test_books_are_sold_whole_and_each_card_wins_only_its_own_game(tmp_path, deck):
    async def night(clients):
        caller = await clients.caller_page()
        await caller.do("sell", books="3-4")
        await caller.do("take_back", books="1")
        assert caller.desk["books"] == {"count": 4, "sold": "2-4"}
        assert (caller.desk["sold"], caller.desk["in_play"]) == ("3-8,10-12", 6)
        assert "no book 5" in (await caller.ask("sell", books="5"))["message"]
        await caller.call_labels(deck[10].rows[0])
        assert "not valid in this game" in (await caller.ask("award", card=10))["message"]

    (tmp_path / "p").write_text("books = 4\n[[game]]\nper_book = 2\n[[game]]\n")
    with Host(tmp_path, "deck", "--programme", "p", "--books", "1-2") as host:
        assert "Books sold: 1-2." in host.banner
        converse(host, night)
