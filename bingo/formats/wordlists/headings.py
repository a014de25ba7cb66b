"""The words by which a title or a column's heading is known."""

import re
from typing import NamedTuple

from bingo.language import spoken_language
from bingo.text import fold

_BEST = "word term phrase vocabulary vocab wort wörter begriff begriffe palabra mot woord"
_ALSO_ENTRIES = "text square tile goal prompt"
_LIKELY = f"entry entries item {_ALSO_ENTRIES}"
_ANSWERS = frozenset(["answer", "result", "solution", "product", "sum"])
_OTHER = _ANSWERS | frozenset(
    re.findall(
        r"\w+",
        """album artist author back category clue count date definition description difficulty
        duration english example french frequency front genre german hint id image level meaning
        name note problem question rank sentence song spanish tag title track translation type uri
        url value weight year synonym antonym opposite plural singular country capital timestamp""",
    )
)
_CLUES = """clue question definition hint meaning problem frage hinweis bedeutung aufgabe pista
    pregunta definición definicion significado problema indice définition problème dica pergunta
    definição fragen hinweise aufgaben"""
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


class _Headings(NamedTuple):
    entries: str = ""
    answers: str = ""
    others: str = ""


# Each counts only for someone who uses that language, so that a seed deals what it always has.
_LOCAL = {
    "de": _Headings(
        "vokabel vokabeln wortschatz wortliste lernwörter ausdruck",
        "antwort antworten ergebnis lösung lösungen summe",
        """bedeutung beispiel beschreibung datum deutsch englisch frage fragen französisch gegenteil
        hauptstadt hinweis interpret jahr kategorie künstler land lied rückseite satz spanisch titel
        übersetzung vorderseite aufgabe""",
    ),
    "es": _Headings(
        "término termino vocabulario frase expresión",
        "respuesta resultado solución suma",
        """alemán antónimo año artista autor canción categoría definición definicion descripción
        ejemplo español fecha francés inglés ingles nombre nota país pista pregunta problema
        significado sinónimo tipo título traducción traduccion""",
    ),
    "fr": _Headings(
        "terme vocabulaire expression",
        "réponse résultat somme",
        """allemand anglais année artiste auteur capitale catégorie chanson contraire définition
        espagnol exemple français indice nom pays problème recto sens synonyme titre traduction
        verso""",
    ),
    "pt": _Headings(
        "palavra termo vocabulário frase expressão",
        "resposta resultado solução soma",
        """alemão ano antônimo artista autor categoria data definição descrição dica espanhol
        exemplo francês inglês música nome nota país pergunta pista português problema significado
        sinônimo tipo título tradução""",
    ),
}


def _local() -> _Headings:
    return _LOCAL.get(spoken_language().partition("_")[0], _Headings())


def heads_answers(heading: str) -> bool:
    return fold(heading) in {*_ANSWERS, *_local().answers.split()}


def clue_column(names: list[str]) -> int:
    """The first that is headed as clues, in any language, or else the first that is not answers."""
    clues = [i for i, name in enumerate(names) if fold(name).removesuffix("s") in _CLUES.split()]
    others = [i for i, name in enumerate(names) if not heads_answers(name)]
    return [*clues, *others, 0][0]


def entry_rank(heading: str) -> int:
    """How surely it heads the entries: 2 for "Word", 1 for "Item", 0 for anything else."""
    match = _ENTRIES.fullmatch(fold(heading[:_LONGEST].strip()))
    if not match:
        return 0
    forms = {match[0], match[1]}
    best = {*_BEST.split(), *_local().entries.split()}
    return 2 if forms & best else 1 if forms & {*_LIKELY.split()} else 0


def heads_a_list(line: str) -> bool:
    """With no column beside it, "Squares" is a heading but "square" is the first of the shapes."""
    return entry_rank(line) > 0 and fold(line) not in _ALSO_ENTRIES.split()


def is_heading(cell: str) -> bool:
    """Whether tables are often headed so, as in "Definition" or "Artist Name(s)"."""
    words = re.findall(r"\w\w+", fold(cell[:_LONGEST]).replace("_", " "))
    known = _OTHER.union(_local().answers.split(), _local().others.split())
    is_known = 0 < len(words) <= 3 and all({word, word.removesuffix("s")} & known for word in words)
    return is_known or cell == "#" or entry_rank(cell) > 0


def is_title(text: str) -> bool:
    return bool(_TITLE.fullmatch(text))


def are_column_letters(cells: list[str]) -> bool:
    """Perhaps beside a heading or two, such as "Row"."""
    filled = [cell.upper() for cell in cells if cell]
    letters = sorted(cell for cell in filled if len(cell) == 1 and cell.isalpha())
    return len(filled) <= 7 and letters in (sorted("BINGO"), sorted("LINUX"))
