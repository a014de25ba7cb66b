"""What each record of the journal does to a room, and what that changes.

Records are kept for good: see docs/formats.md before changing one. `older` reads those of
earlier versions.
"""

import itertools
from array import array
from collections.abc import Collection
from dataclasses import replace
from enum import Flag, auto
from typing import Any, NamedTuple

from bingo.formats import deckfile
from bingo.formats.ranges import read_ranges
from bingo.model.card import Card
from bingo.model.deck import MAX_CARDS, Deck
from bingo.model.pattern import Pattern
from bingo.model.programme import PlannedGame, Prize
from bingo.session.calls import Call, CallLog
from bingo.session.claims import Draw, ReadOut, Terms
from bingo.session.games import HostedGame
from bingo.session.room import Guest, Interval, Room

Record = dict[str, Any]


class Topic(Flag):
    SESSION = auto()  # its title, letters, look and rules
    CALLS = auto()
    PRIZES = auto()
    CLAIMS = auto()
    DOOR = auto()  # guests and paper
    DESK = auto()  # anything else that only the caller sees


_WHOLE_GAME = Topic.CALLS | Topic.PRIZES | Topic.CLAIMS
_INTERVAL = Topic.SESSION | Topic.CALLS | Topic.PRIZES | Topic.DESK


class Change(NamedTuple):
    topics: Topic = Topic(0)
    tokens: Collection[str] = ()  # of the guests whose own cards or marks changed
    pauses: bool = False  # whether the caller needs a moment before any more calls


def pattern_fields(pattern: Pattern) -> Record:
    return {"name": pattern.name, "shapes": pattern.numbered_shapes}


def _prize_fields(prize: Prize) -> Record:
    jackpot = {"within": prize.within, "otherwise": prize.otherwise} if prize.within else {}
    return {"pattern": pattern_fields(prize.pattern), "reward": prize.reward, **jackpot}


def planned_fields(game: PlannedGame) -> Record:
    return {
        "name": game.name,
        "colour": game.colour,
        "cards": str(game.cards) if game.cards else None,
        "per_book": game.per_book,
        "prizes": list(map(_prize_fields, game.prizes)),
    }


def playing_for(game: HostedGame, pattern: Pattern, *, is_kept: bool) -> Record:
    """The record of that. If the present prize `is_kept`, a new one follows it."""
    for prize in (game.prize, *game.prizes):
        if (prize.pattern.name, prize.pattern) == (pattern.name, pattern):
            return {"do": "prize", "index": game.prizes.index(prize)}
    index, fields = game.prizes.index(game.prize) + is_kept, pattern_fields(pattern)
    return {"do": "add_prize", "index": index, "pattern": fields, "replaces": not is_kept}


def apply(room: Room, record: Record) -> Change:
    time = record.get("at")
    if time is not None and not 0 < time < 2**35:
        raise ValueError("its time is impossible")
    room.serial, room.last_used = room.serial + 1, time
    if record["do"] in ("call", "claim", "tie", "marks"):
        room.last_played = time or 0
    for part in _PARTS:
        if (change := part(room, record, time)) is not None:
            return change
    raise ValueError("it is not a known action")


def corrected(room: Room, record: Record) -> CallLog:
    """The calls as a correction leaves them."""
    calls = room.game.calls
    match record:
        case {"do": "correct", "start": int(start), "removed": int(removed), "labels": [*labels]}:
            time = calls.calls[start].time or record.get("at")
            return calls.spliced(start, removed, [_call(room, x, time, record) for x in labels])
        case {"do": "swap", "calls": [int(first), int(second)]}:
            return calls.swapped(first, second)
    raise ValueError("it is not a correction")


def _to_the_calls(room: Room, record: Record, time: float | None) -> Change | None:
    game = room.game
    match record:
        case {"do": "call", "label": int() | str() as label}:
            change = _make_call(room, _call(room, label, time, record))
            ended, room.interval = room.interval, None
            return change._replace(topics=change.topics | _INTERVAL) if ended else change
        case {"do": "interval", "message": str(message), "until": float() | int() | None as until}:
            room.interval = Interval(message, until)
            return Change(_INTERVAL, pauses=True)
        case {"do": "end_interval"}:
            room.interval = None
            return Change(_INTERVAL)
        case {"do": "reveal", "calls": [*indexes]}:
            game.set_calls(game.calls.revealing(indexes))
            return Change(_WHOLE_GAME, list(room.guests))
        case {"do": "forget"}:
            game.undone.pop()
            return Change(Topic.DESK)
        case {"do": "undo"}:
            game.undo(room.serial)
        case {"do": "correct" | "swap"}:
            game.correct(corrected(room, record), room.serial)
        case _:
            return None
    room.step += 1
    return Change(_WHOLE_GAME, list(room.guests), pauses=True)


def _make_call(room: Room, call: Call) -> Change:
    """It may move the game on, or complete the card of a dormant claim."""
    game = room.game

    def outlook() -> list[object]:
        return [(each.turn, each.status, each.place) for _, each in game.all_standings()]

    prize, before = game.prize, outlook()
    if old := next((old for old in game.undone if old.label == call.label), None):
        call = call._replace(is_revealed=old.is_revealed, is_hidden=old.is_hidden)
    room.note_setting()
    game.call(call, room.serial)
    room.step += 1
    if (wakes := outlook() != before) or game.prize is not prize:
        return Change(_WHOLE_GAME, list(room.guests), pauses=wakes)
    claimed = {number for each in room.games[-2:] for number in each.names}
    guests = (g for g in room.guests.values() if g.auto_mark or not claimed.isdisjoint(g.cards))
    return Change(Topic.CALLS, [guest.token for guest in guests])


def _to_the_games(room: Room, record: Record, _: float | None) -> Change | None:
    playing = room.games[-1:]
    match record:
        case {"do": "game", "plan": None}:
            room.begin(room.upcoming.pop(0), is_planned=True)
        case {"do": "game", "plan": fields}:
            room.begin(_planned(room, fields), is_planned=False)
        case {"do": "back"}:
            room.go_back()
        case {"do": "add_prize", "index": int(index), "replaces": bool(replaces)}:
            room.game.add_prize(index, pattern_of(room, record["pattern"]), replaces=replaces)
        case {"do": "prize", "index": int(index)}:
            room.game.choose(room.game.prizes[index])
        case {"do": "follow", "games": [*listed]}:
            games = tuple(_planned(room, fields) for fields in listed)
            room.followed = replace(room.followed, games=games)
            return Change()
        case {"do": "replan", "game": fields, "upcoming": [*listed]}:
            if fields:
                room.game.replan(_planned(room, fields))
            room.upcoming = [_planned(room, fields) for fields in listed]
        case _:
            return None
    room.patterns_played.add(room.game.prize.pattern.name)
    is_another = room.games[-1:] != playing
    if is_another:
        room.step += 1
    return Change(_WHOLE_GAME, list(room.guests), pauses=is_another)


def _to_the_claims(room: Room, record: Record, time: float | None) -> Change | None:
    if record["do"] not in ("claim", "tie", "accept", "withdraw"):
        return None
    game, playing = room.games[record["game"] - 1], room.game.prize
    prize, number = game.prizes[record["prize"]], int(record["card"])
    match record:
        case {"do": "claim" | "tie", "name": str() | None as name, "terms": dict(terms)}:
            if game is room.game:
                room.note_setting()
            if "labels" in record:
                game.read_backs[number] = ReadOut(tuple(record["labels"]))
            claim = game.draft(prize, number, room.face(game, number), Terms(**terms), room.serial)
            game.add_claim(prize, replace(claim, time=time), name)
            if record["do"] == "tie":
                game.tie(prize, number, record["winners"])
        case {"do": "accept"}:
            game.accept(prize, number, room.serial)
        case {"do": "withdraw"}:
            game.withdraw(prize, number, room.serial)
        case _:
            return None
    if room.game.prize is not playing:
        return Change(_WHOLE_GAME, list(room.guests), pauses=True)
    return Change(Topic.CLAIMS, pauses=record["do"] in ("claim", "tie"))


def _to_the_draws(room: Room, record: Record, time: float | None) -> Change | None:
    match record:
        case {"do": "draw", "among": [*among], "card": int() | None as card}:
            prize = room.games[record["game"] - 1].prizes[record["prize"]]
            if not {*among} <= {claim.number for claim in prize.claims} or card not in (
                None,
                *among,
            ):
                raise ValueError("those cards did not tie")
            prize.draws.append(Draw(room.serial, sorted(among), card, time))
            return Change(Topic.CLAIMS, pauses=True)
    return None


def _to_the_seats(room: Room, record: Record, time: float | None) -> Change | None:
    match record:
        case {"do": "marks", "card": int(number), "cells": [*cells]}:
            guest = room.holder(number)
            room.game.marks[number] = set(map(int, cells))
            return Change(tokens=[guest.token])
        case {"do": "auto_mark", "card": int(number), "on": bool(is_on)}:
            guest = room.holder(number)
            room.keep_marks([] if is_on else [guest])
            guest.auto_mark = is_on
            return Change(tokens=[guest.token])
        case {"do": "deal", "token": str(token), "name": str(name), "cards": [*dealt]}:
            cards = {int(number): _card(room, cells) for number, cells in dealt}
            guest = room.guests.get(token) or Guest(next(iter(cards)), token, name)
            guest.cards |= cards
            room.hands.add(cards)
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
        case {"do": "sell", "cards": str(text), "at_start": bool(at_start)}:
            room.sell(read_ranges(text, len(room.deck)), time, at_start=at_start)
        case {"do": "reserve", "cards": str(text)}:
            room.printed |= read_ranges(text, MAX_CARDS)
        case {"do": "more_cards", "cards": [*cards]}:
            deck, cells = room.deck, array("H", itertools.chain.from_iterable(cards))
            if len(cells) % deck.variant.grid.area or max(cells) > len(deck.variant.labels):
                raise ValueError("the cards are not of this game")
            room.deck = Deck(deck.variant, deck.cells + cells, deck.title, deck.id, deck.look)
            was = room.followed.deck
            grown = room.deck.revised(was.variant, was.title, was.look)
            room.followed = replace(room.followed, deck=grown)
        case {"do": "take_back", "cards": str(text)}:
            room.sold -= read_ranges(text, len(room.deck))
        case _:
            return None
    return Change(Topic.DOOR)


def _to_the_names(room: Room, record: Record, _: float | None) -> Change | None:
    guests = []
    match record:
        case {"do": "name", "card": int(number), "name": str() | None as name}:
            _name_claims(room.game, [number], name)
        case {"do": "rename", "card": int(number), "name": str(name)}:
            guests = [room.holder(number)]
            guests[0].name = name
            for game in room.games:
                _name_claims(game, guests[0].cards, name)
        case {"do": "remove", "card": int(number)}:
            guests = [room.holder(number)]
            room.unseat(guests[0], "removed")
        case {"do": "restore", "cards": [*numbers]}:
            guests = [room.gone[number][0] for number in numbers]
            for guest in guests:
                room.seat(guest)
        case _:
            return None
    return Change(Topic.DOOR | Topic.CLAIMS, [guest.token for guest in guests])


def _to_the_session(room: Room, record: Record, _: float | None) -> Change | None:
    match record:
        case {"do": "rules", "changes": dict(changes)}:
            rules = room.rules.changed(changes)
            room.keep_marks(() if rules.allows_auto_mark else room.guests.values())
            room.rules = rules
        case {"do": "deck", "changes": dict(changes), "followed": bool(is_followed)}:
            room.revise(deckfile.revised(room.deck, changes))
            if is_followed:
                deck = deckfile.revised(room.followed.deck, changes)
                room.followed = replace(room.followed, deck=deck)
            return Change(~Topic(0), list(room.guests))
        case {"do": "hold", "on": bool(is_on)}:
            room.is_held = is_on
            if not is_on and room.last_played is not None:
                room.last_played = record["at"]
        case {"do": "offer", "pattern": pattern}:
            pattern_of(room, pattern)
        case {"do": "open", "started": float() | int() as opened, "address": str(url)}:
            room.opened, room.address, room.has_ended = opened, url, False
        case {"do": "just_call"}:
            room.deck = Deck.without_cards(room.deck.balls or 0).revised(room.variant, room.title)
            room.followed = replace(room.followed, deck=room.deck)
        case {"do": "end"}:
            room.has_ended = True
        case _:
            return None
    return Change(Topic.SESSION | Topic.CALLS, list(room.guests), pauses=not room.play.draws)


# Each returns None for a record that is not its own. Those that need a game follow the one
# that begins it.
_PARTS = (
    _to_the_seats,
    _to_the_games,
    _to_the_calls,
    _to_the_claims,
    _to_the_draws,
    _to_the_names,
    _to_the_paper,
    _to_the_session,
)


def _name_claims(game: HostedGame, cards: Collection[int], name: str | None) -> None:
    game.names |= dict.fromkeys(game.names.keys() & cards, name)


def _call(room: Room, label: int | str, time: float | None, record: Record) -> Call:
    room.variant.check_call(label)
    if not room.variant.has(label):
        raise ValueError(f"{label!r} is not in the deck")
    return Call(label, time, str(record.get("clue", "")), is_hidden=room.rules.hide_until_revealed)


def _card(room: Room, cells: list[Any]) -> Card:
    card = Card(room.variant.grid.in_rows(cells))
    if card.variant.kind != room.variant.kind:
        raise ValueError("the card is not of this game")
    return card


def pattern_of(room: Room, fields: Record) -> Pattern:
    grid, name = room.variant.grid, str(fields["name"])
    pattern = room.patterns[name] = Pattern.on_grid(grid, map(grid.shape, fields["shapes"]), name)
    return pattern


def _planned(room: Room, fields: Record) -> PlannedGame:
    prizes = tuple(
        Prize(**p | {"pattern": pattern_of(room, p["pattern"])}) for p in fields["prizes"]
    )
    cards = read_ranges(fields["cards"], MAX_CARDS) if fields["cards"] else None
    return PlannedGame(prizes, fields["name"], fields["colour"], cards, fields["per_book"])
