"""Lists as step 1 reads them, and as they are corrected there."""

import pytest

from bingo.app import drafts, lists
from bingo.errors import UsageError
from bingo.formats.wordlists import Choice

ANIMALS = ["cat", "dog", "hen", "cow", "pig", "owl", "fox", "bee", "ant"]


@pytest.mark.parametrize(
    ("heading", "on_card"),
    [
        ("Word\tClue", "cat"),
        ("Answer\tQuestion", "cat"),
        ("Palabra\tPista", "cat"),
        ("Question\tAnswer", "not a tac"),
        ("English\tFrench", "not a tac"),
    ],
)
def test_headings_say_which_column_is_called_unless_one_is_chosen(heading, on_card):
    data = "\n".join([heading, *(f"{name}\tnot a {name[::-1]}" for name in ANIMALS)]).encode()
    assert lists.read_list(data, "list", Choice(), is_clued=True)["items"][0]["name"] == on_card
    chosen = lists.read_list(data, "list", Choice(clues="1"), is_clued=True)
    assert chosen["items"][0]["clue"] == "cat"


@pytest.mark.parametrize("clue", ["", "It purrs"])
def test_an_entry_that_is_added_again_is_refused(clue):
    items = [{"name": name, "clue": clue and f"{clue} {name}"} for name in ANIMALS]
    with pytest.raises(UsageError, match=r"cat. is in the list twice"):
        drafts.Drafts().variant({"items": [{"name": "Cat", "clue": clue}, *items]})
