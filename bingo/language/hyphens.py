"""Where a long word may be broken. Needs the `host` or the `print` extra."""

import functools
import itertools
import re

import pyphen

from bingo.language.locales import locale_name
from bingo.text import SOFT_HYPHEN

_LONGEST_PIECE = 6
_SHORTEST_START, _SHORTEST_END = 2, 3
_LONG_WORD = re.compile(f"[A-Za-z\u00c0-\u024f\u0370-\u052f]{{{_LONGEST_PIECE + 1},}}")
# The languages written in each, the commonest first.
_OTHER_SCRIPTS = {
    "[\u0370-\u03ff]": ("el",),
    "[\u0400-\u052f]": ("ru", "uk", "be", "bg", "sr", "mn"),
}


@functools.lru_cache(maxsize=16384)
def hyphenated(text: str, language: str = "") -> str:
    """`text` with soft hyphens, by the rules of its script, that language or the computer's."""
    language = pyphen.language_fallback(language or locale_name()) or "en_US"
    return _LONG_WORD.sub(lambda word: SOFT_HYPHEN.join(_pieces(word[0], language)), text)


def _pieces(word: str, language: str) -> list[str]:
    for script, languages in _OTHER_SCRIPTS.items():
        if re.match(script, word) and not language.startswith(languages):
            language = languages[0]
    edges = itertools.pairwise([0, *_breaks(word, language), len(word)])
    return [piece for start, end in edges for piece in _halved(word[start:end])]


def _breaks(word: str, language: str) -> list[int]:
    """Liang's rule: of the digits that the word's patterns put between two letters, the highest
    allows a break if it is odd.

    pyphen would first parse every pattern, which triples the time of a German print. It also
    respells some words at a break, and a soft hyphen must leave a word as it was.
    """
    patterns = _patterns(language)
    dotted = "." + "".join(letter.lower()[0] for letter in word) + "."
    levels = [0] * (len(dotted) + 1)
    for start, end in itertools.combinations(range(len(levels)), 2):
        place = start
        for mark in patterns.get(dotted[start:end], ""):
            if mark in "0123456789":
                levels[place] = max(levels[place], int(mark))
            else:
                place += 1
    allowed = range(_SHORTEST_START, len(word) - _SHORTEST_END + 1)
    return [place for place in allowed if levels[place + 1] % 2]


def _halved(piece: str) -> list[str]:
    """A word that the dictionary cannot break must still fit."""
    middle = len(piece) // 2
    if len(piece) <= _LONGEST_PIECE + 1:
        return [piece]
    return _halved(piece[:middle]) + _halved(piece[middle:])


@functools.cache
def _patterns(language: str) -> dict[str, str]:
    """By their letters, as "hy3ph" is by "hyph". The file's other lines match no word."""
    first, _, rest = pyphen.LANGUAGES[language].read_bytes().partition(b"\n")
    encoding = first.decode().strip().lower().removeprefix("microsoft-")
    letters, patterns = (
        map(str.strip, data.decode(encoding).split("\n"))
        for data in (rest.translate(None, b"0123456789"), rest)
    )
    return dict(zip(letters, patterns, strict=True))
