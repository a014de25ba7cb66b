"""What the tests of the board share."""

from support import ROOT

SCREENS = [{"width": w, "height": h} for w, h in [(1920, 1080), (1024, 768), (1280, 720)]]
LEAST_SHARE = 0.022
FAULTS = (ROOT / "tests/browser/legibility.js").read_text()


def assert_legible(board):
    for screen in SCREENS:
        board.set_viewport_size(screen)
        board.evaluate(
            """async () => {
                for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
                document.getAnimations().forEach((animation) => animation.finish());
            }"""
        )
        assert board.evaluate(FAULTS, LEAST_SHARE) == [], screen
