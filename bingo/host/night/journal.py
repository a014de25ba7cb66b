"""What each record of the journal does to a room, and what that changes.

Records are kept for good: see docs/formats.md before changing one. Those marked as version 1
are read but not written.
"""

from collections.abc import Collection, Iterable
from enum import Flag, auto
from typing import Any, NamedTuple

from bingo.formats.ranges import read_ranges
from bingo.host.night.prizes import Claim, Status
from bingo.host.night.room import Guest, Room
from bingo.host.night.rounds import Correction, Round
from bingo.model.card import Card
from bingo.model.pattern import Pattern
from bingo.model.programme import Plan, Prize

Record = dict[str, Any]


class Topic(Flag):
    NIGHT = auto()  # its title, letters and rules
    CALLS = auto()
    PRIZES = auto()
    CLAIMS = auto()
    DOOR = auto()  # guests and paper
    DESK = auto()  # anything else that only the caller sees


class Change(NamedTuple):
    topics: Topic = Topic(0)
    tokens: Collection[str] = ()  # of the guests whose own cards or marks changed
    pauses: bool = False  # whether the caller needs a moment before any more calls


def pattern_fields(pattern: Pattern) -> Record:
    return {"name": pattern.name, "shapes": pattern.numbered_shapes}


def plan_fields(plan: Plan) -> Record:
    prizes = [{"pattern": pattern_fields(p.pattern), "reward": p.reward} for p in plan.prizes]
    return {
        "name": plan.name,
        "colour": plan.colour,
        "cards": str(plan.cards) if plan.cards else None,
        "per_book": plan.per_book,
        "prizes": prizes,
    }


def apply(room: Room, record: Record) -> Change:
    time = record.get("at")
    if time is not None and not 0 < time < 2**35:
        raise ValueError("its time is impossible")
    for part in _PARTS:
        if (change := part(room, record, time)) is not None:
            return change
    raise ValueError("it is not a known action")


def _to_the_calls(room: Room, record: Record, time: float | None) -> Change | None:
    played, clue = room.round, str(record.get("clue", ""))
    topics, tokens, pauses = Topic.CALLS | Topic.PRIZES | Topic.CLAIMS, list(room.guests), True
    match record:
        case {"do": "reveal", "calls": [*indexes]}:
            played.reveal(indexes)
            return Change(topics, tokens)
        case {"do": "call", "label": int() | str() as label}:
            pauses, prize = False, record.get("prize")
            # After an undo, it drops the claims that rested on the undone calls.
            if prize is None and not played.undone:
                topics = Topic.CALLS
                tokens = [token for token, guest in room.guests.items() if guest.auto_mark]
            played.call(label, time, clue, prize)
        case {"do": "undo"}:
            played.undo()
        case {"do": "redo"}:
            played.redo()
        case {"do": "correct", "start": int(start), "removed": int(removed), "labels": [*labels]}:
            played.correct(Correction(start, removed, labels), time, clue)
        case _:
            return None
    room.step += 1
    return Change(topics, tokens, pauses)


def _to_the_games(room: Room, record: Record, _: float | None) -> Change | None:
    playing = room.rounds[-1:]
    match record:
        case {"do": "round", "pattern": pattern}:  # version 1
            room.begin(Plan((Prize(_pattern(room, pattern)),)), is_planned=False)
        case {"do": "game", "plan": None}:
            room.begin(room.upcoming.pop(0), is_planned=True)
        case {"do": "game", "plan": plan}:
            room.begin(_plan(room, plan), is_planned=False)
        case {"do": "back"}:
            room.go_back()
        case {"do": "pattern", "pattern": pattern}:
            room.round.play_for(_pattern(room, pattern))
        case {"do": "prize", "index": int(index)}:
            room.round.move_to(index)
        case {"do": "programme", "first": int(first), "games": [*games]}:
            plans = [_plan(room, game) for game in games]
            if record.get("at_start"):
                room.programme_at_start = plans
            remaining = plans[room.round.number - first :]
            if remaining:
                room.round.replan(remaining[0])
            room.upcoming = remaining[1:]
        case _:
            return None
    room.patterns_played.add(room.round.stage.pattern.name)
    is_another = room.rounds[-1:] != playing
    if is_another:
        room.step += 1
    return Change(Topic.CALLS | Topic.PRIZES | Topic.CLAIMS, list(room.guests), pauses=is_another)


def _to_the_claims(room: Room, record: Record, time: float | None) -> Change | None:
    played = room.round
    stage = played.stages[record.get("prize", played.current)]
    match record:
        case {"do": "claim" | "award", "card": int(number), "name": str() | None as name}:
            claim = Claim(number, room.card(number), name, len(played.log), time)
            claim.ruling = Status.WAITING if record.get("waits") else Status.GOOD
            claim.must_be_prompt = bool(record.get("must_be_prompt"))
            if "marked" in record:
                claim.marked, claim.serial = list(record["marked"]), played.claim_count
                claim.made_after = 0
            stage.add(claim, played.calls)
            played.claim_count += 1
            return Change(Topic.CLAIMS, pauses=True)
        case {"do": "withdraw", "card": int(number)}:
            stage.claims[number].ruling = Status.WITHDRAWN
        case {"do": "accept", "card": int(number)}:
            stage.accept(number)
        case {"do": "name", "card": int(number), "name": str() | None as name}:
            _name_claims([played], [number], name)
        case _:
            return None
    stage.rank()
    return Change(Topic.CLAIMS)


def _to_the_seats(room: Room, record: Record, time: float | None) -> Change | None:
    match record:
        case {"do": "marks", "card": int(number), "cells": [*cells], "auto": bool(auto_mark)}:
            guest = room.holder(number)
            room.round.marks[number], guest.auto_mark = set(map(int, cells)), auto_mark
            return Change(tokens=[guest.token])
        case {"do": "join", "card": int(number), "cells": cells}:  # version 1
            return _to_the_seats(room, {**record, "do": "deal", "cards": [[number, cells]]}, time)
        case {"do": "deal", "token": str(token), "name": str(name), "cards": [*dealt]}:
            cards = {int(number): _card(room, cells) for number, cells in dealt}
            guest = room.guests.get(token) or Guest(next(iter(cards)), token, name)
            guest.cards |= cards
            room.seat(guest)
            room.issue(cards, time)
            return Change(Topic.DOOR, [token])
        case {"do": "move", "card": int(number), "token": str(token)}:
            guest = room.holder(number)
            room.unseat(guest, "moved")
            earlier, guest.token = guest.token, token
            room.seat(guest)
            return Change(Topic.DOOR, [earlier, token])
        case {"do": "clear", "cards": [*numbers]}:
            guests = list(map(room.holder, numbers))
            for guest in guests:
                room.unseat(guest, "cleared")
            return Change(Topic.DOOR, [guest.token for guest in guests])
        case _:
            return None


def _to_the_paper(room: Room, record: Record, time: float | None) -> Change | None:
    match record:
        case {"do": "sold", "cards": [*numbers]}:  # version 1
            room.sell(set(map(int, numbers)), time, at_start=True)
        case {"do": "sell", "cards": str(text), "at_start": bool(at_start)}:
            room.sell(set(read_ranges(text, len(room.deck))), time, at_start=at_start)
        case {"do": "take_back", "cards": str(text)}:
            room.sold -= set(read_ranges(text, len(room.deck)))
        case _:
            return None
    return Change(Topic.DOOR)


def _to_the_names(room: Room, record: Record, _: float | None) -> Change | None:
    """A guest may be renamed or removed because their name is unfit for the projector."""
    match record:
        case {"do": "rename", "card": int(number), "name": str(name)}:
            guests = [room.holder(number)]
            guests[0].name = name
            _name_claims(room.rounds, guests[0].cards, name)
        case {"do": "remove", "card": int(number)}:
            guests = [room.holder(number)]
            room.unseat(guests[0], "removed")
            _name_claims([room.round], guests[0].cards, None)
        case {"do": "restore", "cards": [*numbers]}:
            guests = [room.gone[number][0] for number in numbers]
            for guest in guests:
                room.seat(guest)
                _name_claims([room.round], guest.cards, guest.name)
        case _:
            return None
    return Change(Topic.DOOR | Topic.CLAIMS, [guest.token for guest in guests])


def _to_the_night(room: Room, record: Record, _: float | None) -> Change | None:
    match record:
        case {"do": "pace", "seconds": seconds}:  # version 1
            room.rules = room.rules.changed({"pace": seconds})
        case {"do": "rules", "changes": dict(changes)}:
            room.rules = room.rules.changed(changes)
        case {"do": "heading", "title": str(title), "letters": str(letters)}:
            room.title, room.variant = title, room.variant.lettered(letters)
        case {"do": "offer", "pattern": pattern}:
            _pattern(room, pattern)
        case {"do": "open", "started": float() | int() as started, "address": str(url)}:
            room.started, room.address = started, url
        case _:
            return None
    cannot_draw = room.rules.cage or room.rules.self_marked
    return Change(Topic.NIGHT | Topic.CALLS, list(room.guests), pauses=cannot_draw)


# Each returns None for a record that is not its own. Those that need a game follow the one
# that begins it.
_PARTS = (
    _to_the_seats,
    _to_the_games,
    _to_the_calls,
    _to_the_claims,
    _to_the_names,
    _to_the_paper,
    _to_the_night,
)


def _name_claims(rounds: Iterable[Round], cards: Collection[int], name: str | None) -> None:
    for stage in (stage for played in rounds for stage in played.stages):
        for number in stage.claims.keys() & cards:
            stage.claims[number].name = name


def _card(room: Room, cells: list[Any]) -> Card:
    card = Card(room.variant.grid.in_rows(cells))
    if card.variant.kind != room.variant.kind:
        raise ValueError("the card is not of this game")
    return card


def _pattern(room: Room, fields: Record) -> Pattern:
    grid, name = room.variant.grid, str(fields["name"])
    pattern = room.patterns[name] = Pattern.on_grid(grid, map(grid.shape, fields["shapes"]), name)
    return pattern


def _plan(room: Room, fields: Record) -> Plan:
    prizes = tuple(Prize(_pattern(room, p["pattern"]), p["reward"]) for p in fields["prizes"])
    cards = read_ranges(fields["cards"], len(room.deck)) if fields["cards"] else None
    return Plan(prizes, fields["name"], fields["colour"], cards, fields["per_book"])
