"""Changing a bingo that has been made. Whatever would make its paper wrong is asked about first."""

import difflib
import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bingo.app import plans
from bingo.app.bingos import Contents
from bingo.app.paper import Contradiction, PrintRun, about_paper, contradictions
from bingo.app.plans import Plan
from bingo.language import tr
from bingo.model.deck import Deck
from bingo.model.programme import cards_needed
from bingo.model.variant import label_key
from bingo.session.session import UnconfirmedError
from bingo.text import quoted

# Below the first, an entry is another one. Up to the second, as with pear and bear, it may be.
_LEAST_LIKENESS, _DOUBTFUL_LIKENESS = 0.6, 0.85


class PaperError(UnconfirmedError):
    def __init__(self, lines: list[str], yes: str) -> None:
        super().__init__(tr("this would make printed paper wrong"))
        self.lines = lines
        self.yes = yes


class Revision(NamedTuple):
    deck: Deck
    plan: Plan


def revision(before: Contents, deck: Deck, plan: Plan, *, is_sure: bool) -> Revision:
    """With as many more cards as it needs. What was already wrong is not asked about again."""
    known = before.contradictions
    new = [each for each in contradictions(deck, plan.games, before.runs) if each not in known]
    if (lines := [*_by_run(new), *_doubtful_spellings(before, deck)]) and not is_sure:
        raise PaperError(lines, tr("Change it anyway"))
    if cards_needed(plan.games) > len(deck):
        deck = deck.extended(plans.deck_size(plan, deck.variant))
    return Revision(deck, plan)


def _by_run(found: Iterable[Contradiction]) -> Iterator[str]:
    for paper, group in itertools.groupby(found, lambda each: each.paper):
        yield about_paper(paper, " ".join(each.why for each in group))


def _doubtful_spellings(before: Contents, deck: Deck) -> Iterator[str]:
    if deck.pictures or deck.variant.songs or not any(run.cards for run in before.runs):
        return
    for was, now in zip(before.deck.words, deck.words, strict=True):
        if was != now and _likeness(was, now) <= _DOUBTFUL_LIKENESS:
            yield tr(
                "The printed cards say {printed}, and it would be called as {called}."
                " If that is another word, make different cards in step 1.",
                printed=quoted(was),
                called=quoted(now),
            )


def _likeness(one: str, other: str) -> float:
    one, other = str(label_key(one)), str(label_key(other))
    has_same_digits = [*filter(str.isdigit, one)] == [*filter(str.isdigit, other)]
    return has_same_digits * difflib.SequenceMatcher(a=one, b=other).ratio()


def check_may_deal_again(runs: Sequence[PrintRun]) -> None:
    why = tr("The new cards would be different, so this paper could not be played with them.")
    if lines := [about_paper(str(run), why) for run in runs if run.cards]:
        raise PaperError(lines, tr("Make different cards"))


def corrected(deck: Deck, sample: Deck) -> Deck | None:
    """The same cards with the sample's title, look and spellings, or None if it needs others."""
    was, now = deck.variant, sample.variant
    shapes = {(d.variant.kind, d.has_free_centre, len(d.variant.labels)) for d in (deck, sample)}
    if len(shapes) > 1 or len({(bool(v.pictures), bool(v.songs)) for v in (was, now)}) > 1:
        return None
    if was.words:
        added = [word for word in now.words if label_key(word) not in was.ids]
        spellings = {label_key(word): word for word in now.words}
        words = [
            spellings.get(label_key(word)) or _likest(word, added, deck, sample)
            for word in was.words
        ]
        pictures = {word: now.pictures[word] for word in words if word in now.pictures}
        if "" in words or list(pictures.values()) != list(was.pictures.values()):
            return None
        songs = {word: now.songs[word] for word in words if word in now.songs}
        now = replace(now, labels=tuple(words), pictures=pictures, songs=songs)
    wanted = (now, sample.title, sample.look)
    return deck if wanted == (was, deck.title, deck.look) else deck.revised(*wanted)


def _likest(word: str, added: list[str], deck: Deck, sample: Deck) -> str:
    """Takes from `added` what `word` has become, if a guest would know it for the same entry."""

    def is_same(other: str) -> bool:
        if deck.pictures:
            return deck.pictures[word] == sample.pictures[other]
        if deck.variant.songs:
            return deck.variant.songs[word][:3] == sample.variant.songs[other][:3]
        return _likeness(word, other) >= _LEAST_LIKENESS

    found = next(filter(is_same, added), "")
    added[:] = [other for other in added if found and other != found]
    return found
