"""What counts as a word. Matching and sanitising both split text here.

A token is a word, a possessive 's, one character of a script written without spaces, or one
punctuation mark. Spaces, quotes and the hyphen of a compound only separate tokens.
"""

import functools
import itertools
import re
import unicodedata
from collections.abc import Iterable

from bingo.text import APOSTROPHES, HYPHENS, INVISIBLE, fold

_UNSPACED_SCRIPTS = (
    range(0x0E00, 0x10A0),  # Thai, Lao, Tibetan, Myanmar
    range(0x1780, 0x1800),  # Khmer
    range(0x2E80, 0x3130),  # radicals, kana, bopomofo
    range(0x31F0, 0xA4D0),  # ideographs, Yi
    range(0xF900, 0xFB00),  # compatibility ideographs
    range(0xFF66, 0xFFA0),  # half-width kana
)
_QUOTES = APOSTROPHES + '"`*_\u201a\u201c\u201d\u201e\u00ab\u00bb\u2039\u203a'


def _character_class(codes: Iterable[int]) -> str:
    spans = itertools.groupby(enumerate(sorted(codes)), lambda pair: pair[1] - pair[0])
    runs = ([code for _, code in run] for _, run in spans)
    return "[" + "".join(f"\\u{run[0]:04x}-\\u{run[-1]:04x}" for run in runs) + "]"


@functools.cache
def _token_pattern(is_ascii: bool) -> re.Pattern[str]:
    """The full pattern takes a while to build, so ASCII text has a small one of its own."""
    last_code = 0x7F if is_ascii else 0xFFFF
    # \w will not do: it leaves out combining marks, which are most vowels of Indian scripts.
    kinds = {code: unicodedata.category(chr(code))[0] for code in range(last_code + 1)}
    letters = {code for code, kind in kinds.items() if kind in "LNM"}
    letters.difference_update(*_UNSPACED_SCRIPTS, map(ord, APOSTROPHES))
    letter = _character_class(letters | set(map(ord, INVISIBLE)))
    mark = _character_class({0x0300, *(code for code, kind in kinds.items() if kind == "M")})
    possessive = f"[{APOSTROPHES}][sS](?!{letter})"
    return re.compile(
        rf"""(
            {letter} (?: \+\+ | [+\#] ) (?!{letter})               # C++, C#
          | (?<!\S) \. (?i: net | com | org | io ) (?!{letter})    # .NET
          | {letter}+
            (?: (?: (?!{possessive}) [{APOSTROPHES}]               # don't
                  | (?<!{letter}{letter}) &                        # R&D
                  | & (?={letter}(?!{letter}))                     # AT&T
                  | (?<=[0-9]) [.,] (?=[0-9]) ) {letter}+ )*       # 2.5
          | (?<={letter}) {possessive}
          | [^\s{_QUOTES}] {mark}*
        ) (?: [{HYPHENS}] (?![{HYPHENS}]) )?""",
        re.VERBOSE,
    )


def folded(text: str) -> str:
    """Turkish "İ" folds to "i" and a dot, so the dot is dropped here. `fold` has to keep it:
    a saved deck may hold both spellings as different entries.
    """
    return fold(text).replace("i\u0307", "i")


def split(text: str) -> list[str]:
    """The tokens of `text`, folded for comparison."""
    plain = folded(text)
    return _token_pattern(plain.isascii()).findall(plain)


def spans(text: str) -> list[tuple[int, int]]:
    """Where each token starts and ends in `text` as it is written."""
    return [match.span(1) for match in _token_pattern(text.isascii()).finditer(text)]
