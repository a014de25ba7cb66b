"""A programme's books: a sheet for each game, whose cards win only that game."""

import pytest

from bingo import BingoError, Deck, Programme

from support import assert_refused, bingo

DECK = Deck.deal(20, seed=1)
PROGRAMME = """books = 3
[[game]]
per_book = 2
prizes = ["line", "blackout"]
[[game]]
cards = "1-2,5"
[[game]]
per_book = 3
"""


@pytest.fixture
def folder(tmp_path):
    DECK.save(tmp_path / "deck")
    (tmp_path / "night.toml").write_text(PROGRAMME)
    return tmp_path


def test_games_that_name_no_cards_take_the_next_in_the_deck(folder):
    programme = Programme.load(folder / "night.toml", DECK)
    assert (len(programme), programme.books) == (3, 3)
    assert programme.book(1) == ((6, 7), (1,), (12, 13, 14))
    assert programme.book(3) == ((10, 11), (5,), (18, 19, 20))
    game = programme.game(1, prize=2, books=[2])
    assert (game.pattern.name, len(game.needs(8))) == ("blackout", 24)
    for card in (6, 15):
        with pytest.raises(BingoError, match="not in this game"):
            game.win(card)
    with pytest.raises(BingoError, match="need 20 cards, and the deck has 19"):
        Programme.load(folder / "night.toml", Deck.deal(19))


def test_a_sheet_of_six_tickets_is_a_strip_whatever_came_before(tmp_path):
    (tmp_path / "p").write_text("books = 2\n[[game]]\nper_book = 1\n[[game]]\n")
    programme = Programme.load(tmp_path / "p", Deck.deal(18, balls=90))
    assert programme.book(1) == ((1,), (7, 8, 9, 10, 11, 12))


def test_verify_knows_which_game_a_card_is_for(folder):
    def verify(*options):
        calls = " ".join(map(str, DECK[12].rows[0]))
        return bingo(
            "verify", "deck", "--calls", calls, "--programme", "night.toml", *options, cwd=folder
        )

    assert_refused(verify(12, "--game", 1), 1, "not in game 1, which takes 6-11. It is for Game 3")
    assert verify(12, "--game", 3).returncode == 0
    assert verify("--game", 3, "--books", "2-3").returncode == 5
    assert_refused(verify("--game", 3, "--books", "4"), 1, "there is no book 4")
    assert_refused(verify("--game", 4), 1, "there is no game 4")
