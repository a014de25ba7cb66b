"""A game whose prizes go in any order, on the caller's page, the board and a phone."""

import re

from helpers.boards import SCREENS, assert_legible, hold_turns
from helpers.browsing import assert_accessible, expect, press
from helpers.callers import LAPTOP, WHAT_DOES_NOT_FIT, check_card
from helpers.phones import assert_fits, expect_message

PROGRAMME = """version = 2
[[game]]
order = "any"
prizes = [
    { pattern = "top-line", reward = "£5" },
    { pattern = "corners", reward = "£10" },
    { pattern = "full-house", reward = "A hamper" },
    { pattern = "full-house", reward = "Sweets" },
]
"""


def in_order(*texts):
    return re.compile(".*".join(texts))


def test_prizes_are_crossed_off_as_they_go_and_one_card_wins_several(start, tmp_path):
    (tmp_path / "plan.toml").write_text(PROGRAMME)
    session = start("--lan", "--sold", "1", "--programme", "plan.toml", balls=90)
    phone = session.guest("Ann")
    board = session.visit(f"{session.host.url}board", SCREENS[-1], hold_turns)
    caller = session.visit(session.host.caller_url, LAPTOP)
    expect(board.locator("#welcome-tiles li")).to_contain_text(["£5", "£10", "A hamper", "Sweets"])
    expect(caller.locator("#open-prizes li")).to_have_count(4)
    expect(caller.locator("#next-prize")).to_be_hidden()
    expect_message(phone, in_order("Still to play for", "Top line", "orners", "Full house"))
    assert_legible(board)
    assert_fits(phone)

    top, middle, bottom = ([ball for ball in row if ball] for row in session.deck[1].rows)
    session.caller.call([*top[1:], bottom[0], bottom[-1], top[0]])
    check_card(caller, 1)
    expect(caller.locator("#award")).to_have_text(in_order("Announce", "Top line", "orners"))
    expect(caller.locator(".prize-row")).to_have_count(1)
    expect(caller.locator(".prize-row button")).to_be_in_viewport(ratio=1)
    assert caller.evaluate(WHAT_DOES_NOT_FIT) == []
    caller.locator("#award").click()
    expect(board.locator("#won span")).to_contain_text(["£5", "£10"])
    expect(board.locator("#afterword")).to_contain_text(in_order("Still to play for", "Full house"))
    assert_legible(board)

    session.caller.call(middle[:1])
    expect(board.locator("#tiles .won-by")).to_have_text(["Card 1"] * 2)
    expect(board.locator("#tiles li:not(.gone)")).to_contain_text(["A hamper", "Sweets"])
    expect(phone.locator("#prize")).to_have_text("2 prizes left")
    assert_legible(board)
    assert_accessible(board, caller, viewports=[LAPTOP])

    called = [*top, bottom[0], bottom[-1], middle[0]]
    session.caller.call([ball for ball in middle + bottom if ball not in called])
    check_card(caller, 1)
    expect(caller.locator("#award")).to_have_text("Announce this win")
    caller.locator("#award").click()
    expect(board.locator("#won")).to_contain_text("A hamper")
    called = top + middle + bottom
    session.caller.call(
        [ball for row in session.rows(phone) for ball in row if ball and ball not in called]
    )
    press(phone, "BINGO!")
    for said in (board.locator("#afterword"), caller.locator("#prize-title")):
        expect(said).to_contain_text("All the prizes have gone.")
    expect(phone.locator("#prize")).to_have_text("0 prizes left")
