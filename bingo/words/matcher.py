"""Finds the first mention of each entry, as whole words, in text that arrives in pieces."""

import re
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from bingo.words import tokens
from bingo.words.stems import Stem

_PUNCTUATION = ".,;:!?()[]{}-\u2013\u2014\u00a1\u00bf\u3001\u3002"
_BRACKETED_END = re.compile(r"(.*\S)\s+\(([^()]+)\)")
_ABBREVIATION = re.compile(r"\b([A-Z]{2,})s?\b")


class Mention(NamedTuple):
    """The `entries` whose last token is the one at index `token` of the text."""

    token: int
    entries: list[str]


def spoken_forms(entry: str) -> set[tuple[str, ...]]:
    """Each run of tokens that counts as saying `entry`; none if it is only punctuation."""
    texts = {entry, re.sub(r"\s*&\s*", "&", entry), entry.replace("&", " & ")}
    if bracketed := _BRACKETED_END.fullmatch(entry):
        phrase, aside = bracketed.groups()
        texts.add(phrase)
        if aside.isalnum() and sum(map(str.isupper, aside)) >= 2:
            texts.add(aside)
    if "I" in entry or "\u0131" in entry:  # In Turkish, I is the capital of a dotless i.
        dotless = entry.replace("I", "\u0131")
        texts |= {dotless, dotless.capitalize(), dotless.title()}
    forms = set()
    for words in map(tokens.split, texts):
        kept = [index for index, word in enumerate(words) if word not in _PUNCTUATION]
        if kept:
            forms.add(tuple(words[kept[0] : kept[-1] + 1]))
            forms.add(tuple(words[index] for index in kept))
    return forms


def _stemmed_forms(entry: str, stem: Stem) -> set[tuple[str, ...]]:
    """No stemmer takes "KPIs" for the plural of "KPI", so both are spelt out."""
    texts = {entry, _ABBREVIATION.sub(r"\1", entry), _ABBREVIATION.sub(r"\1s", entry)}
    return {tuple(map(stem, form)) for text in texts for form in spoken_forms(text)}


class _Node:
    __slots__ = ("children", "entries", "fallback")

    def __init__(self) -> None:
        self.children: dict[str, _Node] = {}
        self.entries: list[str] = []
        self.fallback = self


class Matcher:
    """An Aho-Corasick automaton over tokens: one step a token, however many entries it has."""

    def __init__(self, entries: Iterable[str], stem: Stem | None = None) -> None:
        """With `stem`, tokens are alike if their stems are."""
        self._stem = stem
        self._root = self._node = _Node()
        self._heard: set[str] = set()
        for entry in dict.fromkeys(entries):
            for form in _stemmed_forms(entry, stem) if stem else spoken_forms(entry):
                node = self._root
                for word in form:
                    node = node.children.setdefault(word, _Node())
                node.entries.append(entry)
        self._link_fallbacks()

    def _link_fallbacks(self) -> None:
        root = self._root
        queue = deque([root])
        while queue:
            parent = queue.popleft()
            for word, node in parent.children.items():
                shorter = parent.fallback
                while word not in shorter.children and shorter is not root:
                    shorter = shorter.fallback
                node.fallback = root if parent is root else shorter.children.get(word, root)
                node.entries += node.fallback.entries
                queue.append(node)

    def hear(self, text: str, *, continues: bool = False) -> list[Mention]:
        """The entries first said in `text`. If it `continues` the last, a phrase may span both."""
        root = self._root
        node = self._node if continues else root
        mentions = []
        words = tokens.split(text)
        for index, word in enumerate(map(self._stem, words) if self._stem else words):
            while node is not root and word not in node.children:
                node = node.fallback
            node = node.children.get(word, root)
            if node.entries:
                fresh = [entry for entry in dict.fromkeys(node.entries) if entry not in self._heard]
                node.entries = []
                if fresh:
                    self._heard.update(fresh)
                    mentions.append(Mention(index, fresh))
        self._node = node
        return mentions
