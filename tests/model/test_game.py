import random

import pytest

from bingo import BingoError, Card, Game, Pattern, linux_calls

from helpers.support import SPEC_CARD, lines_of

CARD = Card.load(SPEC_CARD)
WORDS = Card([["a", "b", "c"], ["d", None, "e"], ["Straße", "g", "a"]])


def random_card(rng):
    columns = [rng.sample(range(15 * column + 1, 15 * column + 16), 5) for column in range(5)]
    columns[2][2] = None
    return Card(zip(*columns, strict=True))


def test_a_card_prints_as_it_was_read():
    assert f"{CARD}\n" == SPEC_CARD.read_text()
    assert CARD.rows[2] == (7, 17, None, 51, 69)
    assert Card.parse(str(CARD)) == CARD


@pytest.mark.parametrize(
    "rows",
    [
        [],
        [["a", "b", "c"]] * 2,
        [[1, 16, 31]] * 3,
        [[1, 16, 31, 46, 61]] * 5,
        [[76, 16, 31, 46, 61], *CARD.rows[1:]],
        [["a", 16, 31, 46, 61], *CARD.rows[1:]],
        [["a", "b", "\x1b"]] * 3,
    ],
)
def test_impossible_cards_are_refused(rows):
    with pytest.raises(BingoError):
        Card(rows)


def test_the_specifications_card_wins_on_call_47_and_undo_takes_it_back():
    game = Game([CARD], "linux")
    for ball in linux_calls(1063)[:47]:
        assert game.winners() == ()
        game.call(ball)
    (win,) = game.winners()
    assert (win.card, win.call, game.calls[-1], game.needs(1)) == (1, 47, (23,), ())
    game.undo()
    assert (game.win(1), len(game.needs(1))) == (None, 1)


def test_wins_agree_with_plain_sets():
    rng = random.Random(1)
    cards = {number * 3: random_card(rng) for number in range(1, 301)}
    order = rng.sample(range(1, 76), 40)
    game = Game(cards, "line")
    for ball in order:
        game.call(ball)

    def first_line(card):
        lines = lines_of(card.rows)
        called = ({None, *order[:count]} for count in range(41))
        return next(
            (n for n, so_far in enumerate(called) if any(map(so_far.issuperset, lines))), None
        )

    expected = {number: first_line(card) for number, card in cards.items()}
    assert {number: (win := game.win(number)) and win.call for number in cards} == expected
    first = min(filter(None, expected.values()))
    assert [win.card for win in game.winners()] == [n for n in cards if expected[n] == first]


def test_a_batch_is_one_call_and_every_completed_shape_is_reported():
    game = Game([WORDS])
    game.call_together(["A", "STRASSE", "c", "unheard of"])
    (win,) = game.winners()
    assert win.call == 1
    assert set(win.shapes) == {
        frozenset({(0, 0), (1, 1), (2, 2)}),
        frozenset({(0, 2), (1, 1), (2, 0)}),
    }
    assert game.marked(1) == win.cells


@pytest.mark.parametrize("labels", [(22,), (0,), (76,), ("7",), (True,), (5, 5), (5, 22)])
def test_a_bad_call_changes_nothing(labels):
    game = Game([CARD])
    game.call(22)
    with pytest.raises(BingoError):
        game.call_together(labels)
    game.call(5)
    assert game.calls == ((22,), (5,))


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Game([]),
        lambda: Game([CARD, WORDS]),
        lambda: Game([WORDS], Pattern.from_name("line")),
        lambda: Game([CARD]).undo(),
        lambda: Game([CARD]).win(2),
        lambda: Pattern([[(0, 5)]]),
        lambda: Pattern([[]]),
    ],
)
def test_mistakes_raise_bingo_error(mistake):
    with pytest.raises(BingoError):
        mistake()
