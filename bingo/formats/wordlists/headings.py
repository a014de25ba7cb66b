"""The words by which a title or a column's heading is known."""

import re

from bingo.text import fold

_BEST = "word term phrase vocabulary vocab wort wörter begriff begriffe palabra mot woord"
_ALSO_ENTRIES = "text square tile goal prompt"
_LIKELY = f"entry entries item {_ALSO_ENTRIES}"
ANSWERS = frozenset(["answer", "result", "solution", "product", "sum"])
_OTHER = ANSWERS | frozenset(
    re.findall(
        r"\w+",
        """album artist author back category clue count date definition description difficulty
        duration english example french frequency front genre german hint id image level meaning
        name note problem question rank sentence song spanish tag title track translation type uri
        url value weight year synonym antonym opposite plural singular country capital timestamp""",
    )
)
_ENTRIES = re.compile(
    r"(?:(?:sight|spelling|vocabulary|vocab|bingo|buzz|key)[ _]?)?(\w+?)s?(?:[ _]?list)?"
)
_TITLE = re.compile(
    r"(?i)(?=.* )[^,;\t]{0,40}"
    r"\b(?:(?:buzz)?words|word list|bingo|vocabulary|spelling"
    r"|(?:week|unit|lesson|grade|year) [0-9]+)"
    r"\b[^,;\t]{0,40}"
)
_LONGEST = 40
HASHED = re.compile(r"\s*#{1,6} +\S")


def entry_rank(heading: str) -> int:
    """How surely it heads the entries: 2 for "Word", 1 for "Item", 0 for anything else."""
    match = _ENTRIES.fullmatch(fold(heading[:_LONGEST].strip()))
    if not match:
        return 0
    forms = {match[0], match[1]}
    return 2 if forms & {*_BEST.split()} else 1 if forms & {*_LIKELY.split()} else 0


def heads_a_list(line: str) -> bool:
    """With no column beside it, "Squares" is a heading but "square" is the first of the shapes."""
    return entry_rank(line) > 0 and fold(line) not in _ALSO_ENTRIES.split()


def is_heading(cell: str) -> bool:
    """Whether tables are often headed so, as in "Definition" or "Artist Name(s)"."""
    words = re.findall(r"\w\w+", fold(cell[:_LONGEST]).replace("_", " "))
    is_known = 0 < len(words) <= 3 and all(word.removesuffix("s") in _OTHER for word in words)
    return is_known or cell == "#" or entry_rank(cell) > 0


def is_title(text: str) -> bool:
    return bool(_TITLE.fullmatch(text))


def are_column_letters(cells: list[str]) -> bool:
    """Perhaps beside a heading or two, such as "Row"."""
    filled = [cell.upper() for cell in cells if cell]
    letters = sorted(cell for cell in filled if len(cell) == 1 and cell.isalpha())
    return len(filled) <= 7 and letters in (sorted("BINGO"), sorted("LINUX"))
