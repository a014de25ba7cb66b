"""Where text may be cut: ICU's clusters and line breaks, and the few that a card avoids."""

import re
import unicodedata

from bingo.extras import needing
from bingo.text import SOFT_HYPHEN, display_width

_WIDEST_UNBROKEN = 6  # columns, as in "a cat" or three ideographs
# A sum, a Korean word, and a soft hyphen with the letter after it.
_KEPT_TOGETHER = re.compile(
    r"\d[\d.,]*(?: ?[-+−x×*·/÷:=<>] ?[\d?_][\d.,_]*)+(?: =)?|[가-힣]+|\xad."
)
# ICU is slow to load, and would cut these after each space and hyphen.
_PLAIN_WORDS = re.compile(r"[A-Za-z0-9]+(?:(?:,? |'|-(?=[A-Za-z]))[A-Za-z0-9]+)*")


def clusters(text: str) -> list[str]:
    """What a reader sees as characters: a letter with its marks, a flag, a family."""
    if text.isascii():
        return list(text)
    with needing("print"):
        from icu4py.breakers import CharacterBreaker
    return list(CharacterBreaker(text, "root"))


def line_pieces(text: str) -> list[str]:
    """`text`, cut wherever Unicode lets a line end."""
    if _PLAIN_WORDS.fullmatch(text):
        return re.split("(?<=[ -])", text)
    with needing("print"):
        from icu4py.breakers import LineBreaker
    return list(LineBreaker(text, "root"))


def is_emoji(cluster: str) -> bool:
    first = cluster[0]
    return not cluster.isascii() and (
        cluster.endswith(("\ufe0f", "\u20e3"))
        or "\U0001f000" <= first < "\U0001fb00"
        or (unicodedata.category(first), unicodedata.east_asian_width(first)) == ("So", "W")
    )


def is_all_emoji(text: str) -> bool:
    return all(map(is_emoji, clusters(text.replace(" ", ""))))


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
    for piece in line_pieces(text):
        pieces.append(pieces.pop() + piece if place in avoided else piece)
        place += len(piece)
    return pieces


def syllables(text: str, language: str) -> list[str]:
    """`text`, cut wherever a line may end. A piece that needs a hyphen ends in a soft one."""
    # Few decks need this, and the import would slow them all.
    with needing("print"):
        from bingo.language.hyphens import hyphenated
    return line_pieces(hyphenated(text, language))


def halves(text: str, language: str) -> list[str]:
    """`text`, cut between the syllables nearest its middle."""
    pieces = syllables(text, language)
    ways = (["".join(pieces[:cut]), "".join(pieces[cut:])] for cut in range(1, len(pieces)))
    return min(ways, key=lambda way: max(len(as_line(half)) for half in way), default=pieces)


def as_line(pieces: str) -> str:
    """Joined pieces, as they are printed."""
    return pieces.strip().replace(SOFT_HYPHEN, "") + "-" * pieces.endswith(SOFT_HYPHEN)
