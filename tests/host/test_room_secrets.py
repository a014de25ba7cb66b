"""No frame for the board or a phone gives away a call that is hidden."""

import json

import pytest

from bingo import Deck

from helpers.hosting import Host, converse
from helpers.songs import song_folder
from helpers.support import bingo


def songs(tmp_path):
    song_folder(tmp_path / "music", 9, seconds=1)
    dealt = bingo("deal", "4", "-o", "deck", "--music", "music", "--size", "3", cwd=tmp_path)
    assert dealt.returncode == 0, dealt.stderr


def balls(tmp_path):
    Deck.deal(4, balls=90, seed=1).save(tmp_path / "deck")


def clues(tmp_path):
    Deck.deal(4, clues={f"{n} + 1": n + 1 for n in range(9)}, size=3).save(tmp_path / "deck")


def known(game):
    return game["answers"] or game["calls"]


def heard_with(tmp_path, name, pick):
    """All that the room is sent while `pick(cells)` is called, and when it is then revealed."""

    async def conversation(clients):
        caller = await clients.caller_page()
        changes = {"hide_until_revealed": True, "traditional_calls": True}
        await caller.do("rules", changes=changes)
        phone, board = await clients.phone("Ann"), await clients.page("board")
        await phone.do("auto_mark", on=True)
        cells = phone.you["cards"][0]["cells"]
        label = pick([cell for cell in cells if cell])
        phone.log.clear(), board.log.clear()
        await caller.do("call", label=str(label))
        await phone.ask("claim")
        await board.do("ping")
        latecomer = await clients.page("board")
        hidden = [*phone.log, *board.log, json.dumps([latecomer.game, latecomer.wins])]
        await caller.do("reveal", place=1)
        await phone.until(lambda: phone.you["cards"][0]["marks"] and label in known(phone.game))
        return hidden, phone.game

    with Host(tmp_path, "deck", "--state", name) as host:
        return converse(host, conversation)


@pytest.mark.parametrize("deal", [songs, balls, clues])
def test_the_room_is_sent_the_same_whichever_entry_is_called(tmp_path, deal):
    deal(tmp_path)
    one, revealed = heard_with(tmp_path, "one", min)
    other, also_revealed = heard_with(tmp_path, "other", max)
    assert one == other
    assert any('"calls":[""]' in frame for frame in one)
    assert revealed["calls"] not in ([""], also_revealed["calls"])
    if deal is songs:
        title = revealed["calls"][0]
        assert revealed["song"] == {"title": title, "artist": title.replace("Song", "Artist")}


def test_a_winning_line_is_not_shown_while_it_holds_a_hidden_call(tmp_path):
    songs(tmp_path)

    async def conversation(clients):
        caller, board = await clients.caller_page(), await clients.page("board")
        phone = await clients.phone("Ann")
        await caller.call_labels(phone.you["cards"][0]["cells"][:3])
        await phone.do("claim")
        await board.until(lambda: board.wins["fresh"])
        await phone.until(lambda: phone.you["claims"])
        assert not [frame for frame in board.log if "Song " in frame or "Artist " in frame]
        assert phone.you["cards"][0]["winning"] == []

        for place in (1, 2, 3):
            await caller.do("reveal", place=place)
        await board.until(lambda: board.wins["cards"])
        await phone.until(lambda: phone.you["cards"][0]["winning"])
        assert board.wins["cards"][0]["winning"] == phone.you["cards"][0]["winning"] == [0, 1, 2]

    with Host(tmp_path, "deck") as host:
        converse(host, conversation)
