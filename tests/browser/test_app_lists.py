"""Step 1 with lists as teachers type them."""

from browsing import expect


def test_sums_pasted_as_words_become_clues(me):
    me.press("Start a new bingo")
    me.field("Words").first.check()
    me.field("Type or paste").fill("\n".join(f"7 x {n} = {7 * n}" for n in range(1, 13)))
    me.sees("choose Clues above")
    me.page.get_by_role("radio", name="Clues").check()
    me.sees("12 clues")
    expect(me.field("Clue 8", exact=True)).to_have_value("7 x 8")
    expect(me.field("Entry 8", exact=True)).to_have_value("56")
    me.page.get_by_role("group", name="Called out").get_by_role("button").last.click()
    expect(me.field("Clue 8", exact=True)).to_have_value("56")


def test_a_list_loses_its_numbers_unless_they_are_wanted(me):
    me.press("Start a new bingo")
    me.field("Words").first.check()
    gifts = ["partridge", "doves", "hens", "birds", "rings", "geese", "swans", "maids"]
    me.field("Type or paste").fill("\n".join(f"{n} {gift}" for n, gift in enumerate(gifts, 1)))
    expect(me.field("Entry 3", exact=True)).to_have_value("hens")
    expect(me.page.locator("#list-notes")).to_have_text(
        "The number that begins each line was left out."
    )
    me.page.get_by_role("button", name="Keep the numbers").click()
    expect(me.field("Entry 3", exact=True)).to_have_value("3 hens")
