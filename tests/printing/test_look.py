"""A deck's look: in its file, from the command line and on paper."""

# ruff: noqa: E402

import itertools
import json

import pytest

from bingo import BingoError, Deck
from bingo.model.look import WHITE, Look, Palette, contrast

from support import assert_refused, bingo

pytest.importorskip("pydyf", reason="the print extra is not installed")
pdfium = pytest.importorskip("pypdfium2")

from PIL import Image

from pdfs import glyphs

TEAL, RED = (0, 128, 128), (254, 0, 0)
WELCOME = "Welcome to the Hill School Spring Fair!!"
WORDS = [f"word {number}" for number in range(24)]


@pytest.fixture
def crest(tmp_path):
    Image.new("RGB", (900, 600), RED).save(tmp_path / "crest.png")
    return tmp_path / "crest.png"


@pytest.fixture
def first_page(tmp_path):
    def print_deck(deck, *arguments):
        deck.save(tmp_path / "deck", overwrite=True)
        done = bingo("print", "deck", "-o", "cards.pdf", *arguments, cwd=tmp_path)
        assert (done.returncode, done.stderr) == (0, "")
        return pdfium.PdfDocument((tmp_path / "cards.pdf").read_bytes())[0]

    return print_deck


def areas(page):
    """How many pixels are of each colour."""
    image = page.render().to_pil().convert("RGB")
    return {colour: count for count, colour in image.getcolors(2**24)}


def test_every_colour_gives_readable_text():
    for colour in itertools.product(range(0, 256, 17), repeat=3):
        fill, on_fill, tint, ink = Palette.of(colour)
        assert min(contrast(fill, on_fill), contrast(ink, tint), contrast(ink, WHITE)) >= 4.5
    assert contrast((0x76, 0x76, 0x76), WHITE) == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("typed", ["rebeccapurple", "Rebecca Purple", "#639", "663399"])
def test_a_colour_is_a_name_or_hex(typed):
    assert Deck.deal(1, colour=typed).look.colour == "#663399"


def test_a_look_is_kept_and_changes_neither_cards_nor_id(tmp_path, crest):
    look = ["--colour", "teal", "--logo", crest, "--free-picture", crest]
    look += ["--free-text", "It's a girl!", "--footer", "Thanks"]
    assert bingo("deal", 5, "-o", tmp_path / "deck", "--seed", 1, *look).returncode == 0
    deck, plain = Deck.load(tmp_path / "deck"), Deck.deal(5, seed=1)
    assert (deck.id, dict(deck)) == (plain.id, dict(plain))
    assert deck.look == Look.load(
        colour="teal", logo=crest, free_picture=crest, free_text="It's a girl!", footer="Thanks"
    )
    assert deck.extended(9).look == deck.revised(deck.variant, "Other").look == deck.look
    assert deck.revised(deck.variant, "", Look()).look == plain.look


@pytest.mark.parametrize(
    ("keywords", "version"), [({}, 1), ({"footer": "Thanks"}, 3), ({"letters": "baby!"}, 3)]
)
def test_only_what_needs_it_is_version_3(tmp_path, keywords, version):
    Deck.deal(1, **keywords).save(tmp_path / "deck")
    assert json.loads((tmp_path / "deck").read_bytes())["version"] == version
    assert len(Deck.load(tmp_path / "deck")) == 1


@pytest.mark.parametrize("field", [{"colour": "teal"}, {"footer": 1}, {"logo": "AAAA"}])
def test_a_damaged_look_is_refused(tmp_path, field):
    path = tmp_path / "deck"
    Deck.deal(1, colour="teal").save(path)
    path.write_text(json.dumps(json.loads(path.read_bytes()) | field))
    with pytest.raises(BingoError, match="damaged"):
        Deck.load(path)


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["--colour", "tael"], 1, "not a colour"),
        (["--footer", "x" * 121], 1, "120"),
        (["--free-text", "x" * 41], 1, "40"),
        (["--free-text", "Hi", "--balls", 90], 1, "no free square"),
        (["--logo", "missing.png"], 3, "missing.png"),
        (["--letters", "BABY\u200b"], 1, "5 letters"),
    ],
)
def test_what_cannot_be_used_is_refused(tmp_path, arguments, code, said):
    assert_refused(bingo("deal", 1, "-o", "deck", *arguments, cwd=tmp_path), code, said)


def test_a_ball_under_a_symbol_is_called_by_its_number():
    variant = Deck.deal(1, letters="baby!").variant
    assert (variant.letters, variant.call_name(7), variant.spoken(70)) == ("BABY!", "B07", "70")


def test_the_look_is_printed(first_page, crest):
    deck = Deck.deal(1, letters="BABY!", colour="teal", logo=crest, free_text="Ёж", footer="Thanks")
    page = first_page(deck)
    text = "".join(character for character, _, _ in glyphs(page))
    assert all(part in text for part in ("BABY!", "Ёж", "Thanks")) and "FREE" not in text
    full, saving = areas(page), areas(first_page(deck, "--save-ink"))
    assert RED in full and RED in saving
    assert full[TEAL] > 2 * saving.get(TEAL, 0) and saving[WHITE] > full[WHITE]


def test_a_deck_with_no_look_is_black_and_grey(first_page):
    assert all(len(set(colour)) == 1 for colour in areas(first_page(Deck.deal(4))))


@pytest.mark.parametrize("per_page", [1, 6])
@pytest.mark.parametrize("kind", [{"balls": 90}, {"words": WORDS, "free_text": WELCOME}])
def test_the_longest_texts_fit_on_the_page(first_page, crest, kind, per_page):
    footer = ("Thanks to Hill Bakery, " * 6)[:120]
    page = first_page(Deck.deal(6, logo=crest, footer=footer, **kind), "--per-page", per_page)
    assert min(bottom for _, _, (_, bottom, _, _) in glyphs(page)) >= 17
