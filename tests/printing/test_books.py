"""What tells one game's sheet of a book from another's."""

# ruff: noqa: E402

import colorsys

import pytest

from bingo import Deck
from bingo.model.look import BLACK, WHITE, contrast
from bingo.model.programme import PlannedGame, Programme, usual_game, with_books

pytest.importorskip("pydyf", reason="the print extra is not installed")
pdfium = pytest.importorskip("pypdfium2")

from bingo.model import colours
from bingo.printing.inks import palette_for
from bingo.printing.job import Job
from bingo.printing.pages import make_pdf

TEAL = 180
HUES = {"orange": 30, "Verde": 130, "pink": 330, "gold": 50, "#f00": 0, "spotted": TEAL, "": TEAL}


def book(names, balls=75, colour="teal", **options):
    deck = Deck.deal(60, balls=balls, colour=colour, seed=1)
    prizes = usual_game(deck.variant).prizes
    games = with_books([PlannedGame(prizes, colour=name) for name in names], 1, 1)
    return Job.of(deck, programme=Programme(deck, games), caller="none", **options)


def pages(job):
    return pdfium.PdfDocument(make_pdf(job, font=None, report=lambda _: None).content)


def commonest_hue(page):
    """In degrees, below the heading. None if all is grey."""
    image = page.render().to_pil().convert("RGB")
    found = image.crop((0, image.height // 4, *image.size)).getcolors(2**24)
    coloured = [(count, colour) for count, colour in found if len(set(colour)) > 1]
    return 360 * colorsys.rgb_to_hsv(*max(coloured)[1])[0] if coloured else None


@pytest.mark.parametrize("options", [{}, {"balls": 90}, {"per_page": 1}])
def test_each_games_cards_are_in_its_colour_or_else_the_decks(options):
    hues = list(map(commonest_hue, pages(book(HUES, **options))))
    assert hues == pytest.approx(list(HUES.values()), abs=10)


def test_coloured_paper_takes_the_decks_ink():
    [page] = pages(book(["orange"], collate="game"))
    assert commonest_hue(page) == pytest.approx(TEAL, abs=10)


@pytest.mark.parametrize(("game", "deck"), [("orange", ""), ("white", "teal")])
def test_a_plain_deck_and_a_white_game_are_black_and_grey(game, deck):
    [page] = pages(book([game], colour=deck))
    assert commonest_hue(page) is None


@pytest.mark.parametrize("balls", [75, 90])
def test_every_offered_colour_can_be_read(balls):
    job = book(colours.OFFERED, balls)
    for game in job.games:
        fill, on_fill, tint, ink = palette_for(job, game)
        assert min(contrast(on_fill, fill), contrast(ink, WHITE), contrast(BLACK, tint)) >= 4.5
