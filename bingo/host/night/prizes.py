"""A prize in play, and the claims for it."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, Self

from bingo.model.card import Card
from bingo.model.game import Win, replayed
from bingo.model.pattern import Pattern
from bingo.model.programme import Prize
from bingo.model.variant import Label


class Status(StrEnum):
    GOOD = "good"
    LATE = "late"  # and so, by the house rule, no win
    WAITING = "waiting"
    WITHDRAWN = "withdrawn"


@dataclass
class Claim:
    number: int
    card: Card
    name: str | None
    made_after: int  # calls; more than there are, once some are undone
    time: float | None = None
    ruling: Status = Status.GOOD
    must_be_prompt: bool = False  # the house rule when it was made
    marked: list[Label] | None = None  # With no caller, what the card had marked.
    serial: int = 0  # With no calls to tie on, the order of claiming decides.

    # The rest follows from the calls and from the other claims.
    call: int = 0
    win: Win | None = None  # None if a call that it needed has been taken back
    is_slow: bool = False  # It could have been made on an earlier call.
    status: Status = Status.WAITING
    place: int | None = None  # Good claims of one turn share it.

    @property
    def turn(self) -> tuple[int, int]:
        return self.call, self.serial

    @property
    def is_late(self) -> bool:
        return self.is_slow or self.status is Status.LATE or (self.place or 1) > 1

    @property
    def completed(self) -> int | None:
        """The call on which the card first won; 0 with no caller."""
        return None if self.win is None else min(self.win.call, self.call)

    @property
    def cells(self) -> list[int]:
        return self.card.variant.grid.numbers(self.win.cells if self.win else ())


class Place(NamedTuple):
    number: int
    call: int
    claims: list[Claim]


@dataclass
class Stage:
    prize: Prize
    claims: dict[int, Claim] = field(default_factory=dict)  # by card, oldest first
    opened_after: int = 0  # calls
    closed_after: int | None = None
    places: list[Place] = field(default_factory=list)

    @property
    def pattern(self) -> Pattern:
        return self.prize.pattern

    @property
    def title(self) -> str:
        return self.pattern.recipe.title

    @property
    def is_claimed(self) -> bool:
        """Whether it has a winner, or someone who may yet be one."""
        return bool(self.places or self.waiting)

    @property
    def wins(self) -> list[Claim]:
        return [claim for place in self.places for claim in place.claims]

    @property
    def waiting(self) -> list[Claim]:
        return [claim for claim in self.claims.values() if claim.status is Status.WAITING]

    def was_won_before(self, call: int) -> bool:
        return bool(self.places) and self.places[0].call < call

    def ahead_of(self, claim: Claim) -> Place | None:
        """The first place, if it was taken before this claim."""
        return next((p for p in self.places[:1] if p.claims[0].turn < claim.turn), None)

    def add(self, claim: Claim, calls: Sequence[Label]) -> None:
        self.claims.pop(claim.number, None)
        self.claims[claim.number] = claim
        self.judge(claim, calls)
        self.rank()

    def accept(self, number: int) -> None:
        self.claims[number].ruling = Status.GOOD
        self.claims[number].must_be_prompt = False
        self.rank()

    def copy(self) -> Self:
        """To try a change on."""
        return replace(self, claims={n: replace(claim) for n, claim in self.claims.items()})

    def wins_lost_in(self, trial: Self) -> list[Claim]:
        """A win is lost by falling from first place, too."""
        places = ((claim, trial.claims[claim.number].place) for claim in self.wins)
        return [
            claim for claim, place in places if place is None or (claim.place == 1 and place > 1)
        ]

    def judge_all(self, calls: Sequence[Label]) -> None:
        for claim in self.claims.values():
            self.judge(claim, calls)
        self.rank()

    def judge(self, claim: Claim, calls: Sequence[Label]) -> None:
        """A claim stands or falls by the calls that had been made when it was."""
        heard = calls[: claim.made_after]
        claim.call = len(heard)
        labels = heard if claim.marked is None else claim.marked
        claim.win = replayed({claim.number: claim.card}, self.pattern, labels).win(claim.number)
        claim.is_slow = (
            claim.win is not None
            and claim.call > max(claim.win.call, self.opened_after)
            and not self._is_completed_by_last(claim.card, heard)
        )

    def _is_completed_by_last(self, card: Card, calls: Sequence[Label]) -> bool:
        grid = self.pattern.grid
        cells = grid.shape(cell for cell, label in enumerate(card.cells) if label == calls[-1])
        shapes = [shape for shape in self.pattern.shapes if shape & cells]
        return bool(shapes and replayed({1: card}, Pattern.on_grid(grid, shapes, ""), calls).win(1))

    def rank(self) -> None:
        self.places = []
        in_order = sorted(self.claims.values(), key=lambda claim: claim.turn)
        for (call, _), together in itertools.groupby(in_order, lambda claim: claim.turn):
            place = Place(len(self.places) + 1, call, [])
            for claim in together:
                claim.status = _status(claim, place.number)
                claim.place = place.number if claim.status is Status.GOOD else None
                if claim.place:
                    place.claims.append(claim)
            if place.claims:
                self.places.append(place)


def _status(claim: Claim, place: int) -> Status:
    if claim.win is None:
        return Status.WITHDRAWN
    if claim.ruling is Status.GOOD and claim.must_be_prompt and (claim.is_slow or place > 1):
        return Status.LATE
    return claim.ruling
