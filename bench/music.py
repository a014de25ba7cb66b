"""Dealing 60 cards from 500 four-minute MP3s, beside dealing from a list of their titles."""

import os
import sys
import tempfile
from pathlib import Path

from measure import BINGO, seconds

SONGS = 500
MOST_SECONDS = 2
_FRAMES = b"\xff\xfb\x94\x00".ljust(384, b"\0") * 10_000  # 128 kbit/s, with no index of its length
_COVER = b"\0image/jpeg\0\3\0" + bytes(200_000)


def sized(data: bytes) -> bytes:
    return bytes(len(data) >> shift & 0x7F for shift in (21, 14, 7, 0))


def mp3(title: str) -> bytes:
    tags = {b"TIT2": b"\3" + title.encode(), b"TPE1": b"\3The Band", b"APIC": _COVER}
    id3 = b"".join(name + sized(data) + b"\0\0" + data for name, data in tags.items())
    return b"ID3\4\0\0" + sized(id3) + id3 + _FRAMES


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, titles = Path(name), [f"Song {number}" for number in range(SONGS)]
        (folder / "titles.txt").write_text("\n".join(titles))
        size = sum((folder / f"{title}.mp3").write_bytes(mp3(title)) for title in titles)
        os.sync()

        def deal(*source: str) -> float:
            command = [*BINGO, "deal", 60, "-o", f"{source[0][2:]}.deck", "--force", *source]
            return sorted(seconds(*command, cwd=folder) for _ in range(5))[2]

        music, words = deal("--music", "."), deal("--words", "titles.txt")
        print(
            f"{SONGS} songs ({size / 1e9:.1f} GB): {music:.2f} s, {music / words:.1f} times a list"
            f" of their titles; the deck is {(folder / 'music.deck').stat().st_size / 1e3:.0f} kB"
        )
    if music > MOST_SECONDS:
        sys.exit(f"dealing should take under {MOST_SECONDS} s")


if __name__ == "__main__":
    main()
