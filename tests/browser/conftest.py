import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    from browsing import LAN_NAME, playwright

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
    from browsing import PHONE

    faults = []

    def visit(url, viewport=PHONE, before=lambda page: None, **device):
        page = browser.new_context(viewport=viewport, **device).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        before(page)
        page.goto(url)
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    assert faults == []
