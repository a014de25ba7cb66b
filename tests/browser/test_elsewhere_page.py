"""A guest in real Chromium, behind a real nginx."""

from bingo import Deck

from helpers.browsing import LAN_NAME, Caller, expect, join, press
from helpers.phones import Session, cell, expect_marked, expect_message
from helpers.proxies import Proxy


def test_a_guest_elsewhere_joins_with_the_code_and_wins(tmp_path, visit):
    deck, proxy = Deck.deal(24, seed=1), Proxy(tmp_path, LAN_NAME.lower())
    deck.save(tmp_path / "deck")
    with proxy.hosting("deck") as host:
        caller = Caller(host)
        board = visit(f"{proxy.url}board", ignore_https_errors=True)
        page = visit(proxy.url, ignore_https_errors=True)
        page.get_by_label("Join code").fill(caller.look().desk["join_code"].lower())
        join(page, "Ann")
        row = Session(host, deck, visit).rows(page)[0]
        caller.call(row)
        cell(page, 0).click()
        expect_marked(page, 0)
        press(page, "BINGO!")
        expect_message(page, "You won!")
        expect(board.locator("main")).to_contain_text("Ann")
        assert page.goto(f"{proxy.url}caller#{host.key}").status == 403
