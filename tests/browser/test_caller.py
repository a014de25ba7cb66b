"""The caller's page in a real browser, used as a hurried person uses it."""

import csv
import json
import secrets

import pytest

from bingo import Deck
from bingo.host.nicknames import NICKNAMES

from browsing import PHONE, assert_accessible, expect
from hosting import Host

DECK = Deck.deal(30, seed=1, letters="BINGO", title="Spring Fair")
# What a 1366 by 768 screen leaves under a browser's toolbars.
LAPTOP = {"width": 1366, "height": 650}

# `held` keeps back what the host sends, as a slow link does. `sent` and `said` are records.
INSTRUMENTS = """
window.held = null, window.sent = [], window.said = [];
window.release = () => { const late = held; held = null; late.forEach(([go]) => go()); };
window.PlainSocket = WebSocket;
window.WebSocket = class extends PlainSocket {
  send(text) { sent.push(JSON.parse(text)); super.send(text); }
  set onmessage(handle) {
    const hold = (event) => held.push([() => handle(event), JSON.parse(event.data)]);
    super.onmessage = handle && ((event) => held ? hold(event) : handle(event));
  }
};
speechSynthesis.speak = ({text}) => said.push([text, window.event?.type]);
"""

UNTIL_A_CALL_IS_HELD = """async () => {
  while (!held.some(([, frame]) => frame.game)) await new Promise(requestAnimationFrame);
}"""

CONNECT_GUEST = """() => new Promise((resolve) => {
  const guest = {socket: new PlainSocket(`ws://${location.host}/page/socket`), state: {}};
  guest.ask = (message) => new Promise((answer) => {
    guest.socket.onmessage = ({data}) => {
      const {replies, ...topics} = JSON.parse(data);
      Object.assign(guest.state, topics);
      if (replies) answer(replies[0]);
    };
    guest.socket.send(JSON.stringify({...message, id: 1}));
  });
  guest.socket.onopen = () => resolve(guest);
})"""


class Guest:
    """A phone, without its page."""

    def __init__(self, page, name):
        self.handle = page.evaluate_handle(CONNECT_GUEST)
        self.do("hello", role="player", token=secrets.token_hex(16))
        self.do("join", name=name, count=1, code="")
        self.card = self.you()["cards"][0]

    def do(self, kind, **fields):
        reply = self.handle.evaluate("(guest, sent) => guest.ask(sent)", {"type": kind, **fields})
        assert reply["ok"], reply

    def you(self):
        self.do("ping")
        return self.handle.evaluate("(guest) => guest.state.you")

    def claim(self):
        self.do("claim", game=1)

    def leave(self):
        self.handle.evaluate("(guest) => guest.socket.close()")


@pytest.fixture
def open_night(tmp_path, visit):
    hosts = []

    def open_night(deck=DECK):
        deck.save(tmp_path / "deck")
        hosts.append(Host(tmp_path, "deck", "--sold", "1-8", "--seed", 1063))
        page = visit(hosts[0].caller_url, LAPTOP, lambda page: page.add_init_script(INSTRUMENTS))
        expect(page.locator("#game-name")).to_have_text("Game 1")
        page.host = hosts[0]
        return page

    yield open_night
    for host in hosts:
        host.__exit__()


@pytest.fixture
def page(open_night):
    return open_night()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def enter(page, text):
    page.keyboard.type(f"{text}\n")


def expect_calls(page, labels):
    expect(page.locator("#calls bdi")).to_have_text([str(label) for label in labels])


def expect_call_count(page, count):
    expect(page.locator("#calls li")).to_have_count(count)


def type_calls(page, labels):
    before = page.locator("#calls li").count()
    page.locator("#typed").focus()
    for label in labels:
        enter(page, label)
    expect_call_count(page, before + len(labels))


def sent(page, kind):
    return [message for message in page.evaluate("sent") if message["type"] == kind]


def use_cage(page):
    page.get_by_label("I draw from my own cage").check()
    expect(page.locator("#next")).to_be_hidden()


def check_card(page, number):
    page.get_by_label("Card number", exact=True).fill(str(number))
    page.keyboard.press("Enter")
    expect(page.locator("#checked-card")).to_be_visible()


def paper_line(page, number=1):
    """The top row of a paper card, as the page shows it."""
    check_card(page, number)
    return [int(text) for text in page.locator("#checked-card .cell").all_inner_texts()[:5]]


def win_on_paper(page):
    line = paper_line(page)
    type_calls(page, line)
    button(page, "Announce this win").click()
    expect(page.locator("#claims .good")).to_have_count(1)
    return line


def spare_balls(line):
    return [ball for ball in range(1, 16) if ball not in line]


def places_of_buttons(page):
    return page.locator("main button:not(li button)").evaluate_all(
        "(all) => all.map((each) => [each.id, each.offsetLeft, each.offsetTop, each.offsetWidth])"
    )


def test_space_and_the_button_each_draw_one_ball(page):
    page.keyboard.press("Space")
    expect_call_count(page, 1)
    page.locator("#next").dblclick()
    expect_call_count(page, 2)
    for _ in range(5):
        page.keyboard.down("Space")
    page.keyboard.up("Space")
    expect_call_count(page, 3)
    button(page, "Undo last call").click()
    expect_call_count(page, 2)
    expect(page.locator("#next")).to_be_focused()
    assert len(sent(page, "call")) == 3


@pytest.mark.parametrize("is_cage", [True, False])
def test_a_typed_ball_never_draws_wherever_the_focus_was_left(page, is_cage):
    def undo():
        type_calls(page, [75])
        button(page, "Undo last call").click()
        expect(page.locator("#redo")).to_have_text("Redo O 75")

    def reload():
        page.reload()
        expect(page.locator("#calls")).to_be_visible()

    def restart():
        page.host.restart()
        reload()

    if is_cage:
        use_cage(page)
    slips = [
        lambda: check_card(page, 3),
        lambda: page.locator("#check-number").click(),
        lambda: page.locator("#pattern-picker").focus(),
        lambda: page.locator("#next-game").focus(),
        lambda: page.locator("#title").click(),
        undo,
        reload,
        restart,
    ]
    for ball, slip in enumerate(slips, 1):
        slip()
        enter(page, f"b {ball}")
        expect_calls(page, range(1, ball + 1))


def test_a_cage_night_never_draws_and_takes_bare_numbers_anywhere(page):
    use_cage(page)
    page.reload()
    expect(page.locator("#call-panel")).to_have_class("panel cage")
    page.keyboard.press("Space")
    check_card(page, 3)
    enter(page, 11)
    open_tab(page, "Door")
    page.locator("#sell").click()
    page.keyboard.type("9")
    expect(page.locator("#sell")).to_have_value("9")
    open_tab(page, "Report")
    enter(page, 12)
    expect_calls(page, [11, 12])
    assert [message["label"] for message in sent(page, "call")] == ["11", "12"]


def test_a_slow_reply_loses_no_typing_and_hides_no_refusal(page):
    use_cage(page)
    page.evaluate("held = []")
    page.keyboard.type("99\n16\n4")
    page.evaluate("release()")
    expect_calls(page, [16])
    enter(page, 1)
    expect_calls(page, [16, 41])
    expect(page.locator("#notices .refused")).to_contain_text("99")
    button(page, "Dismiss").click()
    expect(page.locator("#notices li")).to_have_count(0)


def test_a_ball_typed_on_a_dead_link_is_reported(page):
    use_cage(page)
    page.host.kill()
    expect(page.locator("#offline")).to_be_visible()
    enter(page, "g 50")
    expect(page.locator("#notices")).to_contain_text("g 50")


def test_quick_undo_and_redo_clicks_each_count(page):
    type_calls(page, [1, 2, 3, 4, 5])
    page.evaluate("held = []")
    button(page, "Undo last call").click(click_count=3)
    page.evaluate("release()")
    expect_calls(page, [1, 2])
    page.locator("#redo").dblclick()
    expect_calls(page, [1, 2, 3, 4])


def correct(page, place, text, answer):
    page.get_by_role("button", name=f"Call {place}:").click()
    page.keyboard.type(str(text))
    button(page, answer).click()


def test_any_call_can_be_corrected_and_a_win_that_never_used_it_stays(page):
    line = paper_line(page)
    typo, meant, missed = spare_balls(line)[:3]
    type_calls(page, [typo])
    win_on_paper(page)
    correct(page, 1, f"b {meant}", "Change it")
    expect_calls(page, [meant, *line])
    correct(page, 1, missed, "Insert before it")
    expect_calls(page, [missed, meant, *line])
    correct(page, 2, "", "Remove it")
    expect_calls(page, [missed, *line])
    correct(page, 1, line[0], "Change it")
    expect(page.locator("#notices .refused")).to_contain_text("Call 1 was not corrected")
    expect(page.locator("#claims .good")).to_have_count(1)


def test_nothing_removes_a_win_without_a_considered_answer(page):
    line = win_on_paper(page)
    question = page.get_by_role("dialog", name="Are you sure?")
    for attempt in (
        lambda: button(page, "Undo last call").click(click_count=3),
        lambda: correct(page, 2, "", "Remove it"),
        lambda: correct(page, 2, spare_balls(line)[0], "Change it"),
        lambda: page.get_by_role("button", name="Withdraw card 1").dblclick(),
    ):
        attempt()
        expect(question).to_be_visible()
        button(page, "No, leave it").click()
        expect(question).to_be_hidden()
    expect_calls(page, line)

    button(page, "Undo last call").focus()
    page.keyboard.down("Enter")
    yes = button(page, "Undo the call")
    expect(yes).to_be_enabled()
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.keyboard.press("Space")
    yes.dispatch_event("click", {"detail": 2})
    expect(question).to_be_visible()
    assert not any(message.get("sure") for message in page.evaluate("sent"))
    yes.click()
    expect_calls(page, line[:-1])
    expect(page.locator("#claims .good")).to_have_count(0)


def test_an_answer_does_not_cover_a_win_that_came_after_the_question(page):
    guests = [Guest(page, name) for name in ("Ann", "Bob")]
    type_calls(page, range(1, 16))
    guests[0].claim()
    expect(page.locator("#claims li")).to_have_count(1)
    correct(page, guests[0].card["cells"][0], "", "Remove it")
    expect(page.get_by_role("dialog")).to_contain_text("Ann")
    guests[1].claim()
    button(page, "Correct the call").click()
    expect(page.locator("#notices .refused")).to_contain_text("BINGO")
    expect_call_count(page, 15)


def test_a_prize_whose_win_is_undone_after_moving_on_is_not_forgotten(page):
    line = win_on_paper(page)
    page.locator("#pattern-picker").select_option("blackout")
    button(page, "Play for it now").click()
    button(page, "Undo last call").click()
    button(page, "Undo the call").click()
    expect_calls(page, line[:-1])
    expect(page.locator("#status")).to_contain_text("Nobody has won Any line")
    button(page, "Next game").click()
    expect(page.get_by_role("dialog")).to_contain_text("Nobody has won Any line and Blackout")
    button(page, "No, leave it").click()
    button(page, "Previous prize").click()
    expect(page.locator("#status")).not_to_contain_text("Nobody has won")


def test_a_refused_call_is_quoted_once(page):
    enter(page, "b 91")
    expect(page.locator("#notices span")).to_have_text(
        'Not called: "b 91" is not a ball from 1 to 75.'
    )


def test_a_long_name_does_not_hide_a_guests_card(page):
    Guest(page, "Wilhelmina Featherstoneh")
    open_tab(page, "Door")
    expect(page.locator("#guests .quiet")).to_have_text("card 30")
    assert page.locator(".guest").evaluate("(text) => text.scrollWidth <= text.clientWidth")


def test_an_unsold_card_is_announced_only_after_a_question(page):
    type_calls(page, paper_line(page, 20))
    expect(page.locator("#verdict")).to_contain_text("has not been sold")
    button(page, "Announce this win").dblclick()
    button(page, "Announce it anyway").click()
    expect(page.locator("#claims .good")).to_contain_text("Card 20")


def test_a_win_moves_no_button_and_pause_stays_pause(page):
    guest = Guest(page, "Wilhelmina Featherstone")
    type_calls(page, guest.card["cells"][:5])
    button(page, "Start auto-call").click()
    expect(page.locator("#status")).to_contain_text("Auto-call is running")
    before = places_of_buttons(page)
    guest.claim()
    expect(page.locator("#status")).to_contain_text("BINGO!")
    assert places_of_buttons(page) == before
    button(page, "Pause").click()
    assert [message["on"] for message in sent(page, "auto_call")] == [True, False]
    check_card(page, 2)
    assert places_of_buttons(page) == before


def test_a_call_that_crosses_with_a_claim_is_refused_aloud(page):
    guest = Guest(page, "Ann")
    line = guest.card["cells"][:5]
    type_calls(page, line)
    page.evaluate("held = []")
    guest.claim()
    page.locator("#next").click()
    page.evaluate("release()")
    expect(page.locator("#notices .refused")).to_be_visible()
    expect_calls(page, line)


def test_a_paper_winner_is_announced_once_and_named(page):
    type_calls(page, paper_line(page))
    page.get_by_label("Winner").fill("Dot")
    button(page, "Announce this win").dblclick()
    expect(page.locator("#claims .good")).to_contain_text("Dot")
    expect(button(page, "Announce this win")).to_be_disabled()
    assert (len(sent(page, "award")), sent(page, "withdraw")) == (1, [])
    page.get_by_role("button", name="Name card 1").click()
    enter(page, "<b>Dorothy</b>")
    expect(page.locator("#status")).to_contain_text("<b>Dorothy</b>")


def test_a_checked_card_does_not_stop_auto_call_again(page):
    check_card(page, 2)
    expect(page.locator("#verdict")).to_contain_text("Not a bingo")
    expect(button(page, "Announce this win")).to_be_disabled()
    button(page, "Start auto-call").click()
    expect(page.locator("#checked-card")).to_be_hidden()
    assert len(sent(page, "check")) == 1


def test_a_latecomers_claim_waits_with_when_the_card_was_issued(page):
    type_calls(page, range(1, 16))
    Guest(page, "Late Larry").claim()
    expect(page.locator("#claims .waiting")).to_contain_text("15")
    expect(page.locator("#claims .waiting")).to_contain_text("issued")
    open_tab(page, "Door")
    expect(page.locator("#status")).to_contain_text("Waiting for you")
    open_tab(page, "Calling")
    page.get_by_role("button", name="Accept card").dblclick()
    expect(page.locator("#claims .good")).to_contain_text("Late Larry")


def test_next_game_keeps_the_pick_survives_auto_call_and_can_be_gone_back_on(page):
    open_tab(page, "House rules")
    page.get_by_label("Seconds between calls").fill("1")
    open_tab(page, "Calling")
    button(page, "Start auto-call").click()
    expect(page.locator("#calls li").first).to_be_visible()
    page.locator("#pattern-picker").select_option("blackout")
    page.evaluate("held = []")
    asked_at = page.locator("#calls li").count()
    page.evaluate(UNTIL_A_CALL_IS_HELD)
    button(page, "Next game").dblclick()
    page.evaluate("release()")
    button(page, "Start the next game").click()
    expect(page.locator("#game-name")).to_have_text("Game 2")
    expect(page.locator("#prize-title")).to_have_text("Blackout")
    button(page, "Back to last game").click()
    expect(page.locator("#game-name")).to_have_text("Game 1")
    assert page.locator("#calls li").count() > asked_at


def test_a_programme_is_edited_timed_saved_and_played(page):
    open_tab(page, "Programme")
    first, second = (page.get_by_role("group", name=f"Game {number}") for number in (1, 2))
    button(page, "Add a game").click()
    page.keyboard.type("The big one")
    Guest(page, "Ann")
    for text in ("pink", "some"):
        page.keyboard.press("Tab")
        page.keyboard.type(text)
    expect(page.locator(".total.warning")).to_be_visible()
    button(page, "Save the programme").click()
    expect(page.locator("#notices")).to_contain_text("Not saved")
    second.get_by_label("Valid paper cards").fill("1-4")
    first.get_by_label("What is won").fill("Jam")
    first.get_by_role("button", name="Add a prize").click()
    first.get_by_label("Prize 2 is for").select_option("blackout")
    expect(second.locator(".length")).to_contain_text("calls")
    expect(page.locator(".total")).to_contain_text("2 games, about")
    assert_accessible(page, viewports=(LAPTOP, PHONE))
    button(page, "Save the programme").click()
    expect(button(page, "Save the programme")).to_be_disabled()

    page.reload()
    expect(page.locator("#prize-title")).to_contain_text("Jam")
    expect(page.locator("#up-next")).to_contain_text("The big one, pink paper")
    button(page, "Next prize").click()
    expect(page.locator("#prize-title")).to_have_text("Blackout")
    button(page, "Previous prize").click()
    expect(page.locator("#prize-title")).to_contain_text("Jam")


def test_unsaved_games_follow_the_night_as_it_moves_on(page):
    win_on_paper(page)
    open_tab(page, "Programme")
    for name in ("Second", "Third"):
        button(page, "Add a game").click()
        page.keyboard.type(name)
    open_tab(page, "Calling")
    page.locator("#pattern-picker").select_option("blackout")
    button(page, "Play for it now").click()
    open_tab(page, "Programme")
    playing = page.get_by_role("group", name="Game 1")
    expect(playing.get_by_label("Prize 2 is for")).to_have_value("blackout")
    open_tab(page, "Calling")
    button(page, "Next game").click()
    button(page, "Start the next game").click()
    expect(page.locator("#game-name")).to_have_text("Game 2")
    open_tab(page, "Programme")
    name = page.get_by_role("group", name="Game 3").get_by_label("Name")
    expect(name).to_have_value("Third")
    button(page, "Discard changes").click()
    expect(page.locator(".games > li")).to_have_count(1)


def test_the_door_sells_paper_and_keeps_its_rules(page):
    open_tab(page, "Door")
    page.locator("#sell").fill("20-22")
    button(page, "Sell").dblclick()
    expect(page.locator("#sold")).to_contain_text("1-8,20-22")
    page.locator("#take-back").fill("8")
    button(page, "Take back").click()
    expect(page.locator("#sold")).to_contain_text("1-7,20-22")
    page.get_by_label("Most cards").select_option("3")
    page.get_by_label("The door is open").uncheck()
    page.get_by_label("Ask for a join code").check()
    expect(page.locator("#join-code")).not_to_be_empty()
    page.reload()
    open_tab(page, "Door")
    expect(page.get_by_label("Most cards")).to_have_value("3")
    expect(page.get_by_label("The door is open")).not_to_be_checked()


def test_guests_are_found_renamed_moved_removed_and_restored(page):
    zoe, bob, _ = (Guest(page, name) for name in ("Zoë", "Bob", "Cy"))
    names = page.locator("#guests bdi")
    open_tab(page, "Door")
    page.get_by_role("searchbox").fill("ZOE")
    expect(names).to_have_text(["Zoë"])
    page.get_by_role("searchbox").fill("")
    button(page, "Move Zoë").click()
    expect(page.get_by_role("dialog")).to_contain_text(zoe.you()["code"])
    page.keyboard.press("Escape")
    button(page, "Rename Zoë").click()
    enter(page, "Zo")
    button(page, "Remove Zo").dblclick(delay=50)
    expect(names).to_have_text(["Bob", "Cy"])
    button(page, "Restore Zo").click()
    bob.leave()
    button(page, "Clear all who are away").click()
    expect(names).to_have_text(["Cy", "Zo"])
    button(page, "Put back").click()
    expect(names).to_have_text(["Cy", "Zo", "Bob"])


def test_a_refused_pace_is_said_and_put_back(page):
    open_tab(page, "House rules")
    expect(page.get_by_label("Traditional calls")).to_be_hidden()
    page.get_by_label("Seconds between calls").fill("500")
    page.keyboard.press("Enter")
    expect(page.locator("#notices")).to_contain_text("120")
    expect(page.get_by_label("Seconds between calls")).to_have_value("10")


def test_traditional_calls_are_shown_and_spoken(open_night):
    page = open_night(Deck.deal(30, seed=1, balls=90))
    open_tab(page, "House rules")
    page.get_by_label("Traditional calls").check()
    open_tab(page, "Calling")
    page.get_by_label("Speak the calls").check()
    page.get_by_role("checkbox", name="By number").check()
    page.locator("#typed").fill("22")
    page.keyboard.press("Enter")
    expect(page.locator("#ball-table .latest")).to_contain_text("22")
    expect(page.locator("#nickname")).to_contain_text(NICKNAMES[21])
    assert NICKNAMES[21] in page.evaluate("said")[-1][0]


def test_the_report_is_shown_and_downloaded(page):
    guest = Guest(page, "Ann")
    type_calls(page, guest.card["cells"][:5])
    open_tab(page, "Report")
    guest.claim()
    expect(page.locator("#report-text")).to_contain_text("Ann")
    files = {}
    for kind in ("CSV", "JSON"):
        with page.expect_download() as download:
            page.get_by_role("button", name=kind).click()
        assert download.value.suggested_filename.endswith(f".{kind.lower()}")
        files[kind] = download.value.path().read_text("utf-8-sig")
    assert any("Ann" in row for row in csv.reader(files["CSV"].splitlines()))
    assert "Ann" in str(json.loads(files["JSON"]))


def test_the_voice_starts_inside_a_tap(page):
    page.get_by_label("Speak the calls").check()
    assert page.evaluate("said")[-1] == ["Voice on", "change"]
    page.reload()
    page.locator("#next").click()
    expect_call_count(page, 1)
    opening, (call, _) = page.evaluate("said")
    assert opening == ["", "click"]
    assert page.locator("#calls bdi").inner_text() in call


PHRASES = [f"Moving the needle on transformation, part {number}" for number in range(40)]


@pytest.mark.parametrize(
    "deck",
    [DECK, Deck.deal(30, seed=1, balls=90), Deck.deal(30, seed=1, words=PHRASES)],
    ids=["75-ball", "90-ball", "words"],
)
def test_calling_fits_a_laptop_and_every_tab_is_accessible(open_night, deck):
    page = open_night(deck)
    before = places_of_buttons(page)
    for count in range(1, 4):
        page.keyboard.press("Space")
        expect_call_count(page, count)
    check_card(page, 1)
    assert places_of_buttons(page) == before
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    expect(page.get_by_role("link", name="Open the board")).to_have_attribute("href", "/board")
    assert_accessible(page, viewports=(LAPTOP, PHONE))
    if deck is DECK:
        for tab in ("Door", "House rules", "Report"):
            open_tab(page, tab)
            assert_accessible(page, viewports=(PHONE,))
        open_tab(page, "Calling")
        page.get_by_role("button", name="Call 1:").click()
        assert_accessible(page, viewports=(PHONE,))
