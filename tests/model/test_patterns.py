import pytest

from bingo import BingoError, Pattern

from helpers.support import assert_refused, bingo

# One shape of each pattern, and how many it has.
DRAWN = {
    "line": ("....X ...X. ..X.. .X... X....", 12),
    "linux": ("X...X ..... ..... ..... X...X", 11),
    "corners": ("X...X ..... ..... ..... X...X", 1),
    "x": ("X...X .X.X. ..X.. .X.X. X...X", 1),
    "plus": ("..X.. ..X.. XXXXX ..X.. ..X..", 1),
    "blackout": ("XXXXX XXXXX XXXXX XXXXX XXXXX", 1),
    "two-lines": ("XXXXX .X... ..X.. ...X. ....X", 66),
    "hardway": (".X... .X... .X... .X... .X...", 8),
    "frame": ("XXXXX X...X X...X X...X XXXXX", 1),
    "small-frame": ("..... .XXX. .X.X. .XXX. .....", 1),
    "stamp": ("..... ..... ..... ...XX ...XX", 4),
    "six-pack": ("..... ..XX. ..XX. ..XX. .....", 24),
    "nine-pack": ("..... ..XXX ..XXX ..XXX .....", 9),
    "t": ("XXXXX ..X.. ..X.. ..X.. ..X..", 1),
    "any-t": ("X.... X.... XXXXX X.... X....", 4),
    "l": ("X.... X.... X.... X.... XXXXX", 1),
    "any-l": ("XXXXX ....X ....X ....X ....X", 4),
    "kite": ("XX... XX... ..X.. ...X. ....X", 1),
    "any-kite": ("...XX ...XX ..X.. .X... X....", 4),
    "arrow": ("XXX.. XX... X.X.. ...X. ....X", 1),
    "any-arrow": ("X.... .X... ..X.X ...XX ..XXX", 4),
    "heart": (".X.X. XXXXX XXXXX .XXX. ..X..", 1),
    "tree": ("..X.. .XXX. XXXXX ..X.. ..X..", 1),
    "diamond": ("..X.. .X.X. X...X .X.X. ..X..", 1),
}


def shape(drawing):
    rows = drawing.split()
    return frozenset((r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == "X")


@pytest.mark.parametrize("name", DRAWN)
def test_built_in_patterns_look_as_they_should(name):
    drawing, count = DRAWN[name]
    shapes = Pattern.from_name(name.upper()).shapes
    assert shape(drawing) in shapes
    assert len(shapes) == count


def test_small_cards_have_their_own_shapes():
    for size, unfit in {
        3: "small-frame arrow any-arrow heart tree",
        4: "plus hardway small-frame t any-t heart tree diamond",
    }.items():
        listing = bingo("patterns", "--size", size).stdout
        assert [name for name in DRAWN if f"\n{name}: " not in f"\n{listing}"] == unfit.split()
    assert len(Pattern.from_name("line", size=4).shapes) == 10
    assert Pattern.from_name("x", size=4).shapes == (shape("X..X .XX. .XX. X..X"),)
    assert Pattern.from_name("centre-four", size=4).shapes == (shape(".... .XX. .XX. ...."),)
    with pytest.raises(BingoError, match="does not fit a 4 by 4 card"):
        Pattern.from_name("plus", size=4)


@pytest.mark.parametrize(
    "text",
    [
        "X.X\n...\n.X.\n\n...\nXXX\n...\n",
        "My shapes\nx . x\n. . .\n. x .\n. . .\nx x x\n. . .",
        "#-#\n\n---\n\n-#-\n\n\n\n---\n\n###\n\n---\n",
        "X,,X\n,,\n,X,\n,,\n,,\nX,X,X\n,,\n",
        "X,,X,\n,,,\n,X,,\n,,,\n,,,\nX,X,X,\n,,,\n",
        "X,.,X,\n.,.,.,\n.,X,.,\n,,,\n,,,\n.,.,.,\nX,X,X,\n.,.,.,\n,,,\n",
        "Face;;;\n;;;\n;X;.;X\n;.;.;.\n;.;X;.\n;.;.;.\n;X;X;X\n;.;.;.\n",
    ],
)
def test_a_file_draws_shapes(tmp_path, text):
    (tmp_path / "face.txt").write_text(text)
    pattern = Pattern.load(tmp_path / "face.txt")
    assert (pattern.name, pattern.size) == ("face", 3)
    assert pattern.shapes == (shape("X.X ... .X."), shape("... XXX ..."))


@pytest.mark.parametrize(
    "text", ["X,.,X\n,,\n.,X,.\nX,.,.", "X,,X\n,,\n,X,\nX,,", "X.X\n \n.X.\nX.."]
)
def test_a_stray_empty_row_is_passed_over(tmp_path, text):
    (tmp_path / "p").write_text(text)
    assert Pattern.load(tmp_path / "p").shapes == (shape("X.X .X. X.."),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no shape is drawn"),
        ("X..\nX.\nX..", "line 2: a row has 3 cells, not 2"),
        ("X..\nX.?\nX..", 'line 2, column 3: "?" is neither'),
        ("X..\nX..\n\nX..\nX..\nX..\nX..", "line 1: a shape has 3 rows, not 2"),
        ("...\n...\n...", "line 1: the shape has no X"),
        (",,\n,,\nX,X,X\n,,\n", "put a dot in each blank"),
        ("XXXXXX\n" * 6, "3, 4, 5 or 9 cells, not 6"),
    ],
)
def test_a_bad_drawing_is_named(tmp_path, text, message):
    (tmp_path / "p").write_text(text)
    assert_refused(bingo("patterns", tmp_path / "p"), 4, message)


def test_patterns_draws_them_in_the_form_it_reads(tmp_path):
    assert all(f"\n{name}: " in "\n" + bingo("patterns").stdout for name in DRAWN)
    (tmp_path / "kite.txt").write_text(bingo("patterns", "kite").stdout)
    assert Pattern.load(tmp_path / "kite.txt") == Pattern.from_name("kite")
    assert_refused(bingo("patterns", "star"), 1, '"star"', "blackout")


def test_a_sheet_of_one_blank_row_is_refused(tmp_path):
    (tmp_path / "p.csv").write_text(",.\n")
    with pytest.raises(BingoError, match="line 1: a row has 3, 4, 5 or 9 cells, not 2"):
        Pattern.load(tmp_path / "p.csv")


def test_a_name_may_be_written_as_it_is_said():
    assert Pattern.from_name("Two Lines").name == "two-lines"
    assert Pattern.from_name("Full House", balls=90).name == "full-house"
