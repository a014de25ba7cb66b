"""What the caller's page may ask.

A request says what its sender could see (the game, the call, the claims so far), so that one
which is doubled, or crosses with news, is refused instead of doing something else.
"""

import functools
from typing import Any, TypedDict

from bingo.formats.gametables import GameReader
from bingo.formats.ranges import read_books, read_ranges
from bingo.host import report
from bingo.host.dialect import Result
from bingo.host.host import Host
from bingo.host.pages import caller_views, check, editor, read_back, sound
from bingo.host.requests import not_allowed
from bingo.host.wire import Message
from bingo.language import tr
from bingo.model.programme import PlannedGame
from bingo.model.ranges import Ranges
from bingo.model.variant import Label
from bingo.session import calling, claiming, door, names, ruling
from bingo.session.games import HostedGame
from bingo.session.room import Room
from bingo.session.session import Session, StaleError, UnconfirmedError

_NO_NUMBER = 0
_AT_THE_DOOR = ("rules", "sell", "take_back", "rename", "remove", "clear_absent", "restore")


class ReportFile(TypedDict):
    text: str
    filename: str


class Correction(TypedDict):
    swapped_with: int | None


class Cleared(TypedDict):
    guests: list[int]


def perform(host: Host, request: Message) -> Result:
    match request:
        case {"type": "check", "card": int(number)}:
            host.stop_auto_call()
            verdict = check.verdict(host.room, int(number))
            if not request.get("again"):
                host.show_checking(int(number))
            return verdict
        case {"type": "check", "card": str(text)}:
            host.stop_auto_call()
            verdict = read_back.verdict(host.session, text)
            if not request.get("again"):
                host.show_checking(_NO_NUMBER)
            return verdict
        case {"type": "end_interval"}:
            calling.end_interval(host.session)
        case {"type": "check", "card": None}:
            host.show_checking(None)
        case {"type": "auto_call", "on": False}:
            host.stop_auto_call()
        case {"type": "network", "phones": bool(is_open), "address": str(address)}:
            return host.change_network(is_open, address)
        case {"type": "estimate", "games": [*games]}:
            return _estimate(host, _games(host.room, games))
        case {"type": "report", "format": "page"}:
            return report.page(host.session)
        case {"type": "report", "format": str(kind)} if kind in report.FORMATS:
            text = report.written(host.session, kind)
            return ReportFile(text=text, filename=report.filename(host.session, kind))
        case {"type": str(kind)} if kind in sound.REQUESTS:
            return sound.perform(host, request)
        case {"type": kind} if kind in _AT_THE_DOOR:
            return _at_the_door(host, request)
        case {"game": int(game)}:
            _check_is_current(host, game, request)
            return _in_the_game(host, request)
        case _:
            raise not_allowed()
    return None


def _check_is_current(host: Host, game: int, request: Message) -> None:
    host.session.check_game(game)
    claims = host.room.game.claim_count
    if request.get("seen", claims) != claims:
        raise StaleError(tr("someone has just called BINGO, so that was not done"))


def _in_the_game(host: Host, request: Message) -> Result:
    request = {"name": "", "place": None, **request}
    is_sure = request.get("sure") is True
    match request.get("type"):
        case "draw_tie" | "share_tie":
            _about_a_tie(host.session, request, is_sure=is_sure)
        case "interval" | "prize" | "pattern" | "next_game" | "go_back" | "programme":
            _about_games(host, request, is_sure=is_sure)
        case "award" | "tie" | "withdraw" | "accept" | "name_winner":
            _about_claims(host.session, request, is_sure=is_sure)
        case _:
            return _about_calls(host, request, is_sure=is_sure)
    return None


def _about_calls(host: Host, request: Message, *, is_sure: bool) -> Result:
    session, made = host.session, len(host.room.game.calls)
    match request:
        case {"type": "call", "label": str(text)}:
            calling.call_typed(session, text)
            host.stop_auto_call()
        case {"type": "call", "place": int(place)}:
            if place != made + 1:
                raise StaleError(
                    tr("call {call} was already made", call=place)
                    if place <= made
                    else tr("a call was undone")
                )
            calling.draw(session)
        case {"type": "auto_call", "on": True}:
            host.start_auto_call()
        case {"type": "undo", "place": int(place)}:
            host.stop_auto_call()
            if place != made and made:
                raise StaleError(
                    tr("nothing was undone, since the last call is now call {call}", call=made)
                )
            calling.undo(session, is_sure=is_sure)
        case {"type": "reveal", "place": int() | None as call}:
            calling.reveal(session, call)
        case {"type": "redo"}:
            calling.redo(session)
        case {"type": "forget"}:
            calling.forget(session, is_sure=is_sure)
        case {"type": "correct", "place": int(place), "label": str() | None as text}:
            was, inserts = _was(request), request.get("insert") is True
            other = calling.correct(session, place, was, text, inserts=inserts, is_sure=is_sure)
            return Correction(swapped_with=other)
        case _:
            raise not_allowed()
    return None


def _was(request: Message) -> Label:
    """The call that its sender could see in the place to be corrected."""
    if not isinstance(was := request.get("was"), Label):
        raise not_allowed()
    return was


def _about_games(host: Host, request: Message, *, is_sure: bool) -> None:
    session, room = host.session, host.room
    match request:
        case {"type": "prize", "index": int(index)}:
            calling.move_to_prize(session, int(index))
        case {"type": "pattern", "name": str(name)}:
            calling.play_for(session, calling.find_pattern(room, name))
        case {"type": "next_game"}:
            host.stop_auto_call()
            picked = request.get("pattern")
            pattern = calling.find_pattern(room, str(picked)) if picked else None
            calling.next_game(session, pattern, is_sure=is_sure)
        case {"type": "interval", "message": str(message), "minutes": int() | None as minutes}:
            calling.start_interval(session, message, minutes)
            host.show_checking(None)
        case {"type": "go_back"}:
            calling.go_back(session, is_sure=is_sure)
        case {"type": "programme", "games": [*games]}:
            host.replan(_games(room, games), is_sure)
        case _:
            raise not_allowed()


def _about_claims(session: Session, request: Message, *, is_sure: bool) -> None:
    match request:
        case {"type": "name_winner", "card": int(number), "name": str(name)}:
            ruling.name_winner(session, int(number), name)
        case {
            "type": "award" | "tie" as kind,
            "prize": int(index),
            "card": str(text),
            "name": str(name),
        }:
            prize, ties = session.room.game.prize_numbered(int(index)), kind == "tie"
            claiming.announce_read_back(session, prize, text, name, ties=ties, is_sure=is_sure)
        case {"type": kind, "prize": int(index), "card": int(number), "name": str(name)}:
            game = _game_of(session.room, request)
            about = (session, game, game.prize_numbered(int(index)), int(number))
            match kind:
                case "award":
                    ruling.award(*about, name, is_sure=is_sure)
                case "tie":
                    ruling.tie(*about, name)
                case "accept":
                    ruling.accept(*about, is_sure=is_sure)
                case "withdraw":
                    ruling.withdraw(*about, is_sure=is_sure)
        case _:
            raise not_allowed()


def _about_a_tie(session: Session, request: Message, *, is_sure: bool) -> None:
    game = session.room.game
    seen = (request.get("prize"), request.get("among"), request.get("drawn"))
    ties = (t for t in caller_views.ties(game) if (t["prize"], t["among"], t["drawn"]) == seen)
    if (tie := next(ties, None)) is None:
        raise StaleError(tr("that tie has changed since then, so nothing was done"))
    prize = game.prizes[tie["prize"]]
    if request["type"] == "draw_tie":
        if not is_sure:
            raise UnconfirmedError(
                tr("the board will draw one winner of {prize} by chance", prize=prize.title)
            )
        ruling.draw_for_tie(session, game, prize)
    elif tie["drawn"] is not None:
        if not is_sure:
            winner = names.of_card(game, tie["drawn"])
            raise UnconfirmedError(
                tr(
                    "the room has seen {winner} win the draw, and the report will say so",
                    winner=winner,
                )
            )
        ruling.share_tie(session, game, prize)


def _game_of(room: Room, request: Message) -> HostedGame:
    """This game, or the one before."""
    for game in room.games[-2:]:
        if game.number == request.get("of_game", room.game.number):
            return game
    raise not_allowed()


def _at_the_door(host: Host, request: Message) -> Result:
    session, room = host.session, host.room
    match request:
        case {"type": "rules", "changes": dict(changes)} if "join_code" not in changes:
            needs_code = changes.pop("needs_code", bool(room.rules.join_code))
            calling.change_rules(session, changes)
            door.require_code(session, needs_code is True)
        case {"type": "sell"}:
            useless = door.in_no_game(room.programme.games, cards := _paper(room, request))
            if useless and request.get("sure") is not True:
                raise UnconfirmedError(
                    tr("no game takes these cards, so they cannot win: {cards}", cards=useless)
                )
            door.sell(session, cards)
        case {"type": "take_back"}:
            door.take_back(session, _paper(room, request))
        case {"type": "rename", "guest": int(number), "name": str(name)}:
            door.rename(session, room.holder(number), name)
        case {"type": "remove", "guest": int(number)}:
            door.remove(session, room.holder(number))
        case {"type": "clear_absent"}:
            absent = [guest for token, guest in room.guests.items() if token not in host.online]
            door.clear(session, absent)
            return Cleared(guests=[guest.number for guest in absent])
        case {"type": "restore", "guests": [*numbers]}:
            door.restore(session, [number for number in numbers if type(number) is int])
        case _:
            raise not_allowed()
    return None


def _paper(room: Room, request: Message) -> Ranges:
    match request:
        case {"cards": str(text)}:
            return read_ranges(text, len(room.deck))
        case {"books": str(text)}:
            programme = room.programme
            return programme.cards_in(read_books(text, programme))
    raise not_allowed()


def _games(room: Room, games: list[Any]) -> list[PlannedGame]:
    find = functools.partial(calling.find_pattern, room)
    return GameReader(room.variant, len(room.deck), find).games(games, room.game.number)


async def _estimate(host: Host, games: list[PlannedGame]) -> editor.Lengths:
    await host.lengths.prepare(games)
    return caller_views.lengths(host, games)
