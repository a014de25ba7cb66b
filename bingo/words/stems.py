"""What the forms of a word have in common, through Snowball's stemmers."""

import functools
from collections.abc import Callable

from bingo.errors import UsageError
from bingo.extras import needing
from bingo.text import listed, quoted

Stem = Callable[[str], str]

DEFAULT_LANGUAGE = "english"
_WORDS_REMEMBERED = 2**17
_LONGEST_WORD = 50


def stemmer(language: str) -> Stem:
    """Takes a folded token. Stemming is slow and speech repeats itself, so it remembers."""
    with needing("forms"):
        import snowballstemmer
    languages = sorted(snowballstemmer.algorithms())
    if language not in languages:
        raise UsageError(
            f"there are no word forms for {quoted(language)}, only {listed(languages, 100)}"
        )
    stem: Stem = functools.lru_cache(_WORDS_REMEMBERED)(snowballstemmer.stemmer(language).stemWord)
    return lambda word: (len(word) <= _LONGEST_WORD and stem(word)) or word
