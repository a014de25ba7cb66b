"""Decks whose calls are clues."""

import json

import pytest

from bingo import BingoError, Deck, Game

from helpers.support import assert_refused, bingo

SUMS = {f"{a} x {b}": str(a * b) for a in (2, 3, 4) for b in range(2, 7)}
OPPOSITES = {"hot": "cold", "cold": "hot", "A": "a", "-3": "three below"}


def verify(folder, calls):
    return bingo("verify", "deck", 1, "--json", "--calls", calls, cwd=folder)


def test_clues_that_share_an_answer_are_one_item(tmp_path):
    deck = Deck.deal(2, clues=SUMS, size=3, seed=1)
    assert sorted(map(int, deck.words)) == [4, 6, 8, 9, 10, 12, 15, 16, 18, 20, 24]
    deck.save(tmp_path / "deck")
    assert Deck.load(tmp_path / "deck").clues == SUMS
    game = Game(deck)
    game.call("3 X 4")
    for same in ("2 x 6", "12"):
        with pytest.raises(BingoError, match="already called"):
            game.call(same)
    game.undo()
    for answer in deck[1].rows[0]:
        game.call(next(clue for clue in SUMS if SUMS[clue] == answer))
    assert game.win(1).call == 3


def test_cards_taken_from_a_deck_keep_its_clues():
    deck = Deck.deal(2, clues=SUMS, size=3, seed=1)
    for game in (Game({1: deck[1]}), Game([deck[1], deck[2]])):
        for answer in deck[1].rows[0]:
            game.call(next(clue for clue in SUMS if SUMS[clue] == answer))
        assert game.win(1).call == 3


def test_a_clue_with_two_answers_is_refused():
    with pytest.raises(BingoError, match='"bank" has two answers, "shore" and "lender"'):
        Deck.deal(1, words=list("abcdefgh"), clues={"Bank": "shore", "bank": "lender"}, size=3)


@pytest.mark.parametrize(
    "options", ["--column answer --clues question", "--clues 1", "--clues Question"]
)
def test_deal_reads_clues_from_a_column(tmp_path, options):
    rows = ["question,answer", *map(",".join, SUMS.items())]
    (tmp_path / "sums.csv").write_text("\n".join(rows))
    deal = ["deal", 1, "-o", "deck", "--size", 3, "--words", "sums.csv", "--force"]
    done = bingo(*deal, *options.split(), cwd=tmp_path)
    assert "15 clues" in done.stdout and "Note: col" not in done.stdout
    assert Deck.load(tmp_path / "deck").clues == SUMS
    assert "--clues" in bingo(*deal, "--column", "answer", cwd=tmp_path).stdout
    (tmp_path / "sums.csv").write_text("\n".join([*rows, "2 X 2,5"]))
    assert "share a square" in bingo(*deal, *options.split(), cwd=tmp_path).stdout
    assert Deck.load(tmp_path / "deck").clues == SUMS | {"2 x 2": "4 / 5"}


def test_verify_takes_clues_and_answers_however_they_are_spaced(tmp_path):
    deck = Deck.deal(1, clues=SUMS, size=3, seed=1)
    deck.save(tmp_path / "deck")
    answers = deck[1].rows[0]
    clues = [next(clue for clue in SUMS if SUMS[clue] == answer) for answer in answers]
    solved = [f"{clue} = {SUMS[clue]}" for clue in clues]
    for calls in (
        answers,
        clues,
        solved,
        [clues[0].replace(" x ", "×"), answers[1], f"{clues[2]} = ?"],
    ):
        assert json.loads(verify(tmp_path, ", ".join(calls)).stdout)["call"] == 3


def test_a_call_that_is_both_a_clue_and_an_answer_must_say_which(tmp_path):
    Deck.deal(1, words=list("3bcde"), clues=OPPOSITES, size=3).save(tmp_path / "deck")
    assert_refused(verify(tmp_path, "hot"), 4, '"clue: hot" or "answer: hot"')
    assert_refused(verify(tmp_path, "clue: hot, answer: cold"), 4, '"cold" repeats call 1')
    assert json.loads(verify(tmp_path, "A, -3, 3, answer: hot").stdout)["calls_made"] == 4
