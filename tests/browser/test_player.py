"""The guest's page in real Chromium: joining, and marking cards."""

import re

import pytest

from helpers.browsing import assert_accessible, expect, join, press
from helpers.phones import assert_fits, cell, expect_marked, expect_message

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


@pytest.mark.parametrize("variant", VARIANTS)
def test_six_cards_of_any_variant_fit_every_screen_and_the_last_can_win(start, variant):
    session = start(**VARIANTS[variant])
    page = session.guest("Wilhelmina Featherstoneh", count=6)
    cards = session.cards(page)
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
    session.caller.call(card.cells)
    press(page, "BINGO!")
    expect_message(page, "You won!")
    expect(page.locator(".winning:visible").first).to_be_visible()
    assert_fits(page)
    assert_accessible(page)


def test_a_strip_has_every_ball_once_and_a_tab_points_to_the_current_one(start):
    session = start(balls=90)
    page = session.guest("Ann", count=6)
    assert sorted(map(int, page.locator("button.cell").all_text_contents())) == [*range(1, 91)]
    expect(page.get_by_text("FREE")).to_have_count(0)
    number, card = [*session.cards(page).items()][-1]
    ball = next(filter(None, card.cells))
    session.caller.call([ball])
    hint = page.get_by_role("button", name="has this call")
    expect(hint).to_have_text(f"Card{number}")
    hint.click()
    page.get_by_role("button", name=str(ball), exact=True).click()
    expect(hint).to_have_count(0)


def test_a_whole_strip_is_the_first_choice_whenever_it_is_allowed(start):
    session = start(balls=90)
    session.rules(most_cards=3)
    page = session.phone()
    strip = page.get_by_role("radio", name="A whole strip")
    expect(page.get_by_role("radio", name="1")).to_be_checked()
    expect(strip).to_have_count(0)
    session.rules(most_cards=6)
    expect(strip).to_be_checked()
    assert_accessible(page)
    assert len(session.cards(join(page, "Ann"))) == 6


def test_a_guest_who_chose_fewer_than_a_strip_keeps_that_choice(start):
    session = start(balls=90)
    page = session.phone()
    page.get_by_role("radio", name="2").check()
    for most in (3, 6):
        session.rules(most_cards=most)
        expect(page.get_by_role("radio")).to_have_count(most)
    assert len(session.cards(join(page, "Ann"))) == 2


def test_a_long_word_is_hyphenated_only_where_it_would_be_small(start):
    page = start(words=WORDS).guest("Ann")
    word = page.get_by_role("button", name="Transformation").locator(".fitted")
    for screen, breaks in [((320, 480), "hyphens"), ((1920, 600), "spaces")]:
        assert_fits(page, [screen])
        expect(word).to_have_attribute("data-breaks", breaks)


UNBREAKABLE = {
    "Hebrew": "האוניברסיטאות אנציקלופדיה ההתמודדויות פסיכולוגיה היפופוטמים והמשתתפים",
    "Arabic": "المستشفيات الاستراتيجيات الديمقراطية الفسيفساء المستحضرات الاستقلالية",
    "German": "Strumpf Schlumpf schrumpfst schwärmst Geschwätz Schwamm",
}
# The words that lie on two lines, or stick out of a square that has no ellipsis.
SPLIT_WORDS = """(texts) => texts.flatMap((text) => [...text.childNodes].filter((word) => {
    const range = document.createRange();
    range.selectNodeContents(word);
    const tops = new Set([...range.getClientRects()].map((box) => box.top));
    const sticksOut = text.dataset.breaks !== "cut" && text.scrollWidth > text.clientWidth;
    return word.data?.trim() && (tops.size > 1 || sticksOut);
}).map((word) => word.textContent))"""


@pytest.mark.parametrize("language", UNBREAKABLE)
def test_a_word_with_nowhere_to_break_shrinks_to_stay_whole_on_a_small_phone(start, language):
    long = UNBREAKABLE[language].split()
    phrases = [" ".join([word] * count) for word in long for count in (1, 2, 3, 9)]
    page = start(words=phrases).guest("Ann")
    page.set_viewport_size({"width": 320, "height": 480})
    for _ in range(3):
        page.evaluate("new Promise(requestAnimationFrame)")
    texts = page.locator("button.cell .fitted")
    expect(texts).to_have_count(24)
    assert texts.evaluate_all(SPLIT_WORDS) == []


def test_the_door_can_be_closed_or_need_a_code(session):
    session.rules(door_open=False)
    page = session.phone()
    expect(page.get_by_text("The door is closed")).to_be_visible()
    expect(page.get_by_label("Your name")).to_be_hidden()
    session.rules(door_open=True, needs_code=True, most_cards=2)
    expect(page.get_by_role("radio")).to_have_count(2)
    page.get_by_label("Your name").fill("Ann")
    page.get_by_label("Join code").fill("wrong")
    press(page, "Join the game")
    expect(page.locator("#join-refusal")).to_contain_text("code")
    assert_accessible(page)
    page.get_by_label("Join code").fill(session.caller.look().desk["join_code"].lower())
    expect(page.locator("#join-refusal")).to_be_empty()
    page.get_by_role("button", name="Join the game").dblclick()
    expect(page.locator("#cards .card")).to_have_count(1)

    press(page, "More")
    press(page, "Take another card")
    expect(page.locator("#cards .card")).to_have_count(2)
    expect(page.get_by_text("Take another card")).to_be_hidden()
    assert_accessible(page)
    (guest,) = session.caller.look().guests["present"]
    session.caller.do("remove", guest=guest["number"])
    expect(page.get_by_text("The caller has taken your cards back")).to_be_visible()


def test_a_code_brings_cards_and_marks_to_another_browser_past_a_closed_door(session):
    old = session.guest("Ann", count=2)
    cards = session.cards(old)
    cell(old, 3).click()
    expect_marked(old, 3)
    press(old, "More")
    session.rules(door_open=False)
    (guest,) = session.caller.look().guests["present"]
    session.caller.do("expect", guest=guest["number"])
    new = session.phone()
    new.get_by_text("I already have cards").click()
    new.get_by_label("Your card code").fill("nonsense")
    press(new, "Get my cards back")
    expect(new.locator("#recover-refusal")).to_contain_text("The door is closed")
    new.get_by_label("Your card code").fill(old.locator("#code").text_content().lower())
    press(new, "Get my cards back")
    expect_marked(new, 3)
    assert session.cards(new) == cards
    expect(old.get_by_text("Your cards have moved")).to_be_visible()


def test_a_guest_who_pressed_join_on_a_new_phone_can_still_type_their_code(session):
    old = session.guest("Ann", count=2)
    cards = session.cards(old)
    press(old, "More")
    new = session.guest("Ann again")
    press(new, "More")
    new.get_by_text("I already have cards").click()
    new.get_by_label("Your card code").fill(old.locator("#code").text_content())
    press(new, "Get my cards back")
    expect(new.locator("#cards .card")).to_have_count(2)
    expect(new.locator("#hand")).to_be_visible()
    assert session.cards(new) == cards


def test_a_bounced_tap_marks_once_and_a_winning_cell_locks_once_it_is_marked(session):
    page = session.guest("Ann")
    cell(page, 0).evaluate("cell => { cell.click(); cell.click() }")
    expect_marked(page, 0)
    session.caller.call(session.rows(page)[0])
    cell(page, 24).click()
    press(page, "BINGO!")
    expect(page.locator(".winning")).to_have_count(5)
    cell(page, 0).click()
    expect_message(page, re.compile("You won!.*stays marked"))
    expect_marked(page, 1, is_marked=False)
    cell(page, 1).click()
    expect_marked(page, 1)
    session.caller.do("withdraw", prize=0, card=next(iter(session.cards(page))))
    expect(page.locator(".winning")).to_have_count(0)
    expect_marked(page, 0)


def test_calls_can_be_marked_automatically_and_marks_made_by_hand_are_kept(session):
    page = session.guest("Ann")
    cell(page, 24).click()
    expect_marked(page, 24)
    press(page, "More")
    page.get_by_label("Mark the calls for me").check()
    session.caller.call(session.rows(page)[0][:1])
    expect(page.locator("#all-calls li")).to_have_count(1)
    page.reload()
    expect_marked(page, 0)
    cell(page, 1).click()
    expect_message(page, "marked for you")
    expect_marked(page, 1, is_marked=False)
    expect_marked(page, 24)
    cell(page, 24).click()
    expect_marked(page, 24, is_marked=False)


def test_the_screen_is_kept_awake_with_or_without_a_secure_address(session):
    spy = "navigator.wakeLock.request = async (kind) => { window.locked = kind }"
    secure = session.visit(session.host.url, before=lambda page: page.add_init_script(spy))
    assert join(secure, "Ann").evaluate("window.locked") == "screen"
    plain = session.guest("Bo")
    assert not plain.evaluate("isSecureContext")
    expect(plain.locator("video")).to_have_js_property("paused", False)


def test_a_guest_switches_language_and_keeps_what_they_typed_and_their_cards(start):
    words = [f"Kindergarten {number}" for number in range(24)]
    page = start(words=words, language="de").phone()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    page.locator("#name").fill("Zoë")
    page.locator("#counts [value='2']").check()
    page.locator("#door-language").select_option("en")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.get_by_label("Your name")).to_have_value("Zoë")
    press(page, "Join the game")
    expect(page.locator("#tabs button")).to_have_count(2)
    page.locator("button.cell").first.click()
    expect(page.locator("button.marked:not(.pending)")).to_have_count(1)
    cells = page.locator(".cell").all_text_contents()
    assert "Kin\xadder\xadgar\xadten 0" in cells

    press(page, "More")
    page.locator("#more-language").select_option("es")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect(page.locator("button.marked")).to_have_count(1)
    assert page.locator(".cell").all_text_contents() == cells
