"""Early five and corners, claimed from a phone or read back."""

import pytest

from bingo import Deck


@pytest.fixture
def hall(open_evening):
    return open_evening(Deck.deal(12, balls=90, seed=1))


def numbers_of(phone):
    """By cell, in reading order."""
    cells = phone.evening.session.room.card(phone.number).cells
    return {cell: ball for cell, ball in enumerate(cells) if ball}


def test_early_five_is_won_on_any_fifth_number(hall):
    hall.plan("early-five")
    ann = hall.phone("Ann")
    balls = list(numbers_of(ann).values())[::3]
    hall.call(*balls[:3])
    assert "needs 2 more numbers" in ann.refusal("claim")
    hall.call(*balls[3:])
    assert (ann.claim(), hall.winners()) == ("You won!", [("Ann", 1, 5)])


def test_a_sixth_number_does_not_make_a_late_claim_prompt(hall):
    hall.plan("early-five")
    hall.rules(late_claims_good=False)
    ann = hall.phone("Ann")
    hall.call(*list(numbers_of(ann).values())[:6])
    assert ann.claim() == "Too late"


def test_marking_the_sixth_number_in_place_of_the_first_is_still_late(hall):
    hall.plan("early-five")
    hall.rules(late_claims_good=False, auto_mark=False)
    ann = hall.phone("Ann")
    cells, balls = zip(*numbers_of(ann).items(), strict=True)
    hall.call(*balls[:6])
    ann.mark(cells[1:6])
    assert ann.claim() == "Too late"


def test_corners_are_the_ends_of_the_top_and_bottom_rows(hall):
    hall.plan("corners")
    ann = hall.phone("Ann")
    balls = list(numbers_of(ann).values())
    hall.call(balls[0], balls[4], balls[10], balls[13])
    assert f"needs {balls[14]}" in ann.refusal("claim")
    hall.call(balls[14])
    assert (ann.claim(), hall.winners()) == ("You won!", [("Ann", 1, 5)])


@pytest.mark.parametrize(
    ("prize", "numbers", "mark"),
    [
        ("early-five", "1 2 3 11 12", "yes"),
        ("early-five", "1 2 3 11", None),
        ("corners", "1 2 41 90", "yes"),
        ("corners", "1 2 90", None),
        ("corners", "1 2 12 90", "no"),
    ],
)
def test_what_is_read_back_must_fit_the_prize(open_evening, prize, numbers, mark):
    club = open_evening(Deck.without_cards(90))
    club.plan(prize)
    club.call(1, 2, 3, 11, 12, 41, 90)
    assert club.check(numbers)["mark"] == mark


def test_six_numbers_that_are_read_back_were_complete_on_the_fifth(open_evening):
    club = open_evening(Deck.without_cards(90))
    club.plan("early-five")
    club.call(1, 2, 3, 11, 12, 41)
    assert "Complete on call 5." in club.check("1 2 3 11 12 41")["verdict"]
