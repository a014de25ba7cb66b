"""What the tests of the pages share."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from hosting import converse

playwright = pytest.importorskip("playwright.sync_api")
axe = pytest.importorskip("axe_playwright_python.sync_playwright")
expect = playwright.expect
expect.set_options(timeout=30_000)

PHONE, PROJECTOR = {"width": 360, "height": 640}, {"width": 1920, "height": 1080}
# Browsers trust loopback. Under this name they withhold the same features as from a real phone.
LAN_NAME = f"{socket.gethostname().partition('.')[0]}.local"


def press(page, name):
    page.get_by_role("button", name=name).click()


def join(page, name):
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("#cards .card").first).to_be_visible()
    return page


def assert_accessible(*pages, viewports=(PROJECTOR, PHONE)):
    for page in pages:
        before = page.viewport_size
        for viewport in viewports:
            page.set_viewport_size(viewport)
            results = axe.Axe().run(page)
            assert results.violations_count == 0, results.generate_report()
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.set_viewport_size(before)


class Caller:
    """The caller without a page. It has a thread, as Playwright holds this one's event loop."""

    def __init__(self, host):
        self.host = host

    def do(self, kind, **fields):
        return self.do_all([(kind, fields)])

    def call(self, labels):
        labels = [label for label in dict.fromkeys(labels) if label is not None]
        self.do_all([("call", {"label": str(label)}) for label in labels])

    def do_all(self, requests):
        async def conversation(clients):
            socket = await clients.session.ws_connect(f"{self.host.url}page/socket")
            state = {}
            for n, (kind, fields) in enumerate(
                [("hello", {"role": "caller", "key": self.host.key}), *requests], 1
            ):
                known = (
                    {"game": state["game"]["number"], "seen": state["desk"]["seen"], "sure": True}
                    if state
                    else {}
                )
                await socket.send_json({"type": kind, "id": n, **known, **fields})
                state["replies"] = []
                while not state["replies"]:
                    state.update(await socket.receive_json())
                assert state["replies"][0]["ok"], state["replies"]
            return state

        with ThreadPoolExecutor() as thread:
            return thread.submit(converse, self.host, conversation).result()
