"""What the forms of a word have in common, through Snowball's stemmers."""

from collections.abc import Callable

from bingo.errors import UsageError
from bingo.extras import needing
from bingo.text import listed, quoted

Stem = Callable[[str], str]

DEFAULT_LANGUAGE = "english"
_WORDS_REMEMBERED = 2**17
_LONGEST_WORD = 50


class _Stems(dict[str, str]):
    """Stemming is slow and speech repeats itself. Unlike lru_cache, this keeps no long word."""

    def __init__(self, stem: Stem) -> None:
        self._stem = stem

    def __missing__(self, word: str) -> str:
        if len(word) > _LONGEST_WORD:
            return word
        if len(self) >= _WORDS_REMEMBERED:
            self.clear()
        return self.setdefault(word, self._stem(word) or word)


def stemmer(language: str) -> Stem:
    """Takes a folded token."""
    with needing("forms"):
        import snowballstemmer
    languages = sorted(snowballstemmer.algorithms())
    if language not in languages:
        raise UsageError(
            f"there are no word forms for {quoted(language)}, only {listed(languages, 100)}"
        )
    return _Stems(snowballstemmer.stemmer(language).stemWord).__getitem__
