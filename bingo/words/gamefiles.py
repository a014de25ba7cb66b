"""The five files of word bingo. Sayings and prizes are read as they pass, never kept whole."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from bingo.card import Card
from bingo.errors import FormatError, UnreadableError
from bingo.textfile import MIB, Line, read_lines, unquoted
from bingo.words.cardfile import Rules, read_word_card

SAMPLE_FOLDER = Path(__file__).with_name("sample")
MAX_BYTES = 1024 * MIB
MAX_WORD = 15
MAX_SAYING = 256
MAX_PRIZE = 100

_COUNT = re.compile(r"\+?[0-9]{1,18}")
_CELL_EDGES = '",;\t '


class GameFiles(NamedTuple):
    first_card: Path
    second_card: Path
    beatrice: Path
    bojack: Path
    prizes: Path


NAMES = (
    "bingoCard1.dat",
    "bingoCard2.dat",
    "BeatriceSayings.dat",
    "BojackSayings.dat",
    "WinnersPrize.dat",
)


def default_folder() -> Path:
    here = Path()
    return here if any(_spellings(here).values()) else SAMPLE_FOLDER


def find_files(folder: Path) -> GameFiles:
    paths = []
    for name, found in _spellings(folder).items():
        if len(found) > 1 and name not in found:
            raise UnreadableError(str(folder / name), f"it could be {' or '.join(found)}")
        path = folder / (found[0] if len(found) == 1 else name)
        if not os.path.isfile(path):
            raise UnreadableError(str(path), "not a regular file" if found else "no such file")
        paths.append(path)
    return GameFiles(*paths)


def _spellings(folder: Path) -> dict[str, list[str]]:
    try:
        present = sorted(os.listdir(folder))
    except OSError as error:
        raise UnreadableError(str(folder), str(error.strerror)) from error
    return {name: [found for found in present if found.lower() == name.lower()] for name in NAMES}


def read_card(path: Path) -> Card:
    card = read_word_card(path, Rules(sizes=(5,), max_length=MAX_WORD, allows_phrases=False))
    return Card([cell and str(cell).lower() for cell in row] for row in card.rows)


def pick_sayings(path: Path, draws: Sequence[int]) -> list[str]:
    """Check the whole file, and return saying number `draw % count` for each draw."""
    lines = _checked_lines(path, "saying", MAX_SAYING)
    count_line, text = next(lines, (1, ""))
    stated = _COUNT.fullmatch(text)
    if stated is None:
        raise FormatError("the first line must be the count of sayings", str(path), count_line)
    count = int(stated[0])
    if count == 0:
        raise FormatError("the count of sayings is zero", str(path), count_line)
    picked, actual = _pick(lines, draws, count)
    if actual != count:
        cause = f"the count is {count}, but the number of sayings is {actual}"
        raise FormatError(cause, str(path), count_line)
    return picked


def pick_prizes(path: Path, draws: Sequence[int]) -> list[str]:
    """Check the whole file, and return prize number `draw % count` for each draw."""
    count = sum(1 for _ in _checked_lines(path, "prize", MAX_PRIZE))
    if count == 0:
        raise FormatError("there are no prizes", str(path), 1)
    picked, actual = _pick(_checked_lines(path, "prize", MAX_PRIZE), draws, count)
    if actual != count:
        raise UnreadableError(str(path), "it changed while it was being read")
    return picked


def _pick(lines: Iterator[Line], draws: Sequence[int], count: int) -> tuple[list[str], int]:
    """The drawn lines, and how many lines there really were."""
    wanted = {draw % count: "" for draw in draws}
    index = -1
    for index, (_, text) in enumerate(lines):
        if index in wanted:
            wanted[index] = text
    return [wanted[draw % count].replace("\t", " ") for draw in draws], index + 1


def _checked_lines(path: Path, kind: str, limit: int) -> Iterator[Line]:
    is_from_sheet = False
    for number, text in read_lines(path, MAX_BYTES):
        if text[0] == '"' or text[-1] in ",;":
            is_from_sheet = is_from_sheet or bool(_COUNT.fullmatch(text.strip(_CELL_EDGES)))
            text = _cell_content(text, is_from_sheet)
        if len(text) > limit and len(unicodedata.normalize("NFC", text)) > limit:
            raise FormatError(f"the {kind} is over {limit} characters", str(path), number)
        if text:
            yield number, text


def _cell_content(text: str, is_from_sheet: bool) -> str:
    """Without a spreadsheet's quotes and padding. Quotes it would not have needed are speech."""
    cell = text.rstrip(",;\t ")
    content = unquoted(cell)
    if is_from_sheet or len(text) - len(cell) > 1 or not cell:
        return content
    return content if content != cell and any(mark in content for mark in ',;"') else text
