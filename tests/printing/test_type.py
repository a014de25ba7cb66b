"""Fonts, sizes and line breaks, read back from the PDF with PDFium."""

import itertools
import unicodedata
from pathlib import Path

import pytest

from bingo import Deck

from support import ENVIRONMENT, assert_refused, bingo

pytest.importorskip("fpdf", reason="the print extra is not installed")
pdfium = pytest.importorskip("pypdfium2")

PHRASES = [
    "a",
    "Καλημέρα",
    "Привет, мир",
    "{nb} **x** (a\\b)",
    "Donaudampfschifffahrtsgesellschaft",
    "Let us take this offline and circle back",
    "Blockchain-basierte Identität",
    "Tiếng Việt",
]


def system_font(pattern):
    found = sorted(Path("/usr/share/fonts").rglob(pattern))
    return found[0] if found else pytest.skip(f"no font {pattern} is installed")


@pytest.fixture
def printed(tmp_path):
    def print_deck(deck, *arguments, **options):
        deck.save(tmp_path / "deck", overwrite=True)
        done = bingo("print", "deck", "-o", "cards.pdf", *arguments, cwd=tmp_path, **options)
        return (
            done if done.returncode else pdfium.PdfDocument((tmp_path / "cards.pdf").read_bytes())
        )

    return print_deck


@pytest.fixture
def no_system_fonts(tmp_path):
    return {
        **ENVIRONMENT,
        **dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_DATA_DIRS"], str(tmp_path)),
    }


def text_of(page):
    return page.get_textpage().get_text_range()


def glyphs(page):
    """Each drawn character, with its size and its (left, bottom, right, top)."""
    text = page.get_textpage()
    return [
        (character, pdfium.raw.FPDFText_GetFontSize(text, index), text.get_charbox(index))
        for index in range(text.count_chars())
        if (character := chr(pdfium.raw.FPDFText_GetUnicode(text, index))).strip()
    ]


def cell_edges(page):
    """The x of every upright rule and the y of every level one."""
    bounds = [o.get_bounds() for o in page.get_objects() if o.type == pdfium.raw.FPDF_PAGEOBJ_PATH]
    xs = {(left + right) / 2 for left, _, right, _ in bounds if right - left < 6}
    ys = {(bottom + top) / 2 for _, bottom, _, top in bounds if top - bottom < 6}
    return sorted(xs), sorted(ys)


@pytest.mark.parametrize("per_page", [1, 2, 3, 4, 6])
def test_phrases_are_whole_inside_their_cells_and_at_least_7_pt(printed, no_system_fonts, per_page):
    words = PHRASES + [f"w{n}" for n in range(16)]
    page = printed(Deck.deal(1, words=words), "--per-page", per_page, env=no_system_fonts)[0]
    drawn = glyphs(page)
    letters = "".join(character for character, _, _ in drawn if character not in "-\x02\ufffe")
    assert all(phrase.replace(" ", "").replace("-", "") in letters for phrase in PHRASES)
    assert min(size for _, size, _ in drawn) >= 7
    xs, ys = cell_edges(page)
    assert len(xs) >= 5 and len(ys) >= 5
    in_grid = [(character, box) for character, _, box in drawn][len("BingoDeckABCDEF") : -5]
    for character, (left, bottom, right, top) in in_grid:
        assert not any(left < x < right for x in xs), character
        assert not any(bottom < y < top for y in ys), character


def test_ordinary_words_share_one_size(printed):
    words = ["a", "I", "was", "number", "because", "of", "people", "it"]
    page = printed(Deck.deal(1, words=words, size=3, title="T"), "--per-page", 1)[0]
    sizes = {size for character, size, _ in glyphs(page) if character in "wnbpfoi"}
    assert len(sizes) == 1 and sizes.pop() > 30


def left_to_right(page, wanted):
    return "".join(c for c, _, _ in sorted(glyphs(page), key=lambda g: g[2][0]) if c in wanted)


def test_other_scripts_use_system_fonts_and_read_in_their_direction(printed):
    system_font("DejaVuSans*")
    system_font("NotoSansCJK*")
    page = printed(Deck.deal(1, words=["אבגד", "人工", *"abcdef"], size=3), "--per-page", 1)[0]
    assert left_to_right(page, "אבגד") == "דגבא"
    assert left_to_right(page, "人工") == "人工"


def test_arabic_letters_are_joined(printed, no_system_fonts):
    deck = Deck.deal(1, words=["ببب", *"abcdefg"], size=3)
    font = system_font("DejaVuSans.ttf")
    page = printed(deck, "--font", font, "--per-page", 1, env=no_system_fonts)[0]
    boxes = sorted(box for character, _, box in glyphs(page) if character == "ب")
    assert len(boxes) == 3
    assert all(before[2] >= after[0] for before, after in itertools.pairwise(boxes))


def test_emoji_print_in_colour_up_to_a_limit(printed):
    system_font("NotoColorEmoji*")
    page = printed(Deck.deal(3, words=["🍎", "👍🏽", *"abcdef"], size=3), "--per-page", 1)[2]
    red, green, _ = page.render(scale=0.5).to_pil().convert("RGB").split()
    assert sum(r > g + 100 for r, g in zip(red.tobytes(), green.tobytes(), strict=True)) > 100
    # The wide pictographs are the emoji. The others need a font of symbols.
    emoji = [c for c in map(chr, range(0x1F3A0, 0x1F4FD)) if unicodedata.east_asian_width(c) == "W"]
    many = Deck.deal(1, words=emoji, size=3)
    assert_refused(printed(many), 1, "250 different colour emoji")


def test_a_character_no_font_has_is_an_error_naming_the_entry(printed, no_system_fonts, tmp_path):
    done = printed(Deck.deal(1, words=["the 猫", *"abcdefg"], size=3), env=no_system_fonts)
    assert_refused(done, 7, "U+732B", '"the 猫"', "--font")
    assert not (tmp_path / "cards.pdf").exists()


def test_a_bad_font_is_named(printed, tmp_path):
    (tmp_path / "junk.ttf").write_text("not a font")
    assert_refused(printed(Deck.deal(1), "--font", "junk.ttf"), 4, "junk.ttf")
    assert_refused(printed(Deck.deal(1), "--font", "absent.ttf"), 3, "absent.ttf")
