"""The facts about a prize: its claims, and the caller's rulings on them. None is ever changed."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import msgspec

from bingo._core.checker import NEVER, Rule, completed_shapes
from bingo.model.card import Card
from bingo.model.pattern import Pattern
from bingo.model.programme import Prize
from bingo.model.variant import Label
from bingo.session.calls import CallLog, Moment, Pause


class Status(StrEnum):
    """The best comes first."""

    GOOD = "good"
    WAITING = "waiting"
    LATE = "late"  # and so, by the house rule, no win
    WITHDRAWN = "withdrawn"


class Terms(msgspec.Struct, frozen=True):
    """How a claim is to be judged, by the house rules when it was made."""

    by_calls: bool = msgspec.field(name="by_calls", default=True)
    # The only cells that count, if not all do.
    marked: list[int] | None = msgspec.field(name="marked", default=None)
    waits: bool = msgspec.field(name="waits", default=False)  # for the caller to accept it
    must_be_prompt: bool = msgspec.field(name="must_be_prompt", default=False)

    @property
    def is_vouched_for(self) -> bool:
        """By the caller, with neither calls nor marks to go by."""
        return not self.by_calls and self.marked is None

    def counts(self, cell: int, label: Label, calls: CallLog) -> bool:
        is_called = label in calls.places or not self.by_calls
        return is_called and (self.marked is None or cell in self.marked)


class ReadOut(NamedTuple):
    """All that is known of a shop-bought card: the numbers that are said to win."""

    cells: tuple[Label, ...]


Face = Card | ReadOut


@dataclass(frozen=True, eq=False)
class Claim:
    serial: int  # its place in the journal
    number: int
    card: Face
    terms: Terms
    moment: Moment
    time: float | None = None
    first_chance: Moment | None = None  # if it had let one pass
    shout: int | None = None  # the serial of the refused shout that it dates from


class Shout(NamedTuple):
    """One that was refused. A correction may show that it was right."""

    serial: int
    number: int | None  # None for numbers that were read back
    card: Face
    pause: Pause


class Ruling(NamedTuple):
    serial: int
    status: Status


class Tie(NamedTuple):
    claims: frozenset[int]  # by serial, and so not those that the same cards make afterwards
    moment: Moment  # of the win that they share


class Draw(NamedTuple):
    serial: int
    among: list[int]  # the tied cards
    card: int | None  # None if they are to share after all
    time: float | None
    is_among_guests: bool = True  # Before version 4 each card had its own chance.


@dataclass(eq=False)
class HostedPrize:
    """Its identity outlasts any edit of the programme that keeps its pattern."""

    planned: Prize
    claims: list[Claim] = field(default_factory=list)
    rulings: dict[int, Ruling] = field(default_factory=dict)  # the latest, by the claim's serial
    ties: list[Tie] = field(default_factory=list)
    draws: list[Draw] = field(default_factory=list)

    @property
    def pattern(self) -> Pattern:
        return self.planned.pattern

    @property
    def title(self) -> str:
        return self.planned.title


Finishes = dict[tuple[int, ...], int]


def finishes(card: Face, pattern: Pattern, terms: Terms, calls: CallLog) -> Finishes:
    """The cells of each shape that the card has completed, and the call on which it did."""
    if terms.by_calls and not calls:
        return {}
    times = {
        cell: calls.places[label] if label and terms.by_calls else int(terms.by_calls)
        for cell, label in enumerate(card.cells)
        if label is None or terms.counts(cell, label, calls)
    }
    if isinstance(card, ReadOut) and pattern.rule is not Rule.ANY_FIVE:
        wanted = [(1 << len(card.cells)) - 1]
    else:
        wanted = pattern.masks_on({c: times.get(c, NEVER) for c, x in enumerate(card.cells) if x})
    masks = completed_shapes(sum(1 << cell for cell in times), wanted)
    if masks and pattern.rule is Rule.ANY_FIVE and terms.by_calls and terms.marked is not None:
        # It was complete on its fifth number, whichever five were marked.
        return finishes(card, pattern, Terms(), calls)
    shapes = (tuple(cell for cell in times if mask >> cell & 1) for mask in masks)
    return {shape: max(map(times.__getitem__, shape)) for shape in shapes}


def first_chance(card: Face, prize: HostedPrize, calls: CallLog) -> Moment | None:
    """The first pause in which this card could have claimed, if the game has gone on since."""
    done = finishes(card, prize.pattern, Terms(), calls)
    for call in calls.calls[min(done.values(), default=len(calls)) :]:
        if prize in call.ended.prizes and was_complete(card, done, calls, call.ended):
            return call.ended.moment
    return None


def was_complete(card: Face, done: Finishes, calls: CallLog, pause: Pause) -> bool:
    """By the calls as they stood in that pause."""
    shapes = ([card.cells[cell] for cell in shape] for shape in done)
    return any(all(calls.was_heard(calls.places[x], pause) for x in each if x) for each in shapes)
