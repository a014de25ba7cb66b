"""A game's calls, and finding a moment of the game again after they have been corrected."""

import itertools
from array import array
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from bingo._core.checker import NEVER
from bingo.errors import UsageError
from bingo.language import tr
from bingo.model.calls import Calls
from bingo.model.card import Card
from bingo.model.table import ids_of
from bingo.model.variant import Label, Variant, label_key


class Moment(NamedTuple):
    """What had been called, with no places in it for a correction to upset."""

    heard: int = 0  # has a bit for each label's id
    ball: int = 0  # the id of the last of them


class Turn(NamedTuple):
    """Where a moment falls among the calls as they now are."""

    call: int
    since: int = 0  # Not 0 for something that came after that call, and before the next.


class Chance(NamedTuple):
    """The pause before a call, and the prizes that could be claimed in it."""

    moment: Moment = Moment()
    prizes: Collection[object] = ()


class Call(NamedTuple):
    label: Label
    time: float | None
    clue: str = ""
    is_revealed: bool = False
    ended: Chance = Chance()
    is_hidden: bool = False  # until it is revealed

    @property
    def said(self) -> Label:
        """What the caller gives out, which the room's screens may not be told."""
        return self.clue or self.label

    @property
    def is_withheld(self) -> bool:
        """Whether the room may only hear it, and not even its clue is on the screens."""
        return self.is_hidden and not self.is_revealed

    @property
    def shown(self) -> Label:
        return self.clue or self.answer or ""

    @property
    def answer(self) -> Label | None:
        """What the room may know of its label."""
        return self.label if self.is_revealed or not (self.clue or self.is_hidden) else None


class Respelling(NamedTuple):
    """Entries keep their places in the list, and each one's clues keep theirs."""

    old: Variant
    new: Variant

    def card(self, card: Card) -> Card:
        return Card.dealt(self.new, ids_of(self.old, card.cells))

    def call(self, call: Call) -> Call:
        label = self.new.labels[self.old.ids[label_key(call.label)] - 1]
        was, now = self.old.clues_for.get(call.label, ()), self.new.clues_for.get(label, ())
        gone, added = ([clue for clue in a if clue not in b] for a, b in [(was, now), (now, was)])
        clue = dict(zip(gone, added, strict=False)).get(call.clue, call.clue)
        return call._replace(label=label, clue=clue)


class CallLog:
    """Immutable, so that whatever is worked out from it can be kept with it."""

    def __init__(self, variant: Variant, calls: Iterable[Call] = ()) -> None:
        self._variant = variant
        self.calls = tuple(calls)
        self.labels = [call.label for call in self.calls]
        self.places = {label: place for place, label in enumerate(self.labels, 1)}
        self._turns: dict[Moment, Turn] = {}

    def __len__(self) -> int:
        return len(self.calls)

    def __iter__(self) -> Iterator[Call]:
        return iter(self.calls)

    def spliced(self, start: int, removed: int, calls: Iterable[Call] = ()) -> "CallLog":
        """A call that replaces another keeps its time, and the pause before it."""
        old, new = self.calls[start : start + removed], list(calls)
        if start not in range(len(self) + 1) or len(old) != removed:
            raise IndexError("there is no such call")
        if old and new:
            new[0] = new[0]._replace(time=old[0].time, ended=old[0].ended)
        log = CallLog(self._variant, [*self.calls[:start], *new, *self.calls[start + removed :]])
        if len(log.places) < len(log):
            if (label := new[0].label) not in self.known.places:
                raise UsageError(
                    tr("that was already called, as call {number}", number=self.places[label])
                )
            Calls(self._variant, log.labels)  # to name the one that is repeated
        return log

    def swapped(self, first: int, second: int) -> "CallLog":
        calls = list(self.calls)
        for here, there in itertools.permutations((first, second)):
            stays = self.calls[here]
            calls[here] = self.calls[there]._replace(time=stays.time, ended=stays.ended)
        return CallLog(self._variant, calls)

    def revealing(self, indexes: Iterable[int]) -> "CallLog":
        calls = list(self.calls)
        for index in indexes:
            calls[index] = calls[index]._replace(is_revealed=True)
        return CallLog(self._variant, calls)

    @cached_property
    def known(self) -> "CallLog":
        """Without those whose answers the room has not been shown."""
        calls = [call for call in self.calls if call.answer is not None]
        return self if len(calls) == len(self) else CallLog(self._variant, calls)

    @cached_property
    def withheld(self) -> Collection[Label]:
        return {call.label for call in self.calls if call.is_withheld}

    @cached_property
    def ids(self) -> list[int]:
        return [self._variant.ids[label_key(label)] for label in self.labels]

    @cached_property
    def called_at(self) -> "array[int]":
        """As the batch checker takes them."""
        times = array("h", [0] + [NEVER] * len(self._variant.labels))
        for place, label_id in enumerate(self.ids, 1):
            times[label_id] = place
        return times

    @cached_property
    def now(self) -> Moment:
        return self.after(len(self))

    def after(self, count: int) -> Moment:
        ids = self.ids[:count]
        return Moment(sum(1 << i for i in ids), ids[-1] if ids else 0)

    @cached_property
    def just_passed(self) -> Collection[object]:
        """The prizes that could be claimed a call ago, if the calls before it are unchanged."""
        moment, prizes = self.calls[-1].ended
        return prizes if moment == self.after(len(self) - 1) else ()

    def was_heard(self, place: int, moment: Moment) -> bool:
        return bool(moment.heard >> self.ids[place - 1] & 1)

    def turn(self, moment: Moment) -> Turn:
        """The last point at which the calls agree best with what had been heard.

        That is the ball that it followed, wherever that has moved to. But a typing slip that is
        really drawn twenty calls later does not drag the moment after it.
        """
        if moment not in self._turns:
            votes = (1 if moment.heard >> label_id & 1 else -1 for label_id in self.ids)
            _, call = max(zip(itertools.accumulate(votes, initial=0), itertools.count()))
            has_ball = self.called_at[moment.ball] <= call
            self._turns[moment] = Turn(call, int(not has_ball))
        return self._turns[moment]
