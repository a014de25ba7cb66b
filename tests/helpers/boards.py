"""What the tests of the board share."""

from helpers.support import ROOT

SIZES = [(1920, 1080), (1024, 768), (1080, 1920), (768, 1024), (1280, 720)]
SCREENS = [{"width": width, "height": height} for width, height in SIZES]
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


def hold_turns(board):
    """The board's pages then turn only at `turn()`, which waits until they are drawn."""
    board.add_init_script(
        """{
            const every = setInterval;
            window.setInterval = (action, delay) => {
                if (delay !== 5000) return every(action, delay);
                window.turn = () => (action(), new Promise(requestAnimationFrame));
            };
        }"""
    )


def lines_of_every_page(board, selector, total):
    """Turns until `total` different lines have been shown. Each page must count the rest."""
    seen = {}
    for _ in range(total):
        *lines, rest = board.locator(f"{selector} > li").all_text_contents()
        assert rest == f"and {total - len(lines)} more"
        seen |= dict.fromkeys(lines)
        if len(seen) == total:
            break
        board.evaluate("turn()")
    assert len(seen) == total
    return list(seen)
