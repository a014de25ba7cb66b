"""Dealing and printing 30 cards from sixty 12-megapixel photos, beside decoding them whole."""

import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

from measure import BINGO, seconds_and_megabytes

PHOTOS = 60
MOST_SECONDS = 20
MOST_MEGABYTES = 300


def make_photos(folder: Path) -> None:
    """Grain makes them as large as a camera's files, and as slow to decode."""
    folder.mkdir()
    size = (4000, 3000)
    bands = [Image.effect_noise((size[0] // n, size[1] // n), 18).resize(size) for n in (2, 4, 40)]
    photo = Image.merge("RGB", bands)
    for number in range(PHOTOS):
        photo.paste((4 * number, 90, 200), (500, 500, 1500, 1500))
        photo.save(folder / f"photo {number}.jpg", quality=92)


def make_largest(folder: Path) -> None:
    """One picture at the limit on pixels, and enough small ones for a card."""
    folder.mkdir()
    for number, side in enumerate([8000, *[100] * 8]):
        picture = Image.new("RGBA", (side, side), (20 * number, 90, 200, 128))
        picture.save(folder / f"{number}.png", compress_level=1)


def decode_whole(folder: Path) -> float:
    start = time.perf_counter()
    for path in folder.iterdir():
        with Image.open(path) as photo:
            photo.load()
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def run(command: str) -> tuple[float, float]:
            return seconds_and_megabytes(*BINGO, *command.split(), cwd=folder)

        make_photos(folder / "photos")
        steps = [run("deal 30 -o a.deck --pictures photos"), run("print a.deck -o a.pdf")]
        seconds, megabytes = sum(step[0] for step in steps), max(step[1] for step in steps)
        source = sum(path.stat().st_size for path in (folder / "photos").iterdir())
        print(
            f"{PHOTOS} photos ({source / 1e6:.0f} MB): {seconds:.1f} s and {megabytes:.0f} MB,"
            f" {seconds / decode_whole(folder / 'photos'):.2f} times decoding them whole;"
            f" the PDF is {(folder / 'a.pdf').stat().st_size / 1e6:.1f} MB"
        )
        make_largest(folder / "largest")
        largest = run("deal 1 -o b.deck --pictures largest --size 3")
        print(f"a 64-megapixel PNG: {largest[0]:.1f} s and {largest[1]:.0f} MB")
    if seconds > MOST_SECONDS or megabytes > MOST_MEGABYTES:
        sys.exit(f"the photos should take under {MOST_SECONDS} s and {MOST_MEGABYTES} MB")


if __name__ == "__main__":
    main()
