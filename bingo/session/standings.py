"""Who has won a prize: a function of the calls, the claims and the rulings, and nothing else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bingo.model.pattern import Pattern
from bingo.session.calls import CallLog, Turn
from bingo.session.claims import Claim, Finishes, HostedPrize, ReadOut, Ruling, Status, finishes

_BEST_FIRST = list(Status)


@dataclass(slots=True)
class Standing:
    """How one claim stands."""

    claim: Claim
    turn: Turn
    finishes: Finishes  # Empty while it is dormant: its card is not complete where it was made.
    ruling: Ruling | None
    status: Status = Status.WITHDRAWN
    missed: int | None = None  # an earlier call on which it could have been made
    place: int | None = None  # Good claims of one turn share it.

    @property
    def number(self) -> int:
        return self.claim.number

    @property
    def is_read_back(self) -> bool:
        """If so, it has a name, and no card or card number to show."""
        return isinstance(self.claim.card, ReadOut)

    @property
    def is_dormant(self) -> bool:
        return not self.finishes

    @property
    def is_withdrawn_by_ruling(self) -> bool:
        return self.ruling is not None and self.ruling.status is Status.WITHDRAWN

    @property
    def call(self) -> int | None:
        """A card that is allowed a tie shares the turn, but cannot win before it was complete."""
        return max(self.turn.call, self.completed or 0) if self.claim.terms.by_calls else None

    @property
    def completed(self) -> int | None:
        """The call on which the card first had the prize."""
        return min(self.finishes.values(), default=None) if self.claim.terms.by_calls else None

    @property
    def cells(self) -> list[int]:
        first = min(self.finishes.values(), default=0)
        return sorted({c for shape, call in self.finishes.items() if call == first for c in shape})

    @property
    def is_slow(self) -> bool:
        return self.missed is not None

    @property
    def is_late(self) -> bool:
        return self.is_slow or self.status is Status.LATE or (self.place or 1) > 1

    @property
    def serial(self) -> int:
        """When it was last spoken of."""
        return self.ruling.serial if self.ruling else self.claim.serial

    @property
    def must_be_prompt(self) -> bool:
        return self.claim.terms.must_be_prompt and self.ruling is None

    def is_better_than(self, other: "Standing | None") -> bool:
        return other is None or self.merit < other.merit

    @property
    def merit(self) -> tuple[int, Turn]:
        """The least is the best. Of claims that came to nothing, it is the latest."""
        is_void = self.status is Status.WITHDRAWN
        return _BEST_FIRST.index(self.status), Turn(-self.claim.serial) if is_void else self.turn


class Standings(NamedTuple):
    by_card: dict[int, Standing]  # each card's best claim
    places: list[list[Standing]]

    @property
    def first(self) -> list[Standing]:
        return self.places[0] if self.places else []

    @property
    def wins(self) -> list[Standing]:
        return [standing for place in self.places for standing in place]

    @property
    def waiting(self) -> list[Standing]:
        return [each for each in self.by_card.values() if each.status is Status.WAITING]

    def ahead_of(self, turn: Turn) -> list[Standing]:
        """The first place, if it was taken before that."""
        return self.first if self.first and self.first[0].turn < turn else []

    def holds(self, number: int) -> bool:
        standing = self.by_card.get(number)
        return standing is not None and (standing.place == 1 or standing.status is Status.WAITING)


def standings_of(prize: HostedPrize, calls: CallLog) -> Standings:
    best: dict[int, Standing] = {}
    for claim, turn in sorted(_turns(prize, calls), key=lambda made: made[0].serial):
        standing = judged(claim, prize, calls, turn)
        if standing.is_better_than(best.get(claim.number)):
            best[claim.number] = standing
    good = [standing for standing in best.values() if standing.status is Status.GOOD]
    for tie in prize.ties:
        tied = [standing for standing in good if standing.claim.serial in tie.claims]
        for standing in tied:
            standing.turn = min(other.turn for other in tied)
    return Standings(best, _placed(good))


def _turns(prize: HostedPrize, calls: CallLog) -> Iterator[tuple[Claim, Turn]]:
    """A claim is never later than one made after it, as can happen while calls are undone."""
    latest = Turn(len(calls) + 1)
    for claim in sorted(prize.claims, key=lambda c: c.shout or c.serial, reverse=True):
        if claim.terms.by_calls:
            latest = min(latest, calls.turn(claim.moment))
            tied = (calls.turn(tie.moment) for tie in prize.ties if claim.serial in tie.claims)
            yield claim, min([latest, *tied])
        else:
            yield claim, turn_of(claim, calls)


def turn_of(claim: Claim, calls: CallLog) -> Turn:
    """With no calls to tie on, the order of claiming decides."""
    return calls.turn(claim.moment) if claim.terms.by_calls else Turn(0, claim.serial)


@lru_cache(maxsize=16384)
def _finishes(claim: Claim, pattern: Pattern, calls: CallLog) -> Finishes:
    """In a rush of claims, each would otherwise be checked again for every later one."""
    return finishes(claim.card, pattern, claim.terms, calls)


def judged(claim: Claim, prize: HostedPrize, calls: CallLog, turn: Turn) -> Standing:
    """Its standing if it had no rivals."""
    done, ruling = _finishes(claim, prize.pattern, calls), prize.rulings.get(claim.serial)
    completed = Turn(min(done.values(), default=0))
    if not done or completed.call > turn_of(claim, calls).call:
        return Standing(claim, turn, {}, ruling)
    standing = Standing(claim, max(turn, completed), done, ruling)
    # A card that slept through one line is in time for another.
    is_just_completed = standing.turn in map(Turn, done.values())
    if claim.first_chance and not is_just_completed:
        chance = max(calls.turn(claim.first_chance), completed)
        standing.missed = chance.call if chance < standing.turn else None
    if ruling:
        standing.status = ruling.status
    elif claim.terms.waits:
        standing.status = Status.WAITING
    else:
        is_too_late = standing.is_slow and standing.must_be_prompt
        standing.status = Status.LATE if is_too_late else Status.GOOD
    return standing


def _placed(good: Sequence[Standing]) -> list[list[Standing]]:
    places: dict[Turn, list[Standing]] = {}
    for standing in sorted(good, key=lambda standing: standing.turn):
        if standing.must_be_prompt and standing.turn != next(iter(places), standing.turn):
            standing.status = Status.LATE
        else:
            places.setdefault(standing.turn, []).append(standing)
            standing.place = len(places)
    return list(places.values())
