"""A whole scripted LINUX game, beside `python -m` on an empty module."""

import statistics
import sys
import tempfile
from pathlib import Path

from measure import BINGO, ROOT, seconds

RUNS = 300


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "empty.py").touch()
        pairs = [
            (
                seconds(sys.executable, "-m", "empty", cwd=folder),
                seconds(*BINGO, 1063, ROOT / "testfiles/goodInput", cwd=folder, stdin=b"x\n" * 47),
            )
            for _ in range(RUNS)
        ]
    empty, game = map(statistics.median, zip(*pairs, strict=True))
    print(
        f"empty module {empty * 1000:.1f} ms, game {game * 1000:.1f} ms: {game / empty:.2f} times"
    )


if __name__ == "__main__":
    main()
