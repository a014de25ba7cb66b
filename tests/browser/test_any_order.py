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
    { pattern = "line", reward = "£5" },
    { pattern = "two-lines", reward = "£10" },
    { pattern = "full-house", reward = "A hamper" },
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
    expect(board.locator("#welcome-tiles li")).to_contain_text(["£5", "£10", "A hamper"])
    expect(caller.locator("#open-prizes li")).to_have_count(3)
    expect(caller.locator("#next-prize")).to_be_hidden()
    expect_message(phone, in_order("Still to play for", "line", "Two lines", "Full house"))
    assert_legible(board)
    assert_fits(phone)

    top, middle, bottom = ([ball for ball in row if ball] for row in session.deck[1].rows)
    session.caller.call([*top[1:], *middle, top[0]])
    check_card(caller, 1)
    expect(caller.locator("#award")).to_have_text(in_order("Announce", "line", "Two lines"))
    assert caller.evaluate(WHAT_DOES_NOT_FIT) == []
    caller.locator("#award").click()
    caller.get_by_role("button", name="Announce it anyway").click()
    expect(board.locator("#won span")).to_contain_text(["£5", "£10"])
    expect(board.locator("#afterword")).to_contain_text(in_order("Still to play for", "Full house"))
    assert_legible(board)

    session.caller.call(bottom[:1])
    expect(board.locator("#tiles .won-by")).to_have_text(["Card 1"] * 2)
    expect(board.locator("#tiles li:not(.gone)")).to_contain_text("Full house")
    expect(phone.locator("#prize")).to_have_text("Full house")
    assert_legible(board)
    assert_accessible(board, caller, viewports=[LAPTOP])

    session.caller.call(
        [
            ball
            for row in session.rows(phone)
            for ball in row
            if ball and ball not in [*top, *middle, bottom[0]]
        ]
    )
    press(phone, "BINGO!")
    for said in (board.locator("#afterword"), caller.locator("#prize-title")):
        expect(said).to_contain_text("All the prizes have gone.")
    expect(phone.locator("#prize")).to_have_text("0 prizes left")
