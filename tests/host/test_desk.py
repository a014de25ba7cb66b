"""What the caller is offered for numbers that are read back, and for a tie."""

import pytest

from bingo import Deck


@pytest.fixture
def club(open_evening):
    """Ann has won the line on call 6, and ten balls are out."""
    club = open_evening(Deck.without_cards(90))
    club.call(1, 11, 21, 31, 41, 51)
    club.press_main_button("11 21 31 41 51", name="Ann")
    club.call(2, 12, 22, 62)
    return club


@pytest.mark.parametrize(
    ("numbers", "mark", "offer"),
    [
        ("1 11 21 31 41", "tie", ("One line", "tie")),
        ("1 11 21 31 41 2 12 22 62", None, ("Two lines", "award")),
        ("1 2 11 12 21", None, ("Two lines", "award")),
        ("1 11 21 31 41 51 2 12 22 62", "yes", ("Two lines", "award")),
        ("1 11 21 31 41 51 2 12 22 63", "no", None),
    ],
)
def test_numbers_are_taken_for_the_prize_that_they_can_have(club, numbers, mark, offer):
    checked = club.check(numbers)
    row = None if checked["main"] is None else checked["prizes"][checked["main"]]
    assert (checked["mark"], row and (row["title"], row["action"])) == (mark, offer)


def test_a_tie_that_has_grown_is_not_drawn_for_unseen(club):
    club.press_main_button("1 11 21 31 41", name="Bob")
    (seen,) = club.desk["ties"]
    club.press_main_button("1 11 21 31 51", name="Cy")
    assert "has changed" in club.refusal("draw_tie", **seen, sure=True)
    assert [(tie["text"], tie["drawn"]) for tie in club.desk["ties"]] == [
        ("3 winners share One line.", None)
    ]


def test_numbers_from_one_column_are_not_a_row(open_evening):
    club = open_evening(Deck.without_cards(90))
    club.call(1, 2, 3, 4, 5)
    assert (club.check("1 2 3 4 5")["mark"], club.check("1 2 3 4 5")["main"]) == ("no", None)


def test_two_lines_read_back_late_are_not_taken_for_a_tie_for_one(club):
    club.call(70)
    assert club.press_main_button("1 11 21 31 41 51 2 12 22 62", name="Bob") == "award"
    assert (club.winners(0), club.winners(1)) == ([("Ann", 1, 6)], [("Bob", 1, 11)])


def test_a_true_shout_after_next_game_is_for_the_game_before(club):
    club.do("next_game", sure=True)
    club.press_main_button("1 11 21 31 41 51 2 12 22 62", name="Bob")
    assert club.winners(1, game=0) == [("Bob", 1, 10)]


def test_numbers_that_were_refused_for_a_typo_are_owed_their_win(open_evening):
    club = open_evening(Deck.without_cards(90))
    club.call(1, 11, 21, 31, 42)
    assert club.check("1 11 21 31 41")["mark"] == "no"
    club.call(50, 60)
    club.correct(5, 41)
    (owed,) = club.desk["owed"]
    club.do("award", prize=owed["prize"], card=owed["card"], name="Ann")
    assert (club.winners(), club.desk["owed"]) == ([("Ann", 1, 5)], [])
