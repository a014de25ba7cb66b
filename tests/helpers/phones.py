"""What the tests of the guest's page share."""

from helpers.browsing import LAN_NAME, Caller, expect, join
from helpers.support import ROOT

SCREENS = [(320, 480), (568, 280), (390, 664), (844, 340), (768, 1024)]
FAULTS = (ROOT / "tests/browser/phone_faults.js").read_text()


class Session:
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
        assert not (faults := page.evaluate(FAULTS)), (width, height, faults)
