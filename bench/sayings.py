"""Word bingo with a million sayings for each speaker, beside the same game with twenty."""

import shutil
import tempfile
from pathlib import Path

from measure import BINGO, ROOT, seconds_and_megabytes


def main() -> None:
    for count in (20, 1_000_000):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(shutil.copytree(ROOT / "bingo/words/sample", name, dirs_exist_ok=True))
            for speaker in ("Beatrice", "Bojack"):
                with (folder / f"{speaker}Sayings.dat").open("w") as file:
                    file.write(f"{count}\n")
                    file.writelines(
                        f"This is remark {n}, and I don't give a damn who hears it.\n"
                        for n in range(count)
                    )
            elapsed, memory = min(
                seconds_and_megabytes(*BINGO, "words", cwd=folder) for _ in range(3)
            )
        print(f"{count:>9,} sayings each: {elapsed:.2f} s, {memory:.1f} MB")


if __name__ == "__main__":
    main()
