"""The lists that need no typing are read just as they were written."""

import pytest

from bingo.app import drafts, sums
from bingo.errors import UsageError


@pytest.mark.parametrize(
    "choice", [{"tables": [1]}, {"tables": list(sums.TABLES)}, {"up_to": 7}, {"up_to": 1000}]
)
def test_sums_are_right_and_make_cards(desk, choice):
    text = desk.do("sums", **choice)["text"]
    read = desk.do("read", data=text.encode(), name="your list", encoding="utf-8", clues="1")
    assert [f"{item['clue']} = {item['name']}" for item in read["items"]] == text.splitlines()
    for left, sign, right, _, answer in map(str.split, text.splitlines()):
        a, b = int(left), int(right)
        assert {"+": a + b, "−": a - b, "×": a * b}[sign] == int(answer)
    assert len(drafts.Drafts().deal(read, 40)) == 40


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        ({"tables": []}, "at least one"),
        ({"up_to": 11, "size": 5}, "only 12 different answers, and a 5 by 5 card needs 24"),
        ({"up_to": 7, "free_centre": False}, "needs 9"),
        ({"up_to": 2.5}, "whole number"),
    ],
)
def test_a_choice_that_makes_no_card_is_refused(desk, choice, words):
    with pytest.raises(UsageError, match=words):
        desk.do("sums", **choice)


def test_a_times_table_follows_its_last_sum():
    table = sums.times_table(7, "{table} × 10")
    assert (len(table), table[0], table[-1]) == (10, ("7 × 1", 7), ("7 × 10", 70))
