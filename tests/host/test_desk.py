"""What the caller is offered for numbers that are read back, and for a tie."""

import pytest

from bingo import Deck


@pytest.fixture
def club(open_evening):
    """Ann has won the line on call 6, and ten balls are out."""
    club = open_evening(Deck.without_cards(90))
    club.call(*range(1, 7))
    club.press_main_button("2 3 4 5 6", name="Ann")
    club.call(*range(7, 11))
    return club


@pytest.mark.parametrize(
    ("numbers", "mark", "offer"),
    [
        ("1 2 3 4 5", "tie", ("One line", "tie")),
        ("1 2 3 4 7", None, ("Two lines", "award")),
        ("1 2 3 4 5 6 7 8 9 10", "yes", ("Two lines", "award")),
        ("1 2 3 4 5 6 7 8 9 11", "no", None),
    ],
)
def test_numbers_are_taken_for_the_prize_that_they_can_have(club, numbers, mark, offer):
    checked = club.check(numbers)
    row = None if checked["main"] is None else checked["prizes"][checked["main"]]
    assert (checked["mark"], row and (row["title"], row["action"])) == (mark, offer)


def test_a_tie_that_has_grown_is_not_drawn_for_unseen(club):
    club.press_main_button("1 2 3 4 5", name="Bob")
    (seen,) = club.desk["ties"]
    club.press_main_button("1 2 3 4 6", name="Cy")
    assert "has changed" in club.refusal("draw_tie", **seen, sure=True)
    assert [(tie["text"], tie["drawn"]) for tie in club.desk["ties"]] == [
        ("3 winners share One line.", None)
    ]
