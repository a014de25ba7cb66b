"""Replaces bad words with good ones."""

import re
from collections.abc import Mapping

from bingo.words import tokens

DEFAULT_REPLACEMENTS = {
    "shit": "poop",
    "crap": "poopie",
    "damn": "hoot",
    "dammit": "darn it",
    "bitch": "mean person",
}

_FIRST_LETTER = re.compile(r"\w")


class Sanitiser:
    def __init__(self, replacements: Mapping[str, str]) -> None:
        self._good = {tuple(tokens.split(bad)): good for bad, good in replacements.items()}
        self._lengths = sorted({len(bad) for bad in self._good}, reverse=True)

    def clean(self, text: str) -> str:
        """One pass, so a replacement is never itself replaced. The longest match wins."""
        spans = tokens.spans(text)
        words = tuple(tokens.folded(text[start:end]) for start, end in spans)
        pieces, copied = [], 0
        for index, (start, _) in enumerate(spans):
            runs = (words[index : index + length] for length in self._lengths)
            bad = next((run for run in runs if run in self._good), None)
            if bad and start >= copied:
                end = spans[index + len(bad) - 1][1]
                pieces += [text[copied:start], _in_case_of(text[start:end], self._good[bad])]
                copied = end
        return "".join(pieces) + text[copied:]


def _in_case_of(bad: str, good: str) -> str:
    if bad.isupper() and len(bad) > 1:
        return good.upper()
    return _FIRST_LETTER.sub(lambda first: first[0].title(), good, 1) if bad[0].isupper() else good
