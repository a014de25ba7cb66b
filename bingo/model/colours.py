"""The colours that are offered for games. A game keeps the word that its organiser chose."""

import functools

from bingo.language import languages, speaking, spoken_language, tr, tr_later
from bingo.text import fold

# In an order that keeps like colours apart. CSS's own pink is too pale, and its brown too red.
OFFERED = {
    tr_later("blue"): "#1c5fd1",
    tr_later("orange"): "#ff8514",
    tr_later("green"): "#23963f",
    tr_later("yellow"): "#ffdd00",
    tr_later("pink"): "#ff7ab8",
    tr_later("grey"): "#8c8c8c",
    tr_later("purple"): "#7f3fcf",
    tr_later("red"): "#dc2222",
    tr_later("brown"): "#85502a",
    tr_later("white"): "#ffffff",
}


def offered(language: str) -> list[str]:
    """In a bingo's language, if it has one."""
    with speaking(language or spoken_language()):
        return list(map(tr, OFFERED))


@functools.lru_cache(maxsize=256)
def css_colour(colour: str) -> str:
    """An offered colour's shade, by its name in any language. Any other word CSS may know."""
    for language in languages() if colour else ():
        with speaking(language):
            for name, shade in OFFERED.items():
                if fold(tr(name)) == fold(colour):
                    return shade
    return colour.lower().replace(" ", "")
