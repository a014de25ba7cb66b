"""Where text may be cut: ICU's clusters and line breaks, and the few that a card avoids."""

import re
import unicodedata
from collections.abc import Iterator

from icu4py.breakers import CharacterBreaker, LineBreaker

from bingo.text import display_width

SOFT_HYPHEN = "\u00ad"
_WIDEST_UNBROKEN = 6  # columns, as in "a cat" or three ideographs
# A sum, a Korean word, and a soft hyphen with the letter after it.
_KEPT_TOGETHER = re.compile(
    r"\d[\d.,]*(?: ?[-+−x×*·/÷:=<>] ?[\d?_][\d.,_]*)+(?: =)?|[가-힣]+|\xad."
)


def clusters(text: str) -> list[str]:
    """What a reader sees as characters: a letter with its marks, a flag, a family."""
    return list(text if text.isascii() else CharacterBreaker(text, "root"))


def is_emoji(cluster: str) -> bool:
    first = cluster[0]
    return (
        cluster.endswith(("\ufe0f", "\u20e3"))
        or "\U0001f000" <= first < "\U0001fb00"
        or (unicodedata.category(first), unicodedata.east_asian_width(first)) == ("So", "W")
    )


def words(text: str) -> list[str]:
    """`text`, cut wherever a line ends well."""
    if display_width(text) <= _WIDEST_UNBROKEN:
        return [text]
    avoided = {
        place
        for match in _KEPT_TOGETHER.finditer(text)
        for place in range(match.start() + 1, match.end())
    }
    pieces: list[str] = []
    place = 0
    for piece in LineBreaker(text, "root"):
        pieces.append(pieces.pop() + piece if place in avoided else piece)
        place += len(piece)
    return pieces


def syllables(text: str) -> Iterator[str]:
    """`text`, cut wherever a line may end. A piece that needs a hyphen ends in a soft one."""
    # Few decks need this, and the import would slow them all.
    from bingo.hyphens import hyphenated

    return iter(LineBreaker(hyphenated(text), "root"))


def as_line(pieces: str) -> str:
    """Joined pieces, as they are printed."""
    return pieces.strip().replace(SOFT_HYPHEN, "") + "-" * pieces.endswith(SOFT_HYPHEN)
