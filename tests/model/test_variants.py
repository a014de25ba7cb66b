"""30, 80 and 90-ball bingo, from dealing to odds."""

import itertools
import json
import math
from collections import Counter

import pytest

from bingo import BingoError, Card, Deck, Game, Pattern

from helpers.support import assert_refused, bingo

TICKET_POOLS = [range(1, 10), *(range(n, n + 10) for n in range(10, 80, 10)), range(80, 91)]
_ = None
TICKET = [
    [4, _, 21, _, 40, _, 62, _, 80],
    [_, 10, _, 33, 45, 57, _, 79, _],
    [9, _, 29, _, _, 59, 68, _, 90],
]


@pytest.fixture(scope="module")
def tickets():
    return [card.rows for card in Deck.deal(6000, balls=90, seed=1).values()]


def test_tickets_keep_the_rules_and_each_strip_holds_every_ball_once(tickets):
    for rows in tickets:
        assert [(len(row), row.count(None)) for row in rows] == [(9, 4)] * 3
        for pool, column in zip(TICKET_POOLS, zip(*rows, strict=True), strict=True):
            balls = list(filter(None, column))
            assert balls and balls == sorted(balls) and set(balls) <= set(pool)
    for start in range(0, len(tickets), 6):
        balls = [ball for rows in tickets[start : start + 6] for row in rows for ball in row]
        assert sorted(filter(None, balls)) == list(range(1, 91))


def test_no_row_or_place_in_the_strip_is_favoured(tickets):
    filled = Counter(
        (index % 6, row, column)
        for index, rows in enumerate(tickets)
        for row in range(3)
        for column in range(9)
        if rows[row][column]
    )
    assert len(filled) == 6 * 3 * 9
    for (_place, _row, column), count in filled.items():
        chance = len(TICKET_POOLS[column]) / 18
        assert abs(count - 1000 * chance) < 4 * math.sqrt(1000 * chance * (1 - chance))


@pytest.mark.parametrize(("balls", "size"), [(30, 3), (80, 4)])
def test_square_cards_fill_each_column_from_its_own_balls(balls, size):
    cards = Deck.deal(300, balls=balls, seed=1).values()
    for column in range(size):
        seen = {row[column] for card in cards for row in card.rows}
        assert seen == set(range(column * balls // size + 1, (column + 1) * balls // size + 1))


@pytest.mark.parametrize("balls", [30, 75, 80, 90])
def test_a_deck_of_each_game_is_saved_whole(balls, tmp_path):
    deck = Deck.deal(8, balls=balls)
    deck.save(tmp_path / "deck")
    loaded = Deck.load(tmp_path / "deck")
    assert (loaded, loaded.balls, loaded.id) == (deck, balls, deck.id)
    assert [Card(card.rows) for card in loaded.values()] == list(deck.values())


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({(0, 0): 9, (2, 0): 4}, "ascending"),
        ({(0, 0): 10}, "10 does not belong in column 1"),
        ({(0, 0): None}, "a row has 5 numbers"),
        ({(1, 1): None, (1, 0): 5}, "column 2 needs 1 to 3 numbers"),
    ],
)
def test_an_impossible_ticket_is_refused(changes, cause):
    rows = [[changes.get((r, c), x) for c, x in enumerate(row)] for r, row in enumerate(TICKET)]
    with pytest.raises(BingoError, match=cause):
        Card(rows)


def test_a_ticket_wins_a_line_then_two_then_the_house():
    calls = [1, *filter(None, [*TICKET[1], *TICKET[2], *TICKET[0]])]
    for pattern, call in {"line": 6, "two-lines": 11, "full-house": 16, "blackout": 16}.items():
        game = Game([Card(TICKET)], pattern)
        for ball in calls:
            game.call(ball)
        assert game.win(1).call == call
    with pytest.raises(BingoError, match="from 1 to 90"):
        game.call(91)


def test_only_patterns_that_mean_something_fit_a_ticket(tmp_path):
    assert Pattern.from_name("full-house") == Pattern.from_name("blackout")
    with pytest.raises(BingoError, match="does not fit a 3 by 9 card: try line, two-lines, full"):
        Game([Card(TICKET)], "x")
    with pytest.raises(BingoError, match="is 3 by 3"):
        Game([Card(TICKET)], Pattern.from_name("line", size=3))
    with pytest.raises(BingoError, match="could be blank"):
        Pattern([[(0, 0), (0, 8), (2, 0), (2, 8)]], balls=90)
    (tmp_path / "top.txt").write_text("XXXXXXXXX\n.........\n.........\n")
    assert Game([Card(TICKET)], Pattern.load(tmp_path / "top.txt")).needs(1) == (4, 21, 40, 62, 80)


@pytest.mark.parametrize(
    ("balls", "pattern", "mean"),
    [
        (90, "line", 64.6307),
        (90, "two-lines", 77.5568),
        (90, "full-house", 85.3125),
        # The last of k cells comes, on average, k / (k + 1) of the way through n + 1.
        (80, "corners", 4 / 5 * 81),
        (30, "full-house", 9 / 10 * 31),
    ],
)
def test_one_cards_mean_calls(balls, pattern, mean):
    options = ["odds", "--balls", balls, "--pattern", pattern, "--seed", 1]
    odds = json.loads(bingo(*options, "--games", 500_000, "--json").stdout)
    assert abs(odds["mean_calls"] - mean) < 2 * odds["mean_calls_margin"] < 0.1
    assert "simulated" in bingo(*options).stdout


def test_a_rooms_margin_covers_the_differences_between_deals():
    """Two random 30-ball cards tie for a full house when the last of their balls is on both."""
    sharing = [math.comb(3, n) * math.comb(7, 3 - n) / math.comb(10, 3) for n in range(4)]
    expected = sum(
        math.prod(sharing[n] for n in shared) * sum(shared) / (18 - sum(shared))
        for shared in itertools.product(range(4), repeat=3)
    )
    for seed in range(3):
        options = ["--balls", 30, "--cards", 2, "--pattern", "full-house", "--seed", seed]
        odds = json.loads(bingo("odds", *options, "--json").stdout)
        assert abs(odds["tie_probability"] - expected) < 2 * odds["tie_probability_margin"] < 0.03


def test_the_commands_draw_a_blank_as_a_blank(tmp_path):
    dealt = bingo("deal", 8, "-o", "deck", "--balls", 90, cwd=tmp_path)
    assert "the last strip is short" in dealt.stdout
    rows = Deck.load(tmp_path / "deck")[2].rows
    shown = bingo("show", "deck", 2, cwd=tmp_path)
    assert (shown.stdout.split(), shown.stderr) == (
        [f"{ball:02}" if ball else "--" for row in rows for ball in row],
        "",
    )
    calls = " ".join(str(ball) for ball in rows[1] if ball)
    verdict = bingo("verify", "deck", 2, "--calls", calls, cwd=tmp_path).stdout
    assert f"won on call 5 of 5, number {calls.split()[-1]}." in verdict
    assert (verdict.count(" --"), verdict.count("["), verdict.count("(")) == (12, 5 + 1, 1)
    assert_refused(bingo("verify", "deck", "--calls", "B7", cwd=tmp_path), 4, "7 has no letter")


def test_settings_that_contradict_each_other_are_refused(tmp_path):
    assert_refused(
        bingo("deal", 6, "-o", "d", "--balls", 90, "--size", 5, cwd=tmp_path), 1, "3 by 9"
    )
    for settings in ({"balls": 60}, {"balls": 90, "words": list("abcdefghi")}, {"size": 4}):
        with pytest.raises(BingoError):
            Deck.deal(1, **settings)
