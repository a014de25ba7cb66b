"""Claims: from phones, from paper, and the caller's rulings on them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from bingo._core.checker import completed_shapes
from bingo.errors import UsageError
from bingo.host.night import names
from bingo.host.night.prizes import Claim, Stage, Status
from bingo.host.night.room import Guest, Room
from bingo.host.night.rounds import Round
from bingo.host.night.service import Night, UnconfirmedError
from bingo.model.card import Card
from bingo.model.game import Game, replayed
from bingo.model.programme import whose_card
from bingo.model.variant import Label
from bingo.text import listed


class NotYetError(UsageError):
    def __init__(self, card: int, needs: tuple[Label, ...]) -> None:
        super().__init__("not a bingo yet")
        self.card = card  # the closest
        self.needs = needs


class Check(NamedTuple):
    """How a card stands for the prize that matters most to it."""

    prize: int
    game: Game
    claim: Claim | None  # the one that stands, if any
    can_have_it: bool


def check(room: Room, number: int) -> Check:
    played, card, won = room.round, room.card(number), _prizes_won(room, number)
    checks = [
        Check(p, played.game(number, card, p), _standing(played.stages[p], number), p in won)
        for p in played.open_prizes()
    ]
    return max(checks, key=lambda c: (c.can_have_it, c.claim is None, c.prize == played.current))


def is_valid(room: Room, number: int) -> bool:
    return number in room.holders or room.round.plan.admits(number)


def why_invalid(room: Room, number: int) -> str:
    whose = whose_card(room.programme.plans, number)
    return f"is not valid in this game, which takes {room.round.plan.cards}{whose}"


def unclaimed_wins(room: Room, marks: Mapping[int, list[int]]) -> Iterator[tuple[int, Stage]]:
    """The cards whose `marks` would win a prize, or tie for it."""
    played = room.round
    masks = {number: _marked_mask(room.card(number), cells) for number, cells in marks.items()}
    for prize in played.open_prizes():
        stage = played.stages[prize]
        if stage.was_won_before(len(played.log)):
            continue
        shapes = stage.pattern.masks
        for number, mask in masks.items():
            # This is asked for every phone at every call, so the quick test comes first.
            is_complete = completed_shapes(mask, shapes)
            if is_complete and not _standing(stage, number) and prize in _prizes_won(room, number):
                yield number, stage


def _marked_mask(card: Card, marks: list[int]) -> int:
    free = [cell for cell, label in enumerate(card.cells) if label is None]
    return sum(1 << cell for cell in {*free, *marks})


def claim(night: Night, guest: Guest) -> list[Claim]:
    """Claim every open prize that any of the guest's cards has won. Doing so twice is harmless."""
    room = night.room
    make = _claim_by_marks if room.rules.self_marked else _claim_by_calls
    claims = [claim for number in guest.cards for claim in make(night, guest, number)]
    if claims:
        return claims
    if room.is_a_test and not room.rules.self_marked:
        raise UsageError("not a bingo yet: check each of your marks")
    needs = {number: _as_marked(room, guest, number).needs(number) for number in guest.cards}
    raise NotYetError(*min(needs.items(), key=lambda item: len(item[1])))


def _as_marked(room: Room, guest: Guest, number: int, prize: int | None = None) -> Game:
    """A card with what counts toward its claim: the calls, its marks, or what is in both."""
    played, marked = room.round, room.marked_labels(guest, number)
    labels = marked if room.rules.self_marked else played.calls
    if not room.rules.auto_mark:
        labels = [label for label in labels if label in marked]
    stage = played.stage if prize is None else played.stages[prize]
    return replayed({number: guest.cards[number]}, stage.pattern, labels)


def _claim_by_calls(night: Night, guest: Guest, number: int) -> Iterator[Claim]:
    room, played = night.room, night.room.round
    for prize in _prizes_won(room, number):
        earlier = _standing(played.stages[prize], number)
        needs_marks = not (earlier or room.rules.auto_mark)
        if needs_marks and not _as_marked(room, guest, number, prize).win(number):
            continue
        if not earlier or _deserves_another_try(played, played.stages[prize], earlier):
            night.commit(
                "claim",
                prize=prize,
                card=number,
                name=guest.name,
                waits=room.late_issue(number) is not None,
                must_be_prompt=not room.rules.late_claims_good,
            )
        yield played.stages[prize].claims[number]


def _claim_by_marks(night: Night, guest: Guest, number: int) -> Iterator[Claim]:
    """One that was turned down may be made again with other marks."""
    room, played = night.room, night.room.round
    marked, earlier = room.marked_labels(guest, number), played.stage.claims.get(number)
    if earlier and (earlier.status is not Status.WITHDRAWN or earlier.marked == marked):
        yield earlier
    elif _as_marked(room, guest, number).win(number):
        night.commit(
            "claim", prize=played.current, card=number, name=guest.name, waits=True, marked=marked
        )
        yield played.stage.claims[number]


def award(night: Night, number: int, name: str = "", *, is_sure: bool) -> None:
    """The caller's word, which settles any doubt about when the card was issued or claimed."""
    room, played = night.room, night.room.round
    prizes = [played.current] if room.rules.self_marked else _prizes_won(room, number)
    if not is_valid(room, number):
        raise UsageError(f"card {number} {why_invalid(room, number)}")
    if not prizes:
        raise NotYetError(number, played.game(number, room.card(number)).needs(number))
    holder = room.holders.get(number)
    known = [claim.name for _, claim in played.claims() if claim.number == number and claim.name]
    winner = holder.name if holder else names.checked(name) or next(iter(known), None)
    for prize in prizes:
        earlier = _standing(played.stages[prize], number)
        if earlier is None:
            # With no calls, the organiser has looked at the card and vouches for it.
            cells = list(filter(None, room.card(number).cells))
            vouched = {"marked": cells} if room.rules.self_marked else {}
            night.commit("claim", prize=prize, card=number, name=winner, **vouched)
        elif earlier.status is not Status.GOOD:
            accept(night, prize, number, is_sure=is_sure)


def accept(night: Night, prize: int, number: int, *, is_sure: bool) -> None:
    if _find(night.room, prize, number).win is None:
        raise UsageError(f"card {number} needs a call that was taken back")
    stage = night.room.round.stages[prize]
    trial = stage.copy()
    trial.accept(number)
    if not is_sure and (lost := list(map(names.of_claim, stage.wins_lost_in(trial)))):
        raise UnconfirmedError(
            f"card {number} claimed earlier, so this takes away the win of {listed(lost, 5)}"
        )
    night.commit("accept", prize=prize, card=number)


def withdraw(night: Night, prize: int, number: int, *, is_sure: bool) -> None:
    found = _find(night.room, prize, number)
    if found.status is Status.WITHDRAWN:
        raise UsageError(f"card {number} has no win to withdraw")
    if found.status is Status.GOOD and not is_sure:
        raise UnconfirmedError(f"this takes away the win of {names.of_claim(found)}")
    night.commit("withdraw", prize=prize, card=number)


def name_winner(night: Night, number: int, name: str) -> None:
    if not any(claim.number == number for _, claim in night.room.round.claims()):
        raise UsageError(f"card {number} has not claimed in this game")
    night.commit("name", card=number, name=names.checked(name) or None)


def _prizes_won(room: Room, number: int) -> list[int]:
    played, card = room.round, room.card(number)
    won = [p for p in played.open_prizes() if played.game(number, card, p).win(number)]
    # Of several prizes for one pattern, a card has only the one it holds, or the first still going.
    chosen = {s.pattern: prize for prize, s in enumerate(played.stages) if _holds(s, number)}
    for prize in sorted(won, key=lambda p: _has_missed(played, played.stages[p], number)):
        chosen.setdefault(played.stages[prize].pattern, prize)
    return [prize for prize in won if prize in chosen.values()]


def _holds(stage: Stage, number: int) -> bool:
    claim = stage.claims.get(number)
    return claim is not None and (claim.place == 1 or claim.status is Status.WAITING)


def _has_missed(played: Round, stage: Stage, number: int) -> bool:
    return stage.was_won_before(len(played.log)) or _standing(stage, number) is not None


def _standing(stage: Stage, number: int) -> Claim | None:
    """One that lost a call it needed may be made again; one that the caller withdrew may not."""
    claim = stage.claims.get(number)
    return claim if claim and claim.win else None


def _deserves_another_try(played: Round, stage: Stage, late: Claim) -> bool:
    """A card that slept through one line may be in time for another."""
    if late.status is not Status.LATE or late.call == len(played.log):
        return False
    fresh = replace(late, made_after=len(played.log))
    stage.judge(fresh, played.calls)
    return not fresh.is_slow


def _find(room: Room, prize: int, number: int) -> Claim:
    for index, found in room.round.claims():
        if (index, found.number) == (prize, number):
            return found
    raise UsageError(f"card {number} has no win to withdraw or accept")
