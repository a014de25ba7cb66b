"""Dealing, and dealing then printing beside bingomatic 1.2.0.

Usage: python bench/decks.py [BINGOMATIC]   (the path of its command; it needs Python 3.12)
"""

import compileall
import json
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import BINGO, ENVIRONMENT, ROOT, seconds

WORDS = ROOT / "testfiles/words/buzzwords.txt"


def median(job: Callable[[], float]) -> float:
    return statistics.median(job() for _ in range(5))


def deal(folder: Path, count: int, *options: object) -> float:
    return seconds(*BINGO, "deal", count, "-o", folder / "deck", "--force", *options)


def deal_and_print(folder: Path, count: int) -> float:
    dealing = deal(folder, count, "--words", WORDS)
    return dealing + seconds(*BINGO, "print", "deck", "-o", "a.pdf", "--per-page", 2, cwd=folder)


def bingomatic(command: str, folder: Path, count: int) -> float:
    from PIL import Image

    Image.new("RGB", (64, 64), "grey").save(folder / "logo.png")
    settings = {
        "event_name": "Bingo",
        "logo_location": str(folder / "logo.png"),
        "output_directory": str(folder),
        "card_count": count,
        "bingo_squares": WORDS.read_text().splitlines(),
    }
    (folder / ".bingomatic").mkdir(exist_ok=True)
    (folder / ".bingomatic/config.yaml").write_text(json.dumps(settings))
    return seconds(command, "generate", env={**ENVIRONMENT, "HOME": str(folder)})


def compare(command: str, folder: Path) -> None:
    """The two run in turn, so that a busy spell of the machine slows both."""
    pairs = [(bingomatic(command, folder, 1000), deal_and_print(folder, 1000)) for _ in range(15)]
    peer = statistics.median(theirs for theirs, _ in pairs)
    ratios = [theirs / ours for theirs, ours in pairs]
    print(
        f"bingomatic, 1,000 cards: {peer:.2f} s; ours is {statistics.median(ratios):.1f} times"
        f" as fast ({min(ratios):.1f} to {max(ratios):.1f})"
    )


def main() -> None:
    # As pip does on installing, and has done for the peer.
    compileall.compile_dir(ROOT / "bingo", quiet=1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print(f"deal 100,000 number cards: {median(lambda: deal(folder, 100_000)):.2f} s")
        words = median(lambda: deal(folder, 100_000, "--words", WORDS))
        print(f"deal 100,000 word cards: {words:.2f} s")
        small = median(lambda: deal_and_print(folder, 1000))
        large = median(lambda: deal_and_print(folder, 10_000))
        print(f"deal and print 1,000 word cards: {small:.2f} s")
        print(f"deal and print 10,000: {large:.2f} s, {large / small:.1f} times that")
        if len(sys.argv) > 1:
            compare(sys.argv[1], folder)


if __name__ == "__main__":
    main()
