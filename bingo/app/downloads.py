"""The files that the set-up page hands to the user, and what they are called."""

import re
import unicodedata
from typing import NamedTuple

from bingo.app.records import PrintRun
from bingo.language import tr
from bingo.model.deck import DEFAULT_TITLE


class Download(NamedTuple):
    filename: str
    data: bytes


def named(title: str, ending: str, data: bytes) -> Download:
    # To `re`, a vowel sign or an accent that combines with a letter is no part of a word.
    marks = "".join(each for each in title if unicodedata.category(each).startswith("M"))
    stem = "-".join(re.findall(rf"\w[\w{marks}]*", title)) or DEFAULT_TITLE
    return Download(f"{stem}.{ending}", data)


def of_print(title: str, run: PrintRun, data: bytes) -> Download:
    first_runs = "_".join(run.numbers.split(",")[:10])
    game = tr("Game {number}", number=run.only_game) if run.only_game else ""
    name = f"{title or DEFAULT_TITLE} {first_runs} {game}"
    return named(name, "zip" if run.medium == "files" else "pdf", data)
