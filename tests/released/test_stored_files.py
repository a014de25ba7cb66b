"""Files written by a release. They must open, whole, in every later one: never regenerate them."""

import shutil
import socket
from pathlib import Path

from bingo import Deck

HERE = Path(__file__).parent


def test_a_version_1_number_deck():
    deck = Deck.load(HERE / "numbers-v1.deck")
    assert (len(deck), deck.id, deck.title, deck.letters) == (3, "OPZF5Z", "Spring Fair", "BINGO")
    assert deck[1].rows[2] == (8, 25, None, 53, 69)


def test_a_version_1_word_deck():
    deck = Deck.load(HERE / "words-v1.deck")
    assert (len(deck), deck.id, deck.size) == (2, "5DEF6M", 3)
    assert deck.words == (
        "no",
        "007",
        "R&D",
        "Circle Back",
        "Größe",
        "人工智能",
        "up",
        "down",
        "left",
    )
    assert deck[2].rows[1] == ("Circle Back", None, "no")


def test_a_version_1_night_with_every_kind_of_action(tmp_path):
    from hosting import Host, converse

    async def look(clients):
        caller = await clients.caller()
        players = [(await clients.player(token=letter * 22)).you for letter in "abc"]
        return caller.round, caller.desk, players

    shutil.copy(HERE / "night-v1.sqlite", tmp_path / "night")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        free_port = probe.getsockname()[1]
    with Host(tmp_path, "--state", "night", "--port", free_port) as host:
        assert host.key == "released-version-1-key"
        current, desk, (anne, bo, removed) = converse(host, look)

    assert (current["number"], current["pattern"]["name"], current["pace"]) == (2, "corners", 7)
    assert current["calls"] == [9, 67, 14, 66]
    assert [(win["card"], win["cells"]) for win in current["wins"]] == [(1, [0, 4, 20, 24])]
    assert [(win["name"], win["call"]) for win in desk["past_rounds"][0]["wins"]] == [("Anne", 5)]
    assert (desk["sold"], anne["card"], anne["marks"], bo["auto_mark"]) == (1, 3, [6], True)
    assert anne["cells"] == list(sum(Deck.load(HERE / "numbers-v1.deck")[3].rows, ()))
    assert removed["removed"]
