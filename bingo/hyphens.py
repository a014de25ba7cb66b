"""Where a long word may be broken. Needs the `host` or the `print` extra."""

import functools
import re

import pyphen

from bingo.locales import locale_name

SOFT_HYPHEN = "\u00ad"
_LONGEST_PIECE = 6
_LONG_WORD = re.compile(f"[A-Za-z\u00c0-\u024f\u0370-\u052f]{{{_LONGEST_PIECE + 1},}}")
# The languages written in each, the commonest first.
_OTHER_SCRIPTS = {
    "[\u0370-\u03ff]": ("el",),
    "[\u0400-\u052f]": ("ru", "uk", "be", "bg", "sr", "mn"),
}


@functools.lru_cache(maxsize=16384)
def hyphenated(text: str) -> str:
    """`text` with soft hyphens, by the dictionary of this computer's language or its script."""
    return _LONG_WORD.sub(lambda word: SOFT_HYPHEN.join(_pieces(word[0])), text)


def _pieces(word: str) -> list[str]:
    language = _local_language()
    for script, languages in _OTHER_SCRIPTS.items():
        if re.match(script, word) and not language.startswith(languages):
            language = languages[0]
    syllables = _dictionary(language).inserted(word, SOFT_HYPHEN).split(SOFT_HYPHEN)
    return [piece for syllable in syllables for piece in _halved(syllable)]


def _halved(piece: str) -> list[str]:
    """A word that the dictionary cannot break must still fit."""
    middle = len(piece) // 2
    if len(piece) <= _LONGEST_PIECE + 1:
        return [piece]
    return _halved(piece[:middle]) + _halved(piece[middle:])


def _local_language() -> str:
    return pyphen.language_fallback(locale_name()) or "en_US"


@functools.cache
def _dictionary(language: str) -> pyphen.Pyphen:
    return pyphen.Pyphen(lang=language, left=2, right=3)
