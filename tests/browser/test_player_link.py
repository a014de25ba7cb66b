"""The guest's page when the link or the host fails."""

import signal

from helpers.browsing import expect, press
from helpers.phones import assert_fits, cell, expect_marked, expect_message


class Wire:
    """Stands between a page and the host, and can be cut."""

    def __init__(self):
        self.is_cut = False

    def attach(self, page):
        self.page = page
        page.clock.install()
        page.route_web_socket("**/page/socket", self.connect)

    def connect(self, socket):
        self.socket = socket
        if not self.is_cut:
            server = socket.connect_to_server()
            socket.on_message(lambda message: self.is_cut or server.send(message))
            server.on_message(lambda message: self.is_cut or socket.send(message))

    def cut(self):
        self.is_cut = True
        self.page.evaluate("dispatchEvent(new Event('offline'))")

    def mend(self):
        self.is_cut = False


def test_taps_and_a_claim_into_a_silent_host_are_pending_and_then_sent_again(session):
    page = session.guest("Ann")
    session.caller.call(session.rows(page)[0])
    expect(page.locator("#progress")).to_contain_text("Call 5")
    session.host.process.send_signal(signal.SIGSTOP)
    cell(page, 7).click()
    press(page, "BINGO!")
    expect_marked(page, 7, is_pending=True)
    expect_message(page, "Your claim has not arrived")
    cell(page, 8).click()
    expect_marked(page, 8, is_pending=True)
    assert_fits(page)
    session.host.restart()
    expect_message(page, "You won!")
    page.reload()
    expect_marked(page, 7)
    expect_marked(page, 8)


def test_offline_shows_at_once_and_taps_made_then_outlast_a_reload(session):
    wire = Wire()
    page = session.guest("Ann", before=wire.attach)
    wire.cut()
    assert "Connection lost" in page.locator("#message").text_content()
    cell(page, 7).click()
    expect_marked(page, 7, is_pending=True)
    wire.mend()
    page.reload()
    expect_marked(page, 7)
    expect_message(page, "then press BINGO")


def test_a_claim_that_missed_its_game_is_reported_and_no_tap_crosses_into_the_next(session):
    wire = Wire()
    page = session.guest("Ann", before=wire.attach)
    session.caller.call(session.rows(page)[0])
    wire.cut()
    cell(page, 0).click()
    press(page, "BINGO!")
    session.caller.do("next_game")
    wire.mend()
    page.clock.fast_forward(5000)
    expect_message(page, "Your BINGO did not arrive")
    expect_marked(page, 0, is_marked=False)
    session.caller.call([1])
    expect_message(page, "then press BINGO")


def test_a_host_that_was_stopped_says_so_and_the_pages_carry_on_when_it_resumes(session):
    page, board = session.guest("Ann"), session.visit(f"{session.host.url}board")
    expect(board.locator("#welcome")).to_be_visible()
    session.host.process.send_signal(signal.SIGINT)
    session.host.process.communicate()
    expect(page.locator("#message.calm")).to_contain_text("The host has stopped")
    expect(board.locator("#offline")).to_contain_text("The host has stopped")
    press(page, "BINGO!")
    expect_message(page, "shout BINGO! The host has stopped")
    session.host.start()
    expect(page.locator("#message.refused")).to_be_visible()
    expect(board.locator("#offline")).to_be_hidden()


def test_a_host_that_stays_away_brings_advice_with_the_guests_code(session):
    page = session.guest("Ann", before=lambda page: page.clock.install())
    (guest,) = session.caller.look().guests["present"]
    session.host.kill()
    expect_message(page, "Connection lost")
    page.clock.fast_forward(20_000)
    expect_message(page, f"the code {guest['code']} gets your cards back")
    press(page, "BINGO!")
    expect_message(page, "shout BINGO")
    expect_message(page, guest["code"])
    assert_fits(page)


def test_a_page_reloads_when_the_host_has_been_upgraded(session):
    wire = Wire()
    page = session.guest("Ann", before=wire.attach)
    with page.expect_event("load"):
        wire.socket.send('{"session": {"build": "another"}}')
    expect(page.locator("#cards .card")).to_be_visible()


def test_a_guest_who_was_cleared_while_cut_off_is_told_and_loses_nothing_if_put_back(session):
    wire = Wire()
    page = session.guest("Ann", before=wire.attach)
    session.caller.call(session.rows(page)[0])
    (number,) = session.cards(page)
    wire.cut()
    cell(page, 7).click()
    press(page, "BINGO!")
    while session.caller.do("clear_absent")["guests"]["present"]:
        page.wait_for_timeout(50)
    wire.mend()
    page.clock.fast_forward(10_000)
    expect(page.locator("#gone")).to_contain_text("Your BINGO has not arrived")
    session.caller.do("restore", guests=[number])
    expect_message(page, "You won!")
    expect_marked(page, 7)


def test_a_guest_who_was_cleared_and_pressed_join_gets_their_cards_and_their_bingo_back(session):
    wire = Wire()
    page = session.guest("Ann", before=wire.attach)
    session.caller.call(session.rows(page)[0])
    (number,) = session.cards(page)
    wire.cut()
    press(page, "BINGO!")
    while session.caller.do("clear_absent")["guests"]["present"]:
        page.wait_for_timeout(50)
    wire.mend()
    page.clock.fast_forward(10_000)
    press(page, "Join")
    expect_message(page, "then press BINGO")
    (guest,) = session.caller.do("restore", guests=[number])["guests"]["present"]
    assert guest["cards"] == [number]
    expect_message(page, "You won!")
