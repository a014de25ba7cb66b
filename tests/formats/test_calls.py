"""Calls and replacements as people write them down."""

import pytest

from bingo import BingoError, Deck
from bingo.formats.calls import reader_for
from bingo.formats.textfile import Opener, Text
from bingo.words.replacementfile import read_replacements

BALLS = Deck.deal(1).variant
SUMS = Deck.deal(1, words=[*"1234", "24", "8", "53", "1 more", "2 more"], size=3).variant


def read(text, variant=BALLS):
    return reader_for(variant).read(Text.of(text, "log"))


@pytest.mark.parametrize(
    "text",
    [
        "1,24\n2,8\n3,53",
        "Call,Ball\n1,24\n2,8\n3,53\n4,\n5,\n,",
        'Game 1\n"#";"Letter";"Number"\n"1";"I";"24"\n"2";"B";"8"\n"3";"G";"53"',
        "1 I24\n2 B8\n3 G53",
        "1. I24\n2. B8\n3. G53.",
        "Call 1: 24\nCall 2: 8\nCall 3: 53",
        "0\t24\t19:02\n1\t8\t19:02:30\n2\t53\t7:03 PM",
        "3) 53\n2) 8\n1) 24",
        "24,1\n8,2\n53,3",
        "1. I24 2. B8 3. G53",
        "1 I24, 2 B8, 3 G53",
        "1,24 2,8 3,53",
        "1 24, 2 8, 3 53",
        "1\nI24\n2\nB8\n3\nG53",
        "I\t24\nB\t8\nG\t53",
        "Ball\n24\n8\n53",
        "24, B8, 53.",
        "24 8\n53",
    ],
)
def test_a_log_gives_its_calls_and_never_its_numbering(text):
    assert read(text) == [24, 8, 53]


@pytest.mark.parametrize("text", ["1 B8", "1. 8", "Call,Ball\n1,8"])
def test_a_log_may_have_one_row(text):
    assert read(text) == [8]


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ("1\n2\n3", [1, 2, 3]),
        ("B 1\nB 2\nB 3", [1, 2, 3]),
        ("1 16 2 17", [1, 16, 2, 17]),
        ("1 16 2 17 3 18", [1, 16, 2, 17, 3, 18]),
        ("01 24 2 8 3 53", [1, 24, 2, 8, 3, 53]),
        ("1, 8", [1, 8]),
    ],
)
def test_balls_may_happen_to_count(text, calls):
    assert read(text) == calls


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,24\n2,8\n4,53\n5,60", "line 3: this looks like a numbered log"),
        ("7,24\n8,9\n9,53", "line 1: this looks like a numbered log"),
        ("1,24,30\n2,8,41", "line 1: this looks like a numbered log"),
        ("1,24\n2,8\n53", "line 3: this looks like a numbered log"),
        ("1,2,3,4\n24,8,53", "line 1: 1, 2 and 3 may be numbering"),
        ("1\n24\n2\n8\n3\n53", "may be numbering"),
        ("1 24 2 8 3 53", "may be numbering"),
        ("Two little ducks 22\n53\n75", '"Two" is not a ball'),
        ("1,24\n2,24", "line 2: call 2: .* repeats"),
        ("Call,Ball\n1,\n2,\n3,", "no calls in them"),
        ("BB8 I22 N33\nG50", '"BB8" is not a ball'),
    ],
)
def test_what_could_be_either_is_refused(text, message):
    with pytest.raises(BingoError, match=message):
        read(text)


def test_a_word_decks_log_even_if_its_words_are_numbers():
    assert read("No.,Word\n1,24\n2,8\n3,53", SUMS) == ["24", "8", "53"]
    assert read("1 more\n2 more.", SUMS) == ["1 more", "2 more"]


@pytest.mark.parametrize(
    "text",
    [
        "good,bad\nbother,drat",
        "Bad word;Good word\ndrat;bother",
        "List\nTo,From\nbother,drat",
        "clean,dirty\nbother,drat",
        "Say this,Instead of\nbother,drat",
        "drat: bother",
    ],
)
def test_a_heading_says_which_column_is_bad(text):
    assert read_replacements(Text.of(text, "table")) == {"drat": "bother"}


@pytest.mark.parametrize("text", ["", "bad,good\n"])
def test_a_table_without_replacements_says_so(text):
    notes = []
    assert read_replacements(Text.of(text, "table", Opener(on_note=notes.append))) == {}
    assert list(map(str, notes)) == [
        "table: there are no replacements in it, so nothing is sanitised"
    ]


def test_replacements_in_json_are_not_taken_for_a_row():
    with pytest.raises(BingoError, match="expected two columns"):
        read_replacements(Text.of('{"drat": "bother", "blast": "dash"}', "table"))
