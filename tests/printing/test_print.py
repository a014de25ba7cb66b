"""Reads the PDFs back with PDFium, the renderer in Chromium."""

import re
import sys

import pytest

from bingo import Deck

from helpers.support import BINGO, Terminal, assert_refused, bingo, run

pytest.importorskip("pydyf", reason="the print extra is not installed")
pdfium = pytest.importorskip("pypdfium2")

from helpers.pdfs import cell_edges, glyphs, text_of  # noqa: E402


@pytest.fixture
def printed(tmp_path):
    def print_deck(deck, *arguments, **options):
        deck.save(tmp_path / "deck", overwrite=True)
        done = bingo("print", "deck", "-o", "cards.pdf", *arguments, cwd=tmp_path, **options)
        return (
            done if done.returncode else pdfium.PdfDocument((tmp_path / "cards.pdf").read_bytes())
        )

    return print_deck


@pytest.mark.parametrize(("per_page", "pages"), [(1, 7), (2, 4), (3, 3), (4, 2), (6, 2)])
def test_the_chosen_cards_are_printed_as_dealt_then_the_checklist(printed, per_page, pages):
    deck = Deck.deal(20, seed=1, letters="BINGO", title="Spring Fair")
    *card_pages, checklist = printed(deck, "--per-page", per_page, "--only", "1-6,20")
    assert len(card_pages) == pages
    text = " ".join(" ".join(map(text_of, card_pages)).split())
    for number in [1, 2, 3, 4, 5, 6, 20]:
        cells = " ".join(str(cell or "FREE") for cell in sum(deck[number].rows, ()))
        assert f"Spring Fair Deck {deck.id} B I N G O {cells} Card {number}" in text
    assert all(f"{'BINGO'[ball // 15]} {ball + 1}" in text_of(checklist) for ball in range(75))
    assert not any(o.type == pdfium.raw.FPDF_PAGEOBJ_IMAGE for o in card_pages[0].get_objects())


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_a_page_is_the_size_of_the_paper_asked_for(printed, paper, size):
    assert tuple(map(round, printed(Deck.deal(1), "--paper", paper)[0].get_size())) == size


def test_the_deck_is_not_overwritten_by_its_pdf(printed, tmp_path):
    assert_refused(printed(Deck.deal(1), "-o", "deck"), 6, "is not a PDF")


def test_progress_shows_on_a_terminal_and_ctrl_c_leaves_no_file(tmp_path):
    Deck.deal(50_000).save(tmp_path / "deck")
    with Terminal(*BINGO, "print", "deck", "-o", "cards.pdf", cwd=tmp_path) as terminal:
        terminal.wait_for(" of 50,000 (")
        terminal.type("\x03")
        assert terminal.finish() == 130
    assert "Traceback" not in terminal.text
    assert [path.name for path in tmp_path.iterdir()] == ["deck"]


def test_a_missing_extra_says_what_to_run(tmp_path):
    Deck.deal(1).save(tmp_path / "deck")
    without = "import sys, bingo.cli; sys.modules['pydyf'] = None; sys.exit(bingo.cli.main())"
    done = run(sys.executable, "-c", without, "print", "deck", "-o", "x.pdf", cwd=tmp_path)
    assert_refused(done, 7, "make extras")


def words_of(page):
    return " ".join(text_of(page).split())


def numbers_on(card):
    return " ".join(str(cell) for row in card.rows for cell in row if cell)


def card_numbers(page):
    return [int(number) for number in re.findall(r"Card (\d+)", text_of(page))]


def test_a_strip_is_a_page_and_stays_whole(printed):
    deck = Deck.deal(20, balls=90, seed=1)
    *pages, _ = printed(deck, "--only", "8-9,19")
    assert list(map(card_numbers, pages)) == [[7, 8, 9, 10, 11, 12], [19, 20]]
    text = words_of(pages[0])
    assert all(f"{numbers_on(deck[number])} Card {number}" in text for number in range(7, 13))
    assert text.count(f"Deck {deck.id}") == 6 and "FREE" not in text


@pytest.mark.parametrize(("per_page", "points"), [(1, 65), (2, 65), (3, 50)])
def test_large_tickets_have_each_number_in_its_cell(printed, per_page, points):
    deck = Deck.deal(6, balls=90, seed=2)
    page, _ = printed(deck, "--per-page", per_page, "--only", 5, "--paper", "a4")
    assert card_numbers(page) == [5]
    assert page.get_width() > page.get_height()
    xs, ys = cell_edges(page)
    rows = [[""] * 9 for _ in range(3)]
    for digit, size, (left, bottom, right, top) in glyphs(page):
        if size >= points:
            assert not any(left < x < right for x in xs) and not any(bottom < y < top for y in ys)
            rows[sum(y > top for y in ys) - 1][sum(x < left for x in xs) - 1] += digit
    assert rows == [[str(cell or "") for cell in row] for row in deck[5].rows]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("kind", [{}, {"balls": 30}, {"words": list("abcdefghi"), "size": 3}])
def test_square_cards_keep_their_arrangement(kind, paper):
    from bingo.printing.canvas import Box
    from bingo.printing.job import PAPERS
    from bingo.printing.layout import arrange

    variant = Deck.deal(1, **kind).variant
    for per_page, expected in {1: (1, 0), 2: (2, 1), 3: (3, 1), 4: (2, 0), 6: (2, 0)}.items():
        page, slots, *_ = arrange(variant, per_page, Box(0, 0, *PAPERS[paper]))
        assert (len({slot.x for slot in slots}), page.width > page.height) == expected


@pytest.mark.parametrize("balls", [30, 80])
def test_small_games_have_no_letters_and_no_free_cell(printed, balls):
    deck = Deck.deal(4, balls=balls, seed=3)
    page, _ = printed(deck)
    cards = (f"Bingo Deck {deck.id} {numbers_on(deck[n])} Card {n}" for n in deck)
    assert words_of(page) == " ".join(cards)


@pytest.mark.parametrize(
    ("balls", "tops"), [(30, [1, 11, 21]), (80, [1, 21, 41, 61]), (90, [1, *range(10, 90, 10)])]
)
def test_the_checklist_has_every_ball_in_its_column(printed, balls, tops):
    _, page = printed(Deck.deal(1, balls=balls))
    assert text_of(page).split()[-balls:] == [str(ball) for ball in range(1, balls + 1)]
    digits = [(digit, box) for digit, size, box in glyphs(page) if size == 20]
    highest = max(box[3] for _, box in digits)
    assert "".join(d for d, box in digits if box[3] > highest - 5) == "".join(map(str, tops))


def test_the_checklist_sorts_numbers_as_numbers(printed):
    ordered = ["-3", "0.25", "0.5", "2", "7 x 9", "7 x 10", "10", "apple", "Bee"]
    _, page = printed(Deck.deal(1, words=ordered[::-1], size=3))
    assert words_of(page).endswith(" ".join(ordered))


def test_the_longest_title_clears_a_tickets_number_and_deck(printed):
    page, _ = printed(Deck.deal(1, balls=90, title="Wide Women " * 7 + "WWW"))
    boxes = [box for _, size, box in glyphs(page) if size < 20]
    title, deck_id, number = boxes[:-15], boxes[-15:-5], boxes[-5:]
    assert len(title) == 66
    assert all(number[-1][2] < box[0] and box[2] < deck_id[0][0] for box in title)
