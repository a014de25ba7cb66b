"""Clues and numbered lists, as teachers type them."""

import io

import pytest

from bingo import BingoError, Deck
from bingo.formats.wordlists import AmbiguousError, Choice, read_word_list

from helpers.support import bingo

FRUIT = ["apple", "pear", "plum", "fig", "kiwi", "lime", "star fruit", "date", "mango"]


def read(text, **choice):
    return read_word_list(io.BytesIO(text.encode()), "list", choice=Choice(**choice))


def sevens(template):
    return [template.format(n=n, a=7 * n) for n in range(1, 13)]


@pytest.mark.parametrize(
    ("line", "clue", "answer"),
    [
        ("7 x {n} = {a}", "7 x {n}", "{a}"),
        ("{n}×7={a},", "{n}×7", "{a}"),
        ("{n}. 7 x {n} = {a}", "7 x {n}", "{a}"),
        ("{a} - 0 = {a}", "{a} - 0", "{a}"),
        ("{a} : 7 = {n}", "{a} : 7", "{n}"),
        ("7 x {n},000 = {a},000", "7 x {n},000", "{a},000"),
        ("{n},5 + 0 = {n},5", "{n},5 + 0", "{n},5"),
        ("7 x {n} -> {a}", "7 x {n}", "{a}"),
        ("7 x {n} - {a}", "7 x {n}", "{a}"),
        ("7 x {n}: {a}", "7 x {n}", "{a}"),
        ("What is 7 x {n}? {a}", "What is 7 x {n}?", "{a}"),
        ("What is 7 x {n}? Answer: {a}", "What is 7 x {n}?", "{a}"),
        ("7 x {n} = ?, {a}", "7 x {n} = ?", "{a}"),
        ("7\tx\t{n}\t=\t{a}", "7 x {n}", "{a}"),
        ("7 x {n},=,{a}", "7 x {n}", "{a}"),
        ("7 x {n} =\t{a}", "7 x {n} =", "{a}"),
        ("7 x {n} = ?,{a}", "7 x {n} = ?", "{a}"),
        ("x ÷ 7 = {n},{a}", "x ÷ 7 = {n}", "{a}"),
    ],
)
def test_a_line_is_a_clue_and_its_answer(line, clue, answer):
    found = read("\r\n".join(sevens(line)), clues="1")
    assert found.clues == dict(zip(sevens(clue), sevens(answer), strict=True))
    assert (found.entries, found.notes) == (sevens(answer), [])


@pytest.mark.parametrize("gap", ["\t", "   ", ", "])
def test_a_worksheet_has_several_sums_to_a_line(gap):
    found = read("\n".join(sevens("7 x {n} = {a}" + gap + "{a} ÷ 7 = {n}")), clues="1")
    assert (len(found.clues), found.clues["7 x 8"], found.clues["56 ÷ 7"]) == (24, "56", "8")


def test_a_title_and_an_unfinished_sum_are_noted():
    found = read("\n".join(["Sevens", *sevens("7 x {n} = {a}"), "7 x 13 ="]), clues="1")
    assert len(found.clues) == 12
    assert [note.line for note in found.notes] == [1, 14]


@pytest.mark.parametrize("line", ["7 x {n}", "7 x {n} = __", "{a} - {n}"])
def test_sums_with_no_answers_are_refused(line):
    with pytest.raises(BingoError, match="the clues have no answers"):
        read("\n".join(sevens(line)), clues="1")


def test_deal_points_to_clues_and_then_takes_them(tmp_path):
    (tmp_path / "sums.txt").write_text("\n".join(sevens("7 x {n} = {a}")))
    deal = ["deal", 1, "-o", "deck", "--size", 3, "--words", "sums.txt", "--force"]
    assert "--clues 1" in bingo(*deal, cwd=tmp_path).stdout
    bingo(*deal, "--clues", 1, cwd=tmp_path)
    assert Deck.load(tmp_path / "deck").clues["7 x 8"] == "56"


@pytest.mark.parametrize("line", ["{} {}", "{} - {}", "{}-{}", "{}: {}", "#{} {}"])
def test_bare_numbering_is_dropped_with_a_note_and_can_be_kept(line):
    lines = [line.format(*each) for each in enumerate(FRUIT, 1)]
    found = read("\n".join(lines))
    assert found.entries == FRUIT and found.notes[0].remedies[0].value == "lines"
    assert read("\n".join(lines), **found.other.choice._asdict()).entries == lines


@pytest.mark.parametrize("lines", [sevens("{n} x 7"), sevens("{n} o'clock"), sevens("{a} a{n}")])
def test_numbers_that_belong_to_the_entries_stay(lines):
    assert read("\n".join(lines)).entries == lines


@pytest.mark.parametrize(
    ("numbers", "is_numbering"),
    [
        ([1, 2, 3, 1, 2, 4, 5, 6, 7], True),
        ([1] * 9, True),
        (range(9, 0, -1), True),
        ([14, 3, 25, 8, 1, 19, 6, 31, 2], False),
    ],
)
def test_numbers_are_numbering_only_if_they_count(numbers, is_numbering):
    lines = [f"{n}. {fruit}" for n, fruit in zip(numbers, FRUIT, strict=True)]
    assert read("\n".join(lines)).entries == (FRUIT if is_numbering else lines)
    assert read("\n".join(lines), split="lines").entries == lines


def test_the_answers_to_one_clue_share_a_square():
    found = read("to be,ser\ndog,perro\nTo be,estar\nhound,perro\nto be,ser", clues="1")
    assert found.entries == ["ser / estar", "perro"]
    assert found.clues == {"to be": "ser / estar", "dog": "perro", "hound": "perro"}
    assert 'line 1: the clue "to be" has several answers' in str(found.notes[0])


def test_quantities_keep_their_numbers():
    lines = ["1 partridge", *(f"{n} {fruit}s" for n, fruit in enumerate(FRUIT, 2))]
    assert read("\n".join(lines)).entries == lines


def test_a_mark_and_a_comma_on_every_line_need_a_choice():
    text = "\n".join(sevens("after {n} - {a}, roughly"))
    with pytest.raises(AmbiguousError) as caught:
        read(text, clues="1")
    at_mark, at_commas = (read(text, **r.choice._asdict()) for r in caught.value.readings)
    assert at_mark.clues["after 2"] == "14, roughly"
    assert at_commas.clues["after 2 - 14"] == "roughly"


def test_lines_added_under_a_numbered_list_can_be_kept():
    text = "\n".join([*(f"{n}. {fruit}" for n, fruit in enumerate(FRUIT, 1)), "quince"])
    assert read(text).entries == FRUIT
    assert read(text, split="lines").entries == [*FRUIT, "quince"]


def test_a_heading_that_is_not_a_common_one_is_pointed_out():
    text = "\n".join(["Shelf,Produce", *(f"top,{fruit}" for fruit in FRUIT)])
    (remedy,) = read(text, column="2").notes[-1].remedies
    assert read(text, **{remedy.option: remedy.value}).entries == FRUIT


@pytest.mark.parametrize("first", ["<html>", "let x = 5"])
def test_a_list_may_be_about_code(first):
    assert read("\n".join([first, *FRUIT])).entries == [first, *FRUIT]


@pytest.mark.parametrize(
    ("name", "top", "line"),
    [
        ("list.txt", "", "{scattered}) {word}"),
        ("list.md", "Words\n=====\n\n", "    {word}"),
        ("list.m3u", "", "Music/Fruit/{n:02} - {word}.mp3"),
    ],
)
def test_what_only_sets_the_entries_out_is_no_part_of_them(name, top, line):
    rows = (line.format(n=n, scattered=n * 17 % 40, word=w) for n, w in enumerate(FRUIT, 1))
    assert read_word_list(io.BytesIO((top + "\n".join(rows)).encode()), name).entries == FRUIT
