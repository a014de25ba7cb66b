"""A session of an older version opens with the winners that it had, unless those were wrong."""

import json

import pytest

from bingo import Deck, Pattern, report
from bingo.formats.gametables import pattern_table
from bingo.model.programme import usual_game
from bingo.session import opening
from bingo.session.session import Session

DECK = Deck.deal(2, seed=1)
ANN, BO = (list(DECK[number].rows[0]) for number in (1, 2))
X, Y = [ball for ball in range(1, 16) if ball not in DECK[1].cells + DECK[2].cells][:2]
BOTH = list(dict.fromkeys(ANN[:-1] + BO + ANN))
UNDO, REDO = {"do": "undo"}, {"do": "redo"}


def calls(*labels):
    return [{"do": "call", "label": label} for label in labels]


def claim(card, **fields):
    return {"do": "claim", "prize": 0, "card": card, "name": f"No {card}", **fields}


def splice(start, removed, *labels):
    return {"do": "correct", "start": start, "removed": removed, "labels": labels}


def programme(reward, *patterns):
    prizes = [{"pattern": pattern_table(Pattern.from_name(p)), "reward": reward} for p in patterns]
    game = {"name": reward, "colour": "", "cards": None, "per_book": 1, "prizes": prizes}
    return {"do": "programme", "first": 1, "games": [game], "at_start": True}


def reported(tmp_path, records):
    store = opening.start(str(tmp_path / "night"), DECK, usual_game(DECK.variant), None).store
    for record in records:
        store.append(json.dumps(record))
    (game,) = json.loads(report.written(Session(store), "json"))["games"]
    store.close()
    return game


@pytest.mark.parametrize(
    ("records", "first"),
    [
        pytest.param(
            [*calls(*BOTH), claim(1), *calls(X), claim(2), UNDO, *calls(Y)],
            [1, 2],
            id="undoing a call made a tie",
        ),
        pytest.param(
            [*calls(*BOTH), claim(1), *calls(X), claim(2), UNDO, REDO],
            [1],
            id="and redoing it unmade it",
        ),
        pytest.param(
            [*calls(*BOTH), claim(1), *calls(X), claim(2), splice(len(BOTH), 1, Y)],
            [1],
            id="changing a call did not",
        ),
        pytest.param(
            [*calls(*ANN), claim(1), UNDO, *calls(*BOTH[4:], X), claim(2)],
            [2],
            id="a claim that was dropped does not overtake a winner",
        ),
        pytest.param(
            [*calls(*ANN[:4], X, ANN[4]), claim(1), UNDO, UNDO, *calls(Y, ANN[4])],
            [1],
            id="a win lost by retyping comes back",
        ),
        pytest.param(
            [*calls(*ANN, X), UNDO, claim(1), REDO, splice(4, 1), splice(4, 0, ANN[4])],
            [1],
            id="and one lost by removing and inserting",
        ),
    ],
)
def test_first_place(tmp_path, records, first):
    winners = reported(tmp_path, records)["prizes"][0]["winners"]
    assert [won["card"] for won in winners if won["place"] == 1] == first


def test_a_version_3_claim_that_a_later_call_completed_keeps_its_win(tmp_path):
    played = [*calls(*ANN), claim(1, game=1, terms={}), splice(4, 1, X), *calls(Y, ANN[4])]
    game = reported(tmp_path, [record | {"v": 3} for record in played])
    assert [(won["card"], won["call"]) for won in game["prizes"][0]["winners"]] == [(1, 7)]


def test_a_card_that_was_ruled_late_at_its_first_chance_has_its_prize(tmp_path):
    corners = [DECK[1].rows[4][0], DECK[1].rows[4][4]]
    moving_on = {"do": "call", "label": X, "prize": 1}
    records = [programme("", "line", "corners"), *calls(*corners, *ANN), claim(1), moving_on]
    game = reported(tmp_path, [*records, claim(1, prize=1, must_be_prompt=True)])
    assert [won["late"] for won in game["prizes"][1]["winners"]] == [False]


def test_a_prize_that_the_next_weeks_start_rewrote_is_as_it_was_won(tmp_path):
    played = [programme("£50", "line"), {"do": "sell", "cards": "1", "at_start": True}]
    next_week = [programme("Wine", "line"), {"do": "sell", "cards": "2", "at_start": True}]
    game = reported(tmp_path, [*played, *calls(*ANN), claim(1), *next_week])
    assert (game["name"], game["prizes"][0]["reward"], game["paper_cards"]) == ("£50", "£50", "1")
