"""`bingo listen` with 1,000 cards: as the transcript grows, and as the list of entries does."""

import itertools
import random
import tempfile
from pathlib import Path

from measure import BINGO, seconds, seconds_and_megabytes


def write_transcript(path: Path, vocabulary: list[str], megabytes: int) -> None:
    rng = random.Random(1)
    with path.open("w") as file:
        while file.tell() < megabytes * 10**6:
            file.write(f"Speaker {rng.randrange(3)}: {' '.join(rng.choices(vocabulary, k=14))}.\n")


def main() -> None:
    syllables = ["".join(pair) for pair in itertools.product("bdklmnst", "aeiou")]
    vocabulary = ["".join(parts) for parts in itertools.product(syllables, repeat=2)]
    rng = random.Random(2)
    phrases = list(dict.fromkeys(" ".join(rng.choices(vocabulary, k=2)) for _ in range(11_000)))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for megabytes in (1, 100):
            write_transcript(folder / f"{megabytes}.txt", vocabulary, megabytes)
        jobs = [(50, 1, []), (50, 100, []), (10_000, 100, []), (50, 100, ["--forms"])]
        for entries, megabytes, options in jobs:
            (folder / "list").write_text("\n".join(phrases[:entries]))
            seconds(*BINGO, "deal", 1000, "-o", "deck", "--force", "--words", "list", cwd=folder)
            elapsed, memory = seconds_and_megabytes(
                *BINGO, "listen", "deck", f"{megabytes}.txt", *options, cwd=folder
            )
            job = " ".join([f"{megabytes:>3} MB, {entries:>6,} entries", *options])
            print(f"{job}: {elapsed:5.1f} s, {memory:.0f} MB")


if __name__ == "__main__":
    main()
