import pytest

from bingo import BingoError
from bingo.formats.textfile import Opener
from bingo.formats.wordlist import read_word_list

from support import bingo

ENTRIES = ["no", "007", "R&D", "Low Hanging Fruit", "Größe", "C++", "words", "true", "1.50", "#1"]


def lines(template):
    return "".join(template.format(entry, n) + "\n" for n, entry in enumerate(ENTRIES, 1))


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "list").write_text(text)
        with Opener().open(tmp_path / "list", 2**22) as file:
            return read_word_list(file)

    return read


@pytest.mark.parametrize(
    ("text", "layout", "notes"),
    [
        (lines("{}"), "one entry a line", 0),
        (lines("  {} \n"), "one entry a line", 0),
        (lines('"{}"'), "one entry a line", 0),
        ("Word\n" + lines("{}"), "one entry a line", 1),
        ("Mrs Lee's class\n\n" + lines("{}"), "one entry a line", 1),
        ("Week 3:\n" + lines("{}"), "one entry a line", 1),
        ("Week 3\n" + lines("{1}. {0}"), "one entry a line, without", 1),
        (lines("- {}"), "one entry a line, without", 0),
        (", ".join(ENTRIES), "one line split by commas", 0),
        ("Our list\n" + ";".join(ENTRIES), "one line split by semicolons", 1),
        (", ".join(ENTRIES[:5]) + ",\n" + ", ".join(ENTRIES[5:]), "lines split by commas", 0),
        (lines("{},,"), "a spreadsheet column", 0),
        (lines("\t{}"), "one entry a line", 0),
        (lines("{1};{0}"), "a spreadsheet column", 0),
        ("#,Thing\n" + lines("{1},{0}"), "a spreadsheet column", 1),
        ("Unit 4,,\nLevel,Term,Notes\n" + lines('easy,{0},"a, b"'), "a spreadsheet column", 1),
        ("```\nword,uses\n" + lines("{},3") + "Total,30\n```", "a spreadsheet column", 2),
        (lines("\uf0b7\t{}"), "one entry a line, without", 0),
        (lines("- [ ] {}"), "one entry a line, without", 0),
        ("、".join(ENTRIES), "one line split by commas", 0),
        ("| Word | Uses |\n|---|---|\n" + lines("| {} | often |"), "a spreadsheet column", 1),
        ("Week 1:\n" + lines("{}").replace("C++", "\nWeek 2:\nC++"), "one entry a line", 2),
        (f"A: {', '.join(ENTRIES[:5])}\nB: {', '.join(ENTRIES[5:])}", "lines split by commas", 2),
    ],
    ids=range(23),
)
def test_each_way_of_keeping_a_list_gives_the_same_entries(read, text, layout, notes):
    result = read(text)
    assert (result.entries, len(result.notes)) == (ENTRIES, notes)
    assert result.layout.startswith(layout)


def test_one_heading_means_one_column(read):
    places = [f"Town {n}, Country" for n in range(9)]
    assert read("\n".join(["word", *places])).entries == places


def test_a_first_line_is_a_title_only_if_it_reads_like_one(read):
    assert read("Statue of Liberty\n" + "\n".join("abcdefgh")).entries[0] == "Statue of Liberty"
    assert read("Sight words week 3\n" + "\n".join("abcdefgh")).entries == list("abcdefgh")


def test_a_comma_on_a_few_lines_is_part_of_the_phrase(read):
    assert read("Yes, and\n" + lines("{}")).entries == ["Yes, and", *ENTRIES]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "the list is empty"),
        (lines("{},its meaning"), "line 1: there are 2 columns"),
        (lines("{}") + "x" * 61, "line 11: .* is over 60 characters"),
        (lines("{}") + "\x1b[2J", "line 11: .* has a control character"),
        ("\n".join(map(str, range(10_001))), "line 10001: a list has at most 10,000 entries"),
        (lines("{}") + '"two\nlines"', "line 11: a quoted cell runs on"),
    ],
    ids=range(6),
)
def test_a_list_that_cannot_be_used_says_why(read, text, message):
    with pytest.raises(BingoError, match=message):
        read(text)


def test_deal_says_how_the_list_was_read_and_what_was_dropped(tmp_path):
    (tmp_path / "list").write_text("a I the was with you and said With café cafe\u0301")
    done = bingo("deal", 2, "-o", "deck", "--words", "list", "--size", 3, cwd=tmp_path)
    assert done.stdout.splitlines()[:2] == [
        'Read list as one line split by spaces: 9 entries, from "a" to "café".',
        'Note: duplicates dropped (2): "With", "café".',
    ]
