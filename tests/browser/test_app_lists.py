"""Step 1 with lists as teachers type them."""

import re

from helpers.browsing import expect


def test_sums_pasted_as_words_become_clues(me):
    me.press("Start a new bingo")
    me.field("Words").first.check()
    me.field("Type or paste").fill("\n".join(f"7 x {n} = {7 * n}" for n in range(1, 13)))
    me.page.locator("#list-notes").get_by_role("button", name=re.compile("clues", re.I)).click()
    expect(me.page.get_by_role("radio", name="Clues")).to_be_checked()
    me.sees("12 clues")
    expect(me.field("Clue 8", exact=True)).to_have_value("7 x 8")
    expect(me.field("Entry 8", exact=True)).to_have_value("56")
    me.page.get_by_role("group", name="Called out").get_by_role("button").last.click()
    expect(me.field("Clue 8", exact=True)).to_have_value("56")


def test_headings_choose_the_clues_and_the_swap_and_whole_clues_are_in_view(me):
    me.press("Start a new bingo")
    me.page.get_by_role("radio", name="Clues").check()
    rows = [
        f"{name}\tA bird that you may see in the garden, number {n}"
        for n, name in enumerate("abcdefghi")
    ]
    me.field("Type one clue").fill("\n".join(["Word\tClue", *rows]))
    expect(me.field("Entry 2", exact=True)).to_have_value("b")
    assert me.field("Clue 2", exact=True).evaluate("it => it.scrollWidth <= it.clientWidth")
    called = me.page.get_by_role("group", name="Called out")
    expect(called).to_be_in_viewport(ratio=1)
    expect(called.get_by_role("button", pressed=True)).to_contain_text("Clue")
    called.get_by_role("button").first.click()
    expect(me.field("Clue 2", exact=True)).to_have_value("b")


def test_a_list_loses_its_numbers_unless_they_are_wanted(me):
    me.press("Start a new bingo")
    me.field("Words").first.check()
    birds = ["partridge", "dove", "hen", "robin", "wren", "goose", "swan", "owl"]
    me.field("Type or paste").fill("\n".join(f"{n} {bird}" for n, bird in enumerate(birds, 1)))
    expect(me.field("Entry 3", exact=True)).to_have_value("hen")
    expect(me.page.locator("#list-notes")).to_contain_text("left out")
    me.page.get_by_role("button", name="Keep the numbers").click()
    expect(me.field("Entry 3", exact=True)).to_have_value("3 hen")


def test_a_file_is_read_again_in_the_encoding_that_is_chosen(me, tmp_path):
    towns = "Łódź Kraków Gdańsk Poznań Wrocław Toruń Płock Elbląg Słupsk".replace(" ", "\n")
    (path := tmp_path / "towns.txt").write_text(towns, "cp1250")
    me.press("Start a new bingo")
    me.field("Words").first.check()
    me.page.locator("#list-file").set_input_files(path)
    me.field("If letters look wrong").select_option(label="Central European")
    expect(me.field("Entry 1", exact=True)).to_have_value("Łódź")
    expect(me.field("If letters look wrong")).to_have_value("cp1250")
    me.field("Type or paste").fill(towns)
    expect(me.page.locator("#encoding")).to_be_hidden()


def test_clues_with_commas_are_parted_where_the_teacher_says(me):
    me.press("Start a new bingo")
    me.page.get_by_role("radio", name="Clues").check()
    me.field("Type one clue").fill("\n".join(f"after {n}: {n + 1}, {n + 2}" for n in range(9)))
    me.page.get_by_role("button", name="Split at a colon").click()
    expect(me.field("Entry 2", exact=True)).to_have_value("2, 3")
    me.page.get_by_role("group", name="Called out").get_by_role("button").last.click()
    expect(me.field("Clue 2", exact=True)).to_have_value("2, 3")


def test_a_refusal_has_its_remedy_as_a_button(me, tmp_path):
    (path := tmp_path / "sayings.csv").write_text('well,"well\nthere,there\n')
    me.press("Start a new bingo")
    me.field("Words").first.check()
    me.page.locator("#list-file").set_input_files(path)
    me.press("Take every line whole")
    expect(me.field("Entry 2", exact=True)).to_have_value("there,there")


def test_starter_lists_and_sums_open_as_text_to_edit(me):
    me.press("Start a new bingo")
    me.field("Words").first.check()
    me.press("A meeting", "Christmas")
    expect(me.field("Entry 1", exact=True)).to_have_value("Angel")
    expect(me.page.locator("#sample-title")).to_have_text("Christmas")
    me.field("Title").fill("Class 2")
    expect(me.page.locator("#sample .cell")).to_have_count(25)
    me.field("Type or paste").fill("Mine")
    me.press("First sight words")
    me.sees("Replace your list?")
    expect(me.page.locator("#list")).to_have_value("Mine")
    me.press("Replace it")
    expect(me.field("Entry 1", exact=True)).to_have_value("the")
    expect(me.field("Title")).to_have_value("Class 2")
    me.page.get_by_role("radio", name="Clues").check()
    me.field("up to").fill("5")
    me.press("Make sums")
    me.sees("only 6 different answers, and a 3 by 3 card needs 8")
    me.field("× 7").check()
    me.press("Make times tables")
    expect(me.field("Type one clue")).to_have_value(re.compile("8 × 7 = 56"))
    expect(me.field("Entry 8", exact=True)).to_have_value("56")
