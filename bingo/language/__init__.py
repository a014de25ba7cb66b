"""The language in which sentences are being written: English, unless inside `speaking`.

A sentence is written whole, in English, with placeholders such as {name}, or {count:,} for a
number whose digits are grouped. Only other languages need Babel.
"""

import functools
import os
import re
from contextvars import ContextVar

TYPE_CHECKING = False  # The LINUX game loads this to refuse a card, and does without `typing`.
if TYPE_CHECKING:
    from bingo.language.catalogues import Catalogue

ENGLISH = "en"
FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "locale")
PLACEHOLDER = r"\{(\w+)(:,)?\}"

_catalogue: "ContextVar[Catalogue | None]" = ContextVar("catalogue", default=None)


@functools.cache
def languages() -> list[str]:
    names = sorted(os.listdir(FOLDER))
    return [ENGLISH, *(name.removesuffix(".po") for name in names if name.endswith(".po"))]


def page_language(tag: object) -> str | None:
    """The language that a page says it is in, as in pt-BR, if there is a catalogue for it."""
    return code if (code := str(tag).replace("-", "_")) in languages() else None


class speaking:
    """Within this, and in tasks started from it, sentences are in that language."""

    def __init__(self, language: str) -> None:
        self._catalogue = None
        if language and language != ENGLISH:
            from bingo.language.catalogues import catalogue_of

            self._catalogue = catalogue_of(language)

    def __enter__(self) -> None:
        self._before = _catalogue.set(self._catalogue)

    def __exit__(self, *_: object) -> None:
        _catalogue.reset(self._before)


def catalogue() -> "Catalogue | None":
    return _catalogue.get()


def spoken_language() -> str:
    return found.language if (found := catalogue()) else ENGLISH


def tr(text: str, /, **values: object) -> str:
    return _filled(found.words.gettext(text) if (found := catalogue()) else text, values)


def tr_in(context: str, text: str, /, **values: object) -> str:
    """For English that has two meanings, such as "Call" on a button and over a column."""
    found = catalogue()
    return _filled(found.words.pgettext(context, text) if found else text, values)


def tr_count(one: str, many: str, count: int, /, **values: object) -> str:
    text = one if count == 1 else many
    if found := catalogue():
        text = found.words.ngettext(one, many, count)
    return _filled(text, {"count": count, **values})


def tr_later(text: str) -> str:
    """Puts a constant in the catalogues. It is given to `tr` where it is used."""
    return text


def numeral(number: float) -> str:
    return found.numeral(number) if (found := catalogue()) else f"{number:,}"


def _filled(text: str, values: dict[str, object]) -> str:
    def value(match: re.Match[str]) -> str:
        given = values[match[1]]
        return numeral(given) if match[2] and isinstance(given, int | float) else str(given)

    return re.sub(PLACEHOLDER, value, text) if values else text
