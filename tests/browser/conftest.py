import contextlib
import shutil

import pytest

from bingo import Deck


@pytest.fixture(scope="module")
def launch():
    from helpers.browsing import LAN_NAME, playwright

    # The shell opens a page in a third of the time, having no window to build around it.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        flags = [
            "--disable-quic",
            "--no-proxy-server",
            f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1",
        ]
        yield lambda *more, **options: driver.chromium.launch(
            executable_path=path, args=[*flags, *more], **options
        )


@pytest.fixture(scope="module")
def browser(launch):
    return launch()


@pytest.fixture
def visit(browser):
    """Opens an address on a device of its own. Script errors and CSP reports fail the test."""
    from helpers.browsing import PHONE

    faults, browsers = [], {browser}

    def visit(url, viewport=PHONE, before=lambda page: None, using=browser, **device):
        browsers.add(using)
        page = using.new_context(viewport=viewport, **device).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        before(page)
        page.goto(url)
        return page

    yield visit
    for context in [context for each in browsers for context in each.contexts]:
        context.close()
    assert faults == []


@pytest.fixture
def start(tmp_path, visit):
    """Hosts a session for phones."""
    from helpers.hosting import Host
    from helpers.phones import Session

    with contextlib.ExitStack() as hosts:

        def start(*arguments, **variant):
            deck = Deck.deal(24, seed=1, title="Spring Fair", **variant)
            deck.save(tmp_path / "deck")
            session = Session(hosts.enter_context(Host(tmp_path, "deck", *arguments)), deck, visit)
            session.rules(most_cards=6)
            return session

        yield start


@pytest.fixture
def session(start):
    return start(letters="BINGO")


@pytest.fixture
def open_session(tmp_path, visit):
    """Hosts a session, and opens the caller's page."""
    from helpers.browsing import expect
    from helpers.callers import DECK, INSTRUMENTS, LAPTOP
    from helpers.hosting import Host

    hosts = []

    def open_session(deck=DECK, arguments=("--sold", "1-8"), heading="Game 1"):
        deck.save(tmp_path / "deck")
        hosts.append(Host(tmp_path, "deck", *arguments, "--seed", 1063))
        page = visit(hosts[0].caller_url, LAPTOP, lambda page: page.add_init_script(INSTRUMENTS))
        expect(page.locator("#game-name")).to_have_text(heading)
        page.host = hosts[0]
        return page

    yield open_session
    for host in hosts:
        host.__exit__()


@pytest.fixture
def page(open_session):
    return open_session()


@pytest.fixture
def me(tmp_path, visit):
    """Runs the app, and opens its page."""
    from helpers.apps import App
    from helpers.organisers import SCREENS, Organiser

    with App(tmp_path) as app:
        yield Organiser(app, visit(app.page_url, SCREENS[0]))
