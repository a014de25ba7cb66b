"""Where words may be broken, against pyphen's own reading of its dictionaries."""

# ruff: noqa: E402

import pytest

pyphen = pytest.importorskip("pyphen", reason="the print extra is not installed")

from bingo.language.hyphens import hyphenated
from bingo.text import SOFT_HYPHEN


@pytest.fixture
def in_locale(monkeypatch):
    def broken(word, locale):
        monkeypatch.setenv("LC_ALL", locale)
        return hyphenated.__wrapped__(word)

    return broken


@pytest.mark.parametrize(
    ("locale", "words"),
    [
        ("en_US", "Thermometer hyphenation Collaboration associate DECORATIONS"),
        ("en_GB", "Thermometer steriliser Christmas"),
        ("fr_FR", "anniversaire éléphanteau bibliothèque"),
        ("ru_RU", "Достопримечательность велосипед"),
        ("el_GR", "καλημέρα θερμόμετρο"),
    ],
)
def test_breaks_are_the_dictionarys(in_locale, locale, words):
    dictionary = pyphen.Pyphen(lang=locale, left=2, right=3)
    for word in words.split():
        assert in_locale(word, locale) == dictionary.inserted(word, SOFT_HYPHEN)


@pytest.mark.parametrize(("word", "locale"), [("kisasszony", "hu_HU"), ("İSTANBULLU", "en_US")])
def test_a_word_keeps_its_spelling(in_locale, word, locale):
    assert in_locale(word, locale).replace(SOFT_HYPHEN, "") == word
