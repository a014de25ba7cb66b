"""Fonts, sizes and line breaks, read back from the PDF with PDFium."""

# ruff: noqa: E402

import itertools
import random
import re
import unicodedata
from pathlib import Path

import pytest

from bingo import Deck

from helpers.support import ENVIRONMENT, ROOT, assert_refused, bingo

pytest.importorskip("pydyf", reason="the print extra is not installed")
pdfium = pytest.importorskip("pypdfium2")

from fontTools import varLib
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from icu4py.breakers import LineBreaker

from bingo.printing.breaks import line_pieces
from bingo.printing.canvas import Box, Canvas
from bingo.printing.fitting import cell_fitter
from bingo.printing.fonts import SEMIBOLD, choose_fonts

from helpers.pdfs import cell_edges, glyphs, text_of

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
        **dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_DATA_DIRS", "WINDIR"], str(tmp_path)),
    }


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


@pytest.fixture
def fitted():
    """Each text's size and lines in a cell, which by default is that of two cards a page."""

    def fit_in(texts, width=68, height=79):
        canvas = Canvas(choose_fonts([*texts, "-"], None, SEMIBOLD), "")
        canvas.new_page(600, 800)
        fitted = cell_fitter(canvas, list(texts), Box(0, 0, width, height))
        blocks = {text: fitted(text) for text in texts}
        return {text: (size, [run.text for run in runs]) for text, (size, runs) in blocks.items()}

    return fit_in


def test_short_words_are_large_in_a_few_sizes(fitted):
    words = (ROOT / "testfiles/words/buzzwords.txt").read_text().splitlines()
    blocks = fitted([*words, "AI", "Transformation"])
    sizes = {size for size, _ in blocks.values()}
    assert blocks["AI"][0] == max(sizes) > blocks["Transformation"][0]
    assert len(sizes) <= 3 and max(sizes) <= 1.5 * min(sizes)


def test_a_long_word_is_hyphenated_before_it_is_shrunk(fitted, monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_US")
    blocks = fitted(["Bib", "Blanket", "Congratulations"])
    assert blocks["Congratulations"] == (13.5, ["Congrat-", "ulations"])
    assert blocks["Blanket"][1] == ["Blanket"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("7 x 10", ["7 x 10"]),
        ("144 ÷ 12 = ?", ["144 ÷ 12 = ?"]),
        ("Solve 7 × 10", ["Solve", "7 × 10"]),
        ("North Star", ["North", "Star"]),
        ("Kinder\u00adgarten", ["Kindergarten"]),
    ],
)
def test_lines_end_where_a_reader_expects(fitted, text, lines):
    assert fitted([text])[text][1] == lines


@pytest.mark.parametrize(
    "syllables", ["some-thing", "hy-phen-ation", "го-ло-во-лом-ка", "κα-λη-μέ-ρα"]
)
def test_words_are_hyphenated_between_syllables(fitted, monkeypatch, syllables):
    monkeypatch.setenv("LC_ALL", "en_US")
    word = syllables.replace("-", "")
    *heads, tail = fitted([word], width=26)[word][1]
    assert heads and all(head.endswith("-") for head in heads)
    assert re.fullmatch(syllables.replace("-", "-?"), "".join(heads) + tail)


def test_a_word_with_nowhere_to_break_is_shrunk(fitted, monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_US")
    size, lines = fitted(["strengths"], width=26)["strengths"]
    assert lines == ["strengths"] and 6 <= size < 7


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_longest_entries_print_two_a_page(printed, paper):
    sentence = "Has worked in three different departments and remembers the old headquarters, "
    longest = [(2 * sentence)[:150], (2 * sentence)[1:151].upper(), "x" * 150]
    page = printed(Deck.deal(1, words=[*longest, *map(str, range(21))]), "--paper", paper)[0]
    drawn = glyphs(page)
    letters = "".join(character for character, _, _ in drawn if character.isalpha())
    assert all("".join(filter(str.isalpha, entry)) in letters for entry in longest)
    assert min(size for _, size, _ in drawn) >= 6


def test_what_cannot_be_legible_is_refused(printed):
    deck = Deck.deal(1, words=["W" * 150, *map(str, range(23))])
    assert_refused(printed(deck, "--per-page", 6), 1, "WWW", "fewer cards")


def test_an_emoji_fills_its_cell_and_is_never_split(fitted):
    system_font("NotoColorEmoji*")
    flags, family = "🇬🇧🇫🇷🇩🇪🇧🇷🇯🇵", "👨\u200d👩\u200d👧"
    assert fitted(["😀"])["😀"][0] > 50
    assert fitted([flags], width=12)[flags][1] == ["🇬🇧", "🇫🇷", "🇩🇪", "🇧🇷", "🇯🇵"]
    canvas = Canvas(choose_fonts([family, "😀", "שלום"], None, SEMIBOLD), "")
    among_words = canvas.run(f"Our {family}").width - canvas.run("Our ").width
    assert among_words == pytest.approx(canvas.run("😀").width, abs=0.01)


@pytest.mark.parametrize(
    ("text", "language", "region"),
    [
        ("骨头", "ja_JP", "SC"),
        ("骨頭 說話", "en_US", "TC"),
        ("骨を折る", "zh_CN", "JP"),
        ("広島駅", "en_US", "JP"),
        ("뼈 骨", "en_US", "KR"),
        ("骨", "en_US", "SC"),
        ("骨", "ja_JP", "JP"),
    ],
)
def test_ideographs_take_their_regions_face(monkeypatch, text, language, region):
    collection = system_font("NotoSansCJK*.ttc")
    monkeypatch.setenv("LC_ALL", language)
    font = choose_fonts([text], str(collection), SEMIBOLD)[0]
    family = TTFont(font.path, fontNumber=font.face, lazy=True)["name"].getDebugName(1)
    assert family == f"Noto Sans CJK {region}"


def test_chinese_is_printed_from_the_systems_chinese_face(printed, tmp_path):
    system_font("NotoSansCJK*.ttc")
    printed(Deck.deal(1, words=["骨头", *"abcdefg"], size=3))
    assert b"NotoSansCJKSC" in (tmp_path / "cards.pdf").read_bytes()


def bar_font(weight, is_cff):
    """Its one character, U+732B, is a bar as many thousandths of an em wide as its weight."""
    builder = FontBuilder(1000, isTTF=not is_cff)
    names = [".notdef", "bar"]
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({0x732B: "bar"})
    pen = T2CharStringPen(1000, None) if is_cff else TTGlyphPen(None)
    pen.moveTo((0, 0))
    for point in [(0, 700), (weight, 700), (weight, 0)]:
        pen.lineTo(point)
    pen.closePath()
    if is_cff:
        builder.setupCFF("Bar", {}, {name: pen.getCharString() for name in names}, {})
    else:
        builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Bar", "styleName": "Regular", "psName": "Bar"})
    builder.setupOS2()
    builder.setupPost()
    return builder.font


@pytest.mark.parametrize("outlines", ["gvar", "CFF2"])
def test_a_variable_font_prints_semibold(printed, tmp_path, outlines):
    space = DesignSpaceDocument()
    space.addAxisDescriptor(name="Weight", tag="wght", minimum=100, default=100, maximum=900)
    for weight in (100, 900):
        master = bar_font(weight, outlines == "CFF2")
        space.addSourceDescriptor(font=master, location={"Weight": weight})
    font = varLib.build(space)[0]
    assert outlines in font
    font.save(tmp_path / "bar.otf")
    page = printed(Deck.deal(1, words=["猫", *"abcdefg"], size=3), "--font", "bar.otf")[0]
    [(size, (left, _, right, _))] = [glyph[1:] for glyph in glyphs(page) if glyph[0] == "猫"]
    assert (right - left) / size == pytest.approx(0.6, abs=0.02)


@pytest.mark.parametrize(
    ("variable", "folder"), [("WINDIR", "Fonts"), ("LOCALAPPDATA", "Microsoft/Windows/Fonts")]
)
def test_windows_fonts_are_found(printed, no_system_fonts, tmp_path, variable, folder):
    (tmp_path / "c" / folder).mkdir(parents=True)
    bar_font(400, False).save(tmp_path / "c" / folder / "BAR.TTF")
    environment = {**no_system_fonts, variable: str(tmp_path / "c")}
    page = printed(Deck.deal(1, words=["猫", *"abcdefg"], size=3), env=environment)[0]
    assert "猫" in text_of(page)


@pytest.mark.parametrize(
    ("table", "field", "value"),
    [("OS/2", "usWeightClass", 100), ("post", "isFixedPitch", 1), ("post", "italicAngle", -12)],
)
def test_a_fallback_is_chosen_by_its_style_and_not_its_name(
    monkeypatch, no_system_fonts, tmp_path, table, field, value
):
    for name, setting in no_system_fonts.items():
        monkeypatch.setenv(name, setting)
    (tmp_path / "fonts").mkdir()
    font = bar_font(400, False)
    font.save(tmp_path / "fonts/the-plain-one.ttf")
    setattr(font[table], field, value)
    font.save(tmp_path / "fonts/NotoSans-Bold.ttf")
    assert choose_fonts(["猫"], None, SEMIBOLD)[-1].path.stem == "the-plain-one"


def test_an_emoji_font_draws_the_emoji_but_not_the_numbers():
    emoji, keycap = system_font("NotoColorEmoji*"), "1\ufe0f\u20e3"
    for preferred in (str(emoji), None):
        canvas = Canvas(choose_fonts(["12 🍎", keycap], preferred, SEMIBOLD), "")
        assert [c.font.path for c in canvas.run("12 🍎").clusters] == [*[SEMIBOLD] * 3, emoji]
        assert [(c.font.path, len(c.glyphs)) for c in canvas.run(keycap).clusters] == [(emoji, 1)]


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


def test_emoji_print_in_colour_and_can_be_searched_for(printed):
    system_font("NotoColorEmoji*")
    page = printed(Deck.deal(3, words=["🍎", "👍🏽", *"abcdef"], size=3), "--per-page", 1)[2]
    red, green, _ = page.render(scale=0.5).to_pil().convert("RGB").split()
    assert sum(r > g + 100 for r, g in zip(red.tobytes(), green.tobytes(), strict=True)) > 100
    # The wide pictographs are the emoji. The others need a font of symbols.
    emoji = [c for c in map(chr, range(0x1F3A0, 0x1F4FD)) if unicodedata.east_asian_width(c) == "W"]
    listed = " ".join(map(text_of, printed(Deck.deal(1, words=emoji, size=3))))
    assert len(emoji) > 256 and all(c in listed for c in emoji)


def test_a_font_of_coloured_layers_prints_in_colour(printed, tmp_path):
    font = bar_font(500, False)
    font["COLR"] = buildCOLR({"bar": [("bar", 0)]})
    font["CPAL"] = buildCPAL([[(1, 0, 0, 1)]])
    font.save(tmp_path / "bar.ttf")
    page = printed(Deck.deal(1, words=["猫", *"abcdefg"], size=3), "--font", "bar.ttf")[0]
    [size] = [size for character, size, _ in glyphs(page) if character == "猫"]
    colours = page.render(scale=4).to_pil().convert("RGB").getcolors(1 << 16)
    red = sum(count for count, (r, g, _) in colours if r > g + 128)
    assert red == pytest.approx(0.5 * 0.7 * (4 * size) ** 2, rel=0.05)


def test_a_font_with_postscript_outlines_is_embedded(printed):
    font = SEMIBOLD.with_suffix(".otf")
    deck = Deck.deal(1, words=PHRASES, size=3)
    expected, found = (glyphs(printed(deck, *chosen)[0]) for chosen in ([], ["--font", font]))
    assert [glyph[0] for glyph in found] == [glyph[0] for glyph in expected]
    for (*_, box), (*_, expected_box) in zip(found, expected, strict=True):
        assert box == pytest.approx(expected_box, abs=0.5)


@pytest.mark.parametrize(
    ("line", "paragraph", "seen"),
    [
        ("ab אבג 12 cd", "", "ab 12 גבא cd"),
        ("אב 12 cd גד", "", "דג cd 12 בא"),
        ("ab!", "אב ab!", "!ab"),
        ("אב 😀 ג", "", "ג 😀 בא"),
    ],
)
def test_mixed_directions_are_ordered_as_unicode_says(line, paragraph, seen):
    system_font("DejaVuSans.ttf")
    run = Canvas(choose_fonts([line], None, SEMIBOLD), "").run(line, paragraph)
    assert "".join(cluster.text for cluster in run.clusters) == seen


def test_letters_with_marks_are_read_back_as_written(printed):
    system_font("DejaVuSans.ttf")
    system_font("NotoColorEmoji*")
    words = ["q\u0323\u0301x", "qx", "ນ້ຳ", "السلام", "مُحَمَّد", "office", "👍🏽", "🇬🇧"]
    text = text_of(printed(Deck.deal(1, words=words, size=3))[1])
    assert [word for word in words if word not in unicodedata.normalize("NFC", text)] == []


def test_plain_words_are_cut_where_icu_would_cut_them():
    chance = random.Random(1)
    for _ in range(5000):
        text = "".join(chance.choices("aZ19 -',", k=chance.randint(1, 7)))
        assert line_pieces(text) == list(LineBreaker(text, "root"))


def test_a_character_no_font_has_is_an_error_naming_the_entry(printed, no_system_fonts, tmp_path):
    done = printed(Deck.deal(1, words=["the 猫", *"abcdefg"], size=3), env=no_system_fonts)
    assert_refused(done, 7, "U+732B", '"the 猫"', "--font")
    assert not (tmp_path / "cards.pdf").exists()


def test_a_bad_font_is_named(printed, tmp_path):
    (tmp_path / "junk.ttf").write_text("not a font")
    assert_refused(printed(Deck.deal(1), "--font", "junk.ttf"), 4, "junk.ttf")
    assert_refused(printed(Deck.deal(1), "--font", "absent.ttf"), 3, "absent.ttf")


@pytest.mark.parametrize(("table", "garbled"), [(b"GPOS", b"G\xffOS"), (b"loca", b"locb")])
def test_a_damaged_font_is_named(printed, tmp_path, table, garbled):
    (tmp_path / "worn.ttf").write_bytes(SEMIBOLD.read_bytes().replace(table, garbled, 1))
    assert_refused(printed(Deck.deal(1), "--font", "worn.ttf"), 4, "worn.ttf")


def test_a_word_is_broken_near_its_middle(fitted):
    assert fitted(["Bib", "Thermometer"], 94, 110)["Thermometer"][1] == ["Ther-", "mometer"]


def test_a_long_list_keeps_to_a_few_close_sizes(fitted):
    texts = [f"{'word ' * (number % 7)}{number}" for number in range(700)]
    sizes = {size for size, _ in fitted([*texts, "W" * 7 + " at some length"]).values()}
    assert len(sizes) <= 3 and max(sizes) <= 1.5 * min(sizes)
