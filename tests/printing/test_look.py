"""A deck's look: from the command line and on paper."""

# ruff: noqa: E402

import pytest

from bingo import Deck
from bingo.model.look import WHITE, Look

from helpers.support import assert_refused, bingo

pytest.importorskip("pydyf", reason="the print extra is not installed")
pdfium = pytest.importorskip("pypdfium2")

from PIL import Image

from helpers.pdfs import bounds, glyphs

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


def test_a_dealt_deck_is_given_another_look(tmp_path, crest):
    old = Deck.deal(5, colour="teal", logo=crest, footer="Thanks")
    old.save(tmp_path / "deck")
    change = ["deal", "--from", "deck", "-o", "deck", "--color", "red", "--logo", ""]
    assert "--force" in bingo(*change, cwd=tmp_path).stderr
    assert_refused(bingo(*change, "--seed", 0, cwd=tmp_path), 1, "leave out --seed")
    assert_refused(bingo(*change, 5, cwd=tmp_path), 1, "leave out COUNT")
    assert bingo(*change, "--force", cwd=tmp_path).returncode == 0
    new = Deck.load(tmp_path / "deck")
    assert (new.id, dict(new)) == (old.id, dict(old))
    assert new.look == Look(colour="#ff0000", footer="Thanks")


@pytest.mark.parametrize("balls", [75, 90])
def test_the_title_is_centred_with_its_logo_beside_it(first_page, crest, balls):
    page = first_page(Deck.deal(1, balls=balls, title="WWW", logo=crest), "--per-page", 1)
    # The deck's ID may have a W too, but it is smaller.
    title = sorted((size, box) for letter, size, box in glyphs(page) if letter == "W")[-3:]
    left, right = title[0][1][0], title[-1][1][2]
    assert (left + right) / 2 == pytest.approx(page.get_width() / 2, abs=2)
    [logo] = bounds(page, pdfium.raw.FPDF_PAGEOBJ_IMAGE)
    assert 0 < left - logo[2] < 20


def test_saving_ink_leaves_out_grey_too(first_page):
    deck, grey = Deck.deal(6, balls=90), (225, 225, 225)
    assert areas(first_page(deck))[grey] > 20 * areas(first_page(deck, "--save-ink")).get(grey, 0)


def test_a_pdf_is_not_written_under_a_pictures_name(tmp_path):
    Deck.deal(1).save(tmp_path / "deck")
    assert_refused(bingo("print", "deck", "-o", "card.png", cwd=tmp_path), 1, "--each png")


@pytest.mark.parametrize("length", [3, 100])
def test_a_logo_that_is_cut_short_is_refused(tmp_path, crest, length):
    deck = Deck.deal(1, logo=crest)
    deck.revised(deck.variant, "", Look(logo=deck.look.logo[:length])).save(tmp_path / "deck")
    assert_refused(bingo("print", "deck", "-o", "a.pdf", cwd=tmp_path), 4, "damaged")
