"""The app's preview of 10,000 entries in each layout, beside that of one entry a line."""

import io
import json
import sys
import time
from functools import partial

import openpyxl

from bingo.app.lists import read_list
from bingo.formats.wordlists import Choice

ENTRIES = [f"größe {number} wort" for number in range(10_000)]
MOST_TIMES = 7


def lines(template: str, heading: str = "") -> bytes:
    return (heading + "\n".join(template.format(e, n) for n, e in enumerate(ENTRIES, 1))).encode()


def workbook() -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [["Word", "Clue"], *([entry, f"not {entry}"] for entry in ENTRIES)]:
        sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


LAYOUTS = {
    "lines.txt": lines("{0}"),
    "commas.txt": ", ".join(ENTRIES).encode(),
    "bullets.txt": lines("- {0}"),
    "numbers.txt": lines("{1}. {0}"),
    "table.csv": lines("{1},{0},noun", "#,Word,Type\n"),
    "clues.csv": lines("not {0},{0}", "Question,Answer\n"),
    "clues.txt": lines("not {0} = {0}"),
    "bullets.md": lines("- **{0}**", "# Words\n\n"),
    "table.md": lines("| {0} | noun |", "| Word | Type |\n|---|---|\n"),
    "objects.json": json.dumps([{"word": entry} for entry in ENTRIES]).encode(),
    "clues-anki.txt": lines("<b>not {0}</b>\t{0}", "#separator:tab\n#html:true\n"),
    "songs.m3u": lines("#EXTINF:1,{0}\n{1}.mp3", "#EXTM3U\n"),
    "clues.xlsx": workbook(),
}


def seconds(name: str, attempt: int) -> float:
    """Each attempt has a new name, so that nothing is remembered from the last."""
    start = time.process_time()
    read_list(LAYOUTS[name], f"{attempt}{name}", Choice(), is_clued=name.startswith("clues"))
    return time.process_time() - start


def main() -> None:
    best = {name: min(map(partial(seconds, name), range(3))) for name in LAYOUTS}
    for name, taken in best.items():
        print(f"{name}: {taken:.2f} s, {taken / best['lines.txt']:.1f} times one entry a line")
    if max(best.values()) > MOST_TIMES * best["lines.txt"]:
        sys.exit(f"no layout should take over {MOST_TIMES} times as long")


if __name__ == "__main__":
    main()
