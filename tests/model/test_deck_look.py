"""A deck's look, in the API and in its file."""

import itertools
import json

import pytest

from bingo import BingoError, Deck
from bingo.model.look import WHITE, Palette, contrast


def test_every_colour_gives_readable_text():
    for colour in itertools.product(range(0, 256, 17), repeat=3):
        fill, on_fill, tint, ink = Palette.of(colour)
        assert min(contrast(fill, on_fill), contrast(ink, tint), contrast(ink, WHITE)) >= 4.5
    assert contrast((0x76, 0x76, 0x76), WHITE) == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("typed", ["rebeccapurple", "Rebecca Purple", "#639", "663399"])
def test_a_colour_is_a_name_or_hex(typed):
    if "3" not in typed:
        pytest.importorskip("PIL", reason="the pictures extra is not installed")
    assert Deck.deal(1, colour=typed).look.colour == "#663399"


@pytest.mark.parametrize("field", [{"colour": "teal"}, {"footer": 1}, {"logo": "AAAA"}])
def test_a_damaged_look_is_refused(tmp_path, field):
    path = tmp_path / "deck"
    Deck.deal(1, colour="#088").save(path)
    path.write_text(json.dumps(json.loads(path.read_bytes()) | field))
    with pytest.raises(BingoError, match="damaged"):
        Deck.load(path)


def test_a_ball_under_a_symbol_is_called_by_its_number():
    variant = Deck.deal(1, letters="baby!").variant
    assert (variant.letters, variant.call_name(7), variant.spoken(70)) == ("BABY!", "B07", "70")


@pytest.mark.parametrize("kind", [{}, {"balls": 90}, {"words": [*"abcdefghi"], "size": 3}])
def test_changing_a_look_changes_neither_cards_nor_id(tmp_path, kind):
    deck = Deck.deal(6, colour="#088", footer="Thanks", title="Fair", **kind)
    deck.with_look(colour="f00").save(tmp_path / "deck")
    red = Deck.load(tmp_path / "deck")
    assert (red.id, dict(red), red.title) == (deck.id, dict(deck), "Fair")
    assert (red.look.colour, red.look.footer, deck.look.colour) == ("#ff0000", "Thanks", "#008888")
    assert red.with_look(footer="").look.footer == ""


@pytest.mark.parametrize("kind", [{"balls": 90}, {"free_centre": False}])
def test_free_text_needs_a_free_square(kind):
    with pytest.raises(BingoError, match="no free square"):
        Deck.deal(1, **kind).with_look(free_text="Hello")
