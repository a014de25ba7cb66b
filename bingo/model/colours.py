"""The colours that are offered for games. A game keeps the word that its organiser chose."""

import functools

from bingo.language import languages, speaking, spoken_language, tr, tr_later
from bingo.text import fold

# In an order that keeps like colours apart.
OFFERED = (
    tr_later("blue"),
    tr_later("orange"),
    tr_later("green"),
    tr_later("yellow"),
    tr_later("pink"),
    tr_later("grey"),
    tr_later("purple"),
    tr_later("red"),
    tr_later("brown"),
    tr_later("white"),
)


def offered(language: str) -> list[str]:
    """In a bingo's language, if it has one."""
    with speaking(language or spoken_language()):
        return list(map(tr, OFFERED))


@functools.lru_cache(maxsize=256)
def css_name(colour: str) -> str:
    """What to look up for a swatch: an offered colour is known by its name in any language."""
    for language in languages() if colour else ():
        with speaking(language):
            for name in OFFERED:
                if fold(tr(name)) == fold(colour):
                    return name
    return colour.lower().replace(" ", "")
