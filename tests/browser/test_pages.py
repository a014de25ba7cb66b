"""The three pages in real Chromium."""

import shutil
import signal
import socket

import pytest

from bingo import Deck

from hosting import Host

playwright = pytest.importorskip("playwright.sync_api")
axe = pytest.importorskip("axe_playwright_python.sync_playwright")
expect = playwright.expect
expect.set_options(timeout=30_000)

DECK = Deck.deal(10, seed=1, letters="BINGO", title="Spring Fair")
PHONE, PROJECTOR = {"width": 360, "height": 640}, {"width": 1920, "height": 1080}
# Browsers trust loopback. Under this name they withhold the same features as from a real phone.
LAN_NAME = f"{socket.gethostname().partition('.')[0]}.local"


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        flags = [
            "--disable-quic",
            "--no-proxy-server",
            f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1",
        ]
        yield driver.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def visit(browser):
    """Opens an address on a device of its own. Script errors and CSP reports fail the test."""
    faults = []

    def visit(url, viewport=PHONE):
        page = browser.new_context(viewport=viewport).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        page.goto(url)
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    assert faults == []


@pytest.fixture
def host(tmp_path):
    DECK.save(tmp_path / "deck")
    with Host(tmp_path, "deck", "--sold", "1-8", "--seed", 1063) as host:
        yield host


def join(page, name):
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_role("group", name="Your card")).to_be_visible()
    return page


def type_calls(caller, labels):
    for label in dict.fromkeys(labels):
        caller.locator("#typed").fill(str(label))
        caller.keyboard.press("Enter")
        expect(caller.locator("#typed")).to_have_value("")


def press(page, name):
    page.get_by_role("button", name=name).click()


def assert_accessible(*pages):
    for page in pages:
        for viewport in (PROJECTOR, PHONE):
            page.set_viewport_size(viewport)
            results = axe.Axe().run(page)
            assert results.violations_count == 0, results.generate_report()
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_caller_and_two_players_through_a_whole_round(host, visit):
    caller, board = visit(host.caller_url, PROJECTOR), visit(host.url + "board", PROJECTOR)
    ann, bo = (visit(host.url.replace("127.0.0.1", LAN_NAME)) for _ in range(2))
    assert not ann.evaluate("isSecureContext")
    expect(ann.get_by_label("Your name")).to_be_visible()
    assert_accessible(ann)
    join(ann, "Ann"), join(bo, "<b>Bo</b>")
    expect(caller.locator("#players li")).to_have_count(2)

    caller.keyboard.press("Space")
    for page in (caller, board, ann, bo):
        expect(page.locator("#current")).to_have_text("I 22")
        expect(page.locator("#spoken")).to_have_text("I 22")
    press(caller, "Undo last call")
    expect(board.locator("#current")).to_have_text("Ready")

    ann.locator(".cell").first.focus()
    for cell in range(5):
        ann.keyboard.press("Space")
        expect(ann.locator(".cell").nth(cell)).to_have_attribute("aria-pressed", "true")
        ann.keyboard.press("ArrowRight")
    press(ann, "BINGO!")
    expect(ann.locator("#notice")).to_contain_text(f"not called: B {DECK[10].rows[0][0]},")

    bo.get_by_label("Mark my card for me").click()
    type_calls(caller, DECK[10].rows[0] + DECK[9].rows[0] + DECK[3].rows[0])
    expect(bo.locator(".cell").nth(4)).to_have_attribute("aria-pressed", "true")
    press(ann, "BINGO!")
    expect(ann.locator("#wins")).to_contain_text("You won!")
    press(bo, "BINGO!")
    caller.get_by_label("Card number").fill("3")
    caller.keyboard.press("Enter")
    expect(caller.locator("#verdict")).to_contain_text("Card 3 completed line")
    assert_accessible(caller)
    press(caller, "Announce this win")
    for text in ("Ann", "<b>Bo</b>", "Card 3 tied for line"):
        expect(board.locator("#wins")).to_contain_text(text)
    assert_accessible(board, ann)

    ann.set_viewport_size({"width": 360, "height": 560})
    banner, button = (ann.locator(name).bounding_box() for name in ("#wins", "#claim"))
    assert banner["y"] + banner["height"] < ann.locator("#card").bounding_box()["y"] < button["y"]
    press(caller, "Withdraw this win")
    expect(board.locator("#wins")).not_to_contain_text("Card 3")
    press(caller, "Announce this win")

    press(caller, "New round")
    expect(caller.locator("#history")).to_contain_text("Card 3 tied for line")
    expect(ann.locator(".cell.marked")).to_have_count(1)
    expect(board.locator("#wins")).to_be_empty()


def test_a_reload_a_silent_host_and_a_restart_bring_back_the_card_and_marks(host, visit):
    caller, ann = visit(host.caller_url, PROJECTOR), join(visit(host.url), "Ann")
    press(caller, "Next call")
    ann.locator(".cell").nth(7).click()

    def expect_as_before():
        expect(ann.locator("#card")).to_be_visible()
        expect(ann.locator("#who")).to_contain_text("card 10")
        expect(ann.locator(".cell").nth(7)).to_have_attribute("aria-pressed", "true")
        expect(ann.locator("#current")).to_have_text("I 22")

    def expect_lost():
        expect(ann.get_by_text("Connection lost")).to_be_visible()
        expect(ann.locator("#card")).to_be_hidden()

    expect_as_before()
    ann.reload()
    expect_as_before()
    host.process.send_signal(signal.SIGSTOP)
    expect_lost()
    host.process.send_signal(signal.SIGCONT)
    expect_as_before()
    host.kill()
    expect_lost()
    host.start()
    expect_as_before()
    press(caller, "Next call")
    expect(ann.locator("#current")).to_have_text("G 55")


def test_the_callers_controls(host, visit):
    caller, board = visit(host.caller_url, PROJECTOR), visit(host.url + "board")
    ann = join(visit(host.url), "Ann")
    caller.evaluate("() => { speechSynthesis.speak = (words) => { window.spoken = words.text } }")
    caller.get_by_label("Speak calls").check()
    caller.get_by_role("button", name="Next call").dblclick(delay=100)
    expect(caller.locator("#progress")).to_have_text("Round 1, call 1")
    assert caller.evaluate("window.spoken") == "I 22"

    caller.locator("#pattern-picker").select_option("any-t")
    expect(board.locator("#pattern-name")).to_have_text("Line")
    press(caller, "Switch to this pattern")
    expect(caller.locator("#pattern-picker option:checked")).to_contain_text("Any-t: about ")
    for bottom_corner in ("needed", "", "needed"):
        expect(board.locator("#pattern span").nth(24)).to_have_js_property(
            "className", bottom_corner
        )

    caller.locator("#pace").fill("1")
    press(caller, "Start auto-call")
    expect(board.locator("#recent li")).to_have_count(5)
    press(caller, "Pause auto-call")
    expect(caller.get_by_role("button", name="Start auto-call")).to_be_visible()

    caller.on("dialog", lambda dialog: dialog.accept("Anne"))
    press(caller, "Rename Ann")
    expect(ann.locator("#who")).to_contain_text("Anne")
    press(caller, "Remove Anne")
    expect(ann.get_by_text("The caller took you out")).to_be_visible()


def test_the_keyboard_goes_back_to_the_way_of_calling_in_use(host, visit):
    caller = visit(host.caller_url, PROJECTOR)
    type_calls(caller, [68])
    press(caller, "Undo last call")
    expect(caller.locator("#current")).to_have_text("Ready")
    caller.keyboard.type("69\n")
    expect(caller.locator("#current")).to_have_text("O 69")
    press(caller, "Next call")
    expect(caller.locator("#current")).to_have_text("I 22")
    caller.get_by_text("Speak calls").click()
    expect(caller.locator("#next")).to_be_focused()


def test_a_new_round_asks_first_while_the_pattern_is_unwon(host, visit):
    caller = visit(host.caller_url, PROJECTOR)
    ann = join(visit(host.url), "Ann")
    type_calls(caller, DECK[10].rows[0])
    press(ann, "BINGO!")
    caller.locator("#pattern-picker").select_option("blackout")
    press(caller, "Switch to this pattern")
    expect(caller.locator("#wins")).to_contain_text("Won so far")
    questions = []
    caller.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    press(caller, "New round")
    assert questions == ["Nobody has won this pattern. Start a new round anyway?"]


def test_the_callers_page_is_useless_without_its_key(host, visit):
    page = visit(host.url + "caller")
    expect(page.get_by_role("alert")).to_contain_text("not the caller's address")
    expect(page.locator("main")).to_be_hidden()


def test_words_stay_text_and_fit(tmp_path, visit):
    words = ["<img src=x onerror=alert(1)>", "Quantenverschlüsselung", "שלום עולם", *"abcde"]
    Deck.deal(3, words=words, size=3, title="<i>Words</i>").save(tmp_path / "deck")
    with Host(tmp_path, "deck") as host:
        caller, board = visit(host.caller_url), visit(host.url + "board")
        ann = join(visit(host.url), "")
        type_calls(caller, words[:2])
        expect(ann.get_by_role("button", name=words[0])).to_be_visible()
        expect(board.locator("#recent")).to_have_text(words[0])
        expect(board.get_by_role("heading", level=1)).to_have_text("<i>Words</i>")
        assert_accessible(caller, board, ann)
