import pytest

from helpers.support import TESTFILES, assert_refused, bingo

CARDS = TESTFILES / "cards"
STRICT = (CARDS / "good-range-edges").read_text()
CAUSES = {
    "bad-above-75": "line 5, column 5: 76 is not in 61-75",
    "bad-blank-last-line": "line 6, column 1: a card has only five lines",
    "bad-blank-line": "line 3, column 1: expected a number, found the end of the line",
    "bad-centre-not-free": "line 3, column 3: the centre must be 00, not 33",
    "bad-cr-line-endings": "line 1, column 5: expected the end of the line, found a lone carriage",
    "bad-double-space": "line 4, column 3: expected a number, found a space",
    "bad-empty": "line 1, column 1: expected a number, found the end of the file",
    "bad-four-lines": "line 5, column 1: expected a number, found the end of the file",
    "bad-leading-space": "line 1, column 1: expected a number, found a space",
    "bad-letter": "line 1, column 4: expected a number, found 'x'",
    "bad-nul-byte": "line 5, column 5: expected the end of the line, found a NUL byte",
    "bad-one-digit": "line 3, column 1: a number must have exactly two digits",
    "bad-repeat": "line 5, column 1: 03 is on the card twice",
    "bad-second-free-cell": "line 1, column 3: 00 is not in 31-45",
    "bad-short-row": "line 4, column 5: expected a space and a number, found the end of the line",
    "bad-sixth-line": "line 6, column 1: a card has only five lines",
    "bad-spreadsheet.csv": "line 1, column 1: expected a number, found 'M'",
    "bad-tab": "line 2, column 2: expected a space and a number, found a tab",
    "bad-three-digits": "line 5, column 4: a number must have exactly two digits",
    "bad-trailing-space": "line 3, column 5: expected the end of the line, found a space",
    "bad-utf16": "line 1, column 1: the file is UTF-16",
    "bad-wrong-column": "line 2, column 1: 18 is not in 01-15",
}


@pytest.mark.parametrize("path", sorted(CARDS.glob("bad-*")), ids=lambda path: path.name)
def test_each_bad_card_gets_its_cause(path):
    assert_refused(bingo("check", path), 4, f"{path}: {CAUSES[path.name]}")


def test_every_file_is_reported_and_unreadable_outranks_bad():
    done = bingo("check", "bad-tab", "missing", "good-crlf", cwd=CARDS)
    assert (done.returncode, done.stdout) == (3, "good-crlf: ok\n")
    assert "bad-tab: line 2" in done.stderr
    assert "missing is nonexistent or unreadable" in done.stderr


@pytest.mark.parametrize(
    "content",
    [
        (CARDS / "bad-spreadsheet.csv").read_bytes(),
        (CARDS / "bad-utf16").read_bytes(),
        ("Card 7\n\n" + STRICT.replace(" ", " \t ").replace("\n", " \r")).encode(),
        STRICT.replace("00", "").replace(" ", ";").encode(),
        STRICT.replace("00", "Free Space").replace("03", "3.0").encode(),
        ("| " + STRICT.replace("00", "*").replace(" ", " | ") + "----\n").encode(),
    ],
    ids=["csv", "utf-16", "title", "empty centre", "floats", "bars"],
)
def test_tidy_prints_the_strict_form(tmp_path, content):
    (tmp_path / "card").write_bytes(content)
    assert bingo("check", "--tidy", tmp_path / "card").stdout == STRICT


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title\n\n" + STRICT.replace("14", "18"), "line 4, column 1: 18 is not in 01-15"),
        (STRICT.replace("49", "-49"), 'line 1: "-49" is not a number'),
        (STRICT.replace("49", "49.5"), 'line 1: "49.5" is not a number'),
        (STRICT.replace(" 70", ""), "line 4: a row has 5 numbers, not 4"),
        (STRICT + STRICT, "line 6: a card has 5 rows of numbers, not 10"),
    ],
)
def test_tidy_does_not_guess(tmp_path, text, cause):
    (tmp_path / "card").write_text(text)
    assert_refused(bingo("check", "--tidy", tmp_path / "card"), 4, cause)
