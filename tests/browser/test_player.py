"""The guest's page in real Chromium."""

import contextlib
import re
import signal
from pathlib import Path

import pytest

from bingo import Deck

from browsing import LAN_NAME, Caller, assert_accessible, expect, join, press
from hosting import Host
from support import ROOT

WORDS = [
    *("Transformation", "Responsibilities", "Internationalisation", "Low-hanging fruit"),
    *("Think outside the box", "You're on mute", "<b> x </b>", "שלום עולם", "Synergy"),
    *("Stakeholder", "Bandwidth", "Deep dive", "Circle back", "Paradigm shift", "Roadmap"),
    *("Agile", "Leverage", "Touch base", "Quick win", "Deliverables", "Ballpark", "Pivot"),
    *("Onboarding", "Best practice"),
]
VARIANTS = {str(balls): {"balls": balls} for balls in (30, 75, 80, 90)} | {
    "words": {"words": WORDS}
}
SCREENS = [(320, 480), (568, 280), (390, 664), (844, 340), (768, 1024)]
FAULTS = Path(__file__).with_name("phone_faults.js").read_text()


class Night:
    def __init__(self, host, deck, visit):
        self.host, self.deck, self.visit = host, deck, visit
        self.caller = Caller(host)

    def phone(self, **options):
        return self.visit(self.host.url.replace("127.0.0.1", LAN_NAME), **options)

    def guest(self, name, count=1, **options):
        page = self.phone(**options)
        if count > 1:
            page.get_by_role("radio", name=str(count)).check()
        return join(page, name)

    def cards(self, page):
        names = page.locator("#cards .card").evaluate_all("all => all.map(one => one.ariaLabel)")
        return {int(name[5:]): self.deck[int(name[5:])] for name in names}

    def rows(self, page):
        return next(iter(self.cards(page).values())).rows

    def rules(self, **changes):
        self.caller.do("rules", changes=changes)


@pytest.fixture
def start(tmp_path, visit):
    with contextlib.ExitStack() as hosts:

        def start(*arguments, **variant):
            deck = Deck.deal(24, seed=1, title="Spring Fair", **variant)
            deck.save(tmp_path / "deck")
            night = Night(hosts.enter_context(Host(tmp_path, "deck", *arguments)), deck, visit)
            night.rules(most_cards=6)
            return night

        yield start


@pytest.fixture
def night(start):
    return start(letters="BINGO")


def cell(page, index):
    return page.locator(".cell:visible").nth(index)


def expect_message(page, text):
    expect(page.locator("#message")).to_contain_text(text)


def expect_marked(page, index, is_marked=True, is_pending=False):
    expect(cell(page, index)).to_have_attribute("aria-pressed", str(is_marked).lower())
    expect(cell(page, index).and_(page.locator(".pending"))).to_have_count(int(is_pending))


def assert_fits(page, screens=SCREENS):
    for width, height in screens:
        page.set_viewport_size({"width": width, "height": height})
        for _ in range(3):
            page.evaluate("new Promise(requestAnimationFrame)")
        page.evaluate("document.getAnimations().forEach(animation => animation.finish())")
        assert page.evaluate(FAULTS) == [], (width, height)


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


@pytest.mark.parametrize("variant", VARIANTS)
def test_six_cards_of_any_variant_fit_every_screen_and_the_last_can_win(start, variant):
    night = start(**VARIANTS[variant])
    page = night.guest("Wilhelmina Featherstoneh", count=6)
    cards = night.cards(page)
    assert len(cards) == 6
    assert_fits(page)
    for number, card in cards.items():
        page.set_viewport_size({"width": 320, "height": 480})
        press(page, re.compile(rf"^Card {number}\b"))
        group = page.get_by_role("group", name=f"Card {number}", exact=True)
        shown = [text.replace("\xad", "") for text in group.locator("button").all_text_contents()]
        assert shown == [str(label) for label in card.cells if label is not None]
        group.locator("button").last.click()
        expect(group.locator("button.marked:not(.pending)")).to_have_count(1)

    press(page, "BINGO!")
    expect(page.locator("#message.refused")).to_be_visible()
    assert_fits(page)
    night.caller.call(card.cells)
    press(page, "BINGO!")
    expect_message(page, "You won!")
    expect(page.locator(".winning:visible").first).to_be_visible()
    assert_fits(page)
    assert_accessible(page)


def test_a_strip_has_every_ball_once_and_a_tab_points_to_the_current_one(start):
    night = start(balls=90)
    page = night.guest("Ann", count=6)
    assert sorted(map(int, page.locator("button.cell").all_text_contents())) == [*range(1, 91)]
    expect(page.get_by_text("FREE")).to_have_count(0)
    number, card = [*night.cards(page).items()][-1]
    ball = next(filter(None, card.cells))
    night.caller.call([ball])
    hint = page.get_by_role("button", name="has this call")
    expect(hint).to_have_text(f"Card{number}")
    hint.click()
    page.get_by_role("button", name=str(ball), exact=True).click()
    expect(hint).to_have_count(0)


def test_a_long_word_is_hyphenated_only_where_it_must_be(start):
    page = start(words=WORDS).guest("Ann")
    word = page.get_by_role("button", name="Transformation").locator("span")
    for screen, breaks in [((320, 480), "hyphens"), ((768, 1024), "spaces")]:
        assert_fits(page, [screen])
        expect(word).to_have_attribute("data-breaks", breaks)


def test_the_door(night):
    night.rules(door_open=False)
    page = night.phone()
    expect(page.get_by_text("The door is closed")).to_be_visible()
    expect(page.get_by_label("Your name")).to_be_hidden()
    night.rules(door_open=True, needs_code=True, most_cards=2)
    expect(page.get_by_role("radio")).to_have_count(2)
    page.get_by_label("Your name").fill("Ann")
    page.get_by_label("Join code").fill("wrong")
    press(page, "Join the game")
    expect(page.locator("#join-refusal")).to_contain_text("code")
    assert_accessible(page)
    page.get_by_label("Join code").fill(night.caller.look().desk["join_code"].lower())
    expect(page.locator("#join-refusal")).to_be_empty()
    page.get_by_role("button", name="Join the game").dblclick()
    expect(page.locator("#cards .card")).to_have_count(1)

    press(page, "More")
    press(page, "Take another card")
    expect(page.locator("#cards .card")).to_have_count(2)
    expect(page.get_by_text("Take another card")).to_be_hidden()
    assert_accessible(page)
    (guest,) = night.caller.look().guests["present"]
    night.caller.do("remove", guest=guest["number"])
    expect(page.get_by_text("The caller has taken your cards back")).to_be_visible()


def test_a_code_brings_cards_and_marks_to_another_browser_past_a_closed_door(night):
    old = night.guest("Ann", count=2)
    cards = night.cards(old)
    cell(old, 3).click()
    expect_marked(old, 3)
    press(old, "More")
    night.rules(door_open=False)
    new = night.phone()
    new.get_by_text("I already have cards").click()
    new.get_by_label("Your card code").fill("nonsense")
    press(new, "Get my cards back")
    expect(new.locator("#recover-refusal")).to_contain_text("code")
    new.get_by_label("Your card code").fill(old.locator("#code").text_content().lower())
    press(new, "Get my cards back")
    expect_marked(new, 3)
    assert night.cards(new) == cards
    expect(old.get_by_text("Your cards have moved")).to_be_visible()


def test_each_guest_sees_their_own_standing_and_who_came_first(night):
    ann, bo, cy, di = (night.guest(name) for name in ("Ann", "<b>Bo</b>", "Cy", "Di"))
    night.caller.call(night.rows(ann)[0] + night.rows(bo)[0] + night.rows(cy)[0])
    for page in (ann, bo):
        press(page, "BINGO!")
        expect_message(page, "You won!")
    called = night.caller.look().game["calls"]
    night.caller.call([min(set(range(1, 76)) - set(called))])
    press(cy, "BINGO!")
    expect_message(cy, "not first")
    for page in (cy, di):
        expect_message(page, "Ann")
        expect_message(page, "<b>Bo</b>")
        expect(page.locator("#message")).not_to_contain_text("You won")
        assert_fits(page)
    expect_message(cy, re.compile("late", re.IGNORECASE))
    expect_message(ann, "You won!")

    night.caller.do("next_game")
    for page in (ann, cy, di):
        expect_message(page, "then press BINGO")
    expect(ann.locator(".winning")).to_have_count(0)


def test_the_longest_standing_is_shown_whole(night):
    names = [f"{letter} Wolfeschlegelsteinhaus" for letter in "MW"]
    *first, last = (night.guest(name, count=2) for name in (*names, "Cy"))
    night.caller.call(range(1, 75))
    for page in first:
        press(page, "BINGO!")
        expect_message(page, "You won!")
    night.caller.call([75])
    press(last, "BINGO!")
    expect_message(last, re.compile("not first.*Wolfe.*Wolfe.*late"))
    assert_fits(last)
    assert_fits(first[0])


def test_a_card_issued_after_the_game_began_waits_for_the_caller(night):
    night.caller.call(range(1, 76))
    page = night.guest("Ann")
    press(page, "BINGO!")
    expect(page.locator("#message.news")).to_contain_text("caller")
    expect(page.locator("#message")).not_to_contain_text("You won")
    (number,) = night.cards(page)
    night.caller.do("accept", prize=0, card=number)
    expect_message(page, "You won!")
    night.caller.do("withdraw", prize=0, card=number)
    expect(page.locator("#message")).not_to_contain_text("You won")
    expect(page.locator(".winning")).to_have_count(0)


def test_an_early_claim_says_what_is_lacking_until_that_changes(night):
    page = night.guest("Ann")
    *called, lacking = night.rows(page)[0]
    night.caller.call(called)
    cell(page, 0).focus()
    for index in range(5):
        page.keyboard.press("Space")
        expect_marked(page, index)
        page.keyboard.press("ArrowRight")
    box = page.locator("#cards").bounding_box()
    press(page, "BINGO!")
    expect(page.locator("#message.refused")).to_contain_text(str(lacking))
    assert page.locator("#cards").bounding_box() == box
    night.caller.call([lacking])
    expect_message(page, "then press BINGO")


def test_a_bounced_tap_marks_once_and_a_winning_cell_stays_marked(night):
    page = night.guest("Ann")
    cell(page, 0).evaluate("cell => { cell.click(); cell.click() }")
    expect_marked(page, 0)
    night.caller.call(night.rows(page)[0])
    cell(page, 24).click()
    press(page, "BINGO!")
    expect(page.locator(".winning")).to_have_count(5)
    cell(page, 0).click()
    expect_message(page, "stays marked")
    night.caller.do("withdraw", prize=0, card=next(iter(night.cards(page))))
    expect(page.locator(".winning")).to_have_count(0)
    expect_marked(page, 0)


def test_calls_can_be_marked_automatically(night):
    page = night.guest("Ann")
    press(page, "More")
    page.get_by_label("Mark the calls for me").check()
    night.caller.call(night.rows(page)[0][:1])
    expect(page.locator("#all-calls li")).to_have_count(1)
    page.reload()
    expect_marked(page, 0)
    cell(page, 1).click()
    expect_message(page, "marked for you")
    expect_marked(page, 1, is_marked=False)


def test_taps_and_a_claim_into_a_silent_host_are_pending_and_then_sent_again(night):
    page = night.guest("Ann")
    night.caller.call(night.rows(page)[0])
    expect(page.locator("#progress")).to_contain_text("call 5")
    night.host.process.send_signal(signal.SIGSTOP)
    cell(page, 7).click()
    press(page, "BINGO!")
    expect_marked(page, 7, is_pending=True)
    expect_message(page, "Your claim has not arrived")
    cell(page, 8).click()
    expect_marked(page, 8, is_pending=True)
    assert_fits(page)
    night.host.restart()
    expect_message(page, "You won!")
    page.reload()
    expect_marked(page, 7)
    expect_marked(page, 8)


def test_offline_shows_at_once_and_taps_made_then_outlast_a_reload(night):
    wire = Wire()
    page = night.guest("Ann", before=wire.attach)
    wire.cut()
    assert "Connection lost" in page.locator("#message").text_content()
    cell(page, 7).click()
    expect_marked(page, 7, is_pending=True)
    wire.mend()
    page.reload()
    expect_marked(page, 7)
    expect_message(page, "then press BINGO")


def test_a_claim_that_missed_its_game_is_reported_and_no_tap_crosses_into_the_next(night):
    wire = Wire()
    page = night.guest("Ann", before=wire.attach)
    night.caller.call(night.rows(page)[0])
    wire.cut()
    cell(page, 0).click()
    press(page, "BINGO!")
    night.caller.do("next_game")
    wire.mend()
    page.clock.fast_forward(5000)
    expect_message(page, "Your BINGO did not arrive")
    expect_marked(page, 0, is_marked=False)


def test_a_host_that_stays_away_brings_advice_with_the_guests_code(night):
    page = night.guest("Ann", before=lambda page: page.clock.install())
    (guest,) = night.caller.look().guests["present"]
    night.host.kill()
    expect_message(page, "Connection lost")
    page.clock.fast_forward(20_000)
    expect_message(page, f"the code {guest['code']} gets your cards back")
    press(page, "BINGO!")
    expect_message(page, "shout BINGO")
    expect_message(page, guest["code"])
    assert_fits(page)
    night.host.start()
    expect(page.locator("#message.refused")).to_be_visible()


def test_a_page_reloads_when_the_host_has_been_upgraded(night):
    wire = Wire()
    page = night.guest("Ann", before=wire.attach)
    with page.expect_event("load"):
        wire.socket.send('{"night": {"build": "another"}}')
    expect(page.locator("#cards .card")).to_be_visible()


def test_the_screen_is_kept_awake_with_or_without_a_secure_address(night):
    spy = "navigator.wakeLock.request = async (kind) => { window.locked = kind }"
    secure = night.visit(night.host.url, before=lambda page: page.add_init_script(spy))
    assert join(secure, "Ann").evaluate("window.locked") == "screen"
    plain = night.guest("Bo")
    assert not plain.evaluate("isSecureContext")
    expect(plain.locator("video")).to_have_js_property("paused", False)


def test_no_style_sheet_uses_what_safari_14_lacks():
    lacking = (
        r"\d(?:cq|[dsl]v)[whib]|aspect-ratio *:(?![^{;]*\))|\binset *:|:has\(|@container|@layer"
    )
    sheets = [*(ROOT / "bingo/host/static").glob("*.css")]
    assert sheets
    for sheet in sheets:
        assert re.findall(lacking, sheet.read_text()) == [], sheet.name
        for rule in re.findall(r"{[^{}]*}", sheet.read_text()):
            assert not ("display: flex" in rule and re.search(r"gap: (?!0;)", rule)), (
                sheet.name,
                rule,
            )
