"""Where a long word may be broken. Needs the `host` or the `print` extra."""

import functools
import locale
import re

import pyphen

SOFT_HYPHEN = "\u00ad"
_LONGEST_PIECE = 6
_LONG_WORD = re.compile(f"[A-Za-z\u00c0-\u024f\u0370-\u052f]{{{_LONGEST_PIECE + 1},}}")


@functools.lru_cache(maxsize=16384)
def hyphenated(text: str) -> str:
    """`text` with soft hyphens, by the dictionary of this computer's language."""
    return _LONG_WORD.sub(lambda word: SOFT_HYPHEN.join(_pieces(word[0])), text)


def _pieces(word: str) -> list[str]:
    syllables = _dictionary().inserted(word, SOFT_HYPHEN).split(SOFT_HYPHEN)
    return [piece for syllable in syllables for piece in _halved(syllable)]


def _halved(piece: str) -> list[str]:
    """A word that the dictionary cannot break must still fit."""
    middle = len(piece) // 2
    if len(piece) <= _LONGEST_PIECE + 1:
        return [piece]
    return _halved(piece[:middle]) + _halved(piece[middle:])


@functools.cache
def _dictionary() -> pyphen.Pyphen:
    language = pyphen.language_fallback(locale.getlocale()[0] or "") or "en_US"
    return pyphen.Pyphen(lang=language, left=2, right=3)
