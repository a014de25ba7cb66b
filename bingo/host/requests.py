"""What a client may ask for, by its role."""

import json
import re
import secrets

from bingo.errors import BingoError, UsageError, WriteError
from bingo.host import views
from bingo.host.connection import Connection
from bingo.host.hall import Hall, encode
from bingo.host.wire import Message

_TOKEN = re.compile(r"[A-Za-z0-9_-]{22,64}")


class _Stale(BingoError):
    """The request was written before something that has since happened, perhaps itself."""


def answer(hall: Hall, connection: Connection, text: str) -> None:
    """Act on one message. Its reply follows the changes it caused."""
    request = _parse(text)
    try:
        result = {"ok": True, **_perform(hall, connection, request)}
    except BingoError as error:
        hall.report(error)
        is_private = isinstance(error, WriteError) and connection.role != "caller"
        message = "the host cannot save that: tell the caller" if is_private else str(error)
        result = {"ok": False, "stale": isinstance(error, _Stale), "message": message}
    request_id = request.get("id") if isinstance(request.get("id"), int) else None
    reply = encode("reply", {"id": request_id, **result})
    connection.send(object(), lambda: reply)


def _parse(text: str) -> Message:
    try:
        request = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return request if isinstance(request, dict) else {}


def _perform(hall: Hall, connection: Connection, request: Message) -> Message:
    if request.get("type") == "ping":
        return {}
    match connection.role:
        case None:
            return _greet(hall, connection, request)
        case "caller":
            return _for_caller(hall, request)
        case "player":
            _for_player(hall, connection.token, request)
            return {}
    raise _not_allowed()


def _not_allowed() -> UsageError:
    return UsageError("that is not a request this client can make")


def _greet(hall: Hall, connection: Connection, request: Message) -> Message:
    result: Message = {}
    match request:
        case {"type": "hello", "role": "board"}:
            pass
        case {"type": "hello", "role": "player", "token": str(token)} if _TOKEN.fullmatch(token):
            connection.token = token
        case {"type": "hello", "role": "caller", "key": str(key)}:
            if not (key.isascii() and secrets.compare_digest(key, hall.night.settings.caller_key)):
                raise UsageError("this is not the caller's address: use the one bingo host printed")
            result["words"] = hall.night.room.deck.words
        case _:
            raise UsageError("the first message must be a hello")
    connection.role = request["role"]
    hall.admit(connection)
    return result


def _for_caller(hall: Hall, request: Message) -> Message:
    night = hall.night
    match request:
        case {"type": "call" | "undo" | "new_round", "step": int(step)}:
            if step != night.room.step:
                raise _Stale("the game has moved on since that request")
            _advance(hall, request)
        case {"type": "auto_call", "on": True}:
            if not hall.is_auto_calling:
                night.call_next()
                hall.schedule_auto_call()
        case {"type": "auto_call", "on": False}:
            hall.stop_auto_call()
        case {"type": "pace", "seconds": int(seconds)}:
            night.set_pace(int(seconds))
            _announce(hall)
        case {"type": "pattern", "name": str(name)}:
            night.set_pattern(name)
            hall.tell_everyone()
        case {"type": "check", "card": int(number)}:
            return views.verdict(night.room, number, night.card(number))
        case {"type": "award", "card": int(number)}:
            _award(hall, int(number))
        case {"type": "withdraw", "card": int(number)}:
            night.withdraw(int(number))
            hall.tell_everyone()
        case {"type": "rename", "card": int(number), "name": str(name)}:
            player = night.player(number)
            night.rename(player, name)
            _tell_about(hall, player.token)
        case {"type": "remove", "card": int(number)}:
            player = night.player(number)
            night.remove(player)
            _tell_about(hall, player.token)
        case _:
            raise _not_allowed()
    return {}


def _advance(hall: Hall, request: Message) -> None:
    match request:
        case {"type": "call", "label": str(text)}:
            hall.night.call_typed(text)
            hall.stop_auto_call()
        case {"type": "call"} if "label" not in request:
            hall.night.call_next()
            _announce(hall)
        case {"type": "undo"}:
            hall.night.undo()
            hall.stop_auto_call()
        case {"type": "new_round"}:
            hall.night.new_round()
            hall.stop_auto_call()
            hall.tell_players()
            hall.tell_callers()
        case _:
            raise _not_allowed()


def _for_player(hall: Hall, token: str, request: Message) -> None:
    """No request names a card: the connection's token is the only way to one."""
    night = hall.night
    player = night.room.by_token.get(token)
    match {"name": "", "own_card": None, **request}:
        case {"type": "join", "name": str(name), "own_card": str() | None as own_card}:
            night.join(token, name, own_card)
            hall.tell_callers()
        case {"type": "mark", "round": int(number), "cell": int(cell), "on": bool(on)} if player:
            if number != len(night.room.rounds):
                raise _Stale("that round is over")
            night.mark(player, int(cell), on)
        case {"type": "auto_mark", "on": bool(on)} if player:
            night.set_auto_mark(player, on)
        case {"type": "claim"} if player:
            _award(hall, player.number)
        case _:
            raise _not_allowed()
    hall.tell_player(token)


def _announce(hall: Hall) -> None:
    if hall.is_auto_calling:
        hall.schedule_auto_call()
    else:
        hall.tell_everyone()


def _award(hall: Hall, number: int) -> None:
    if hall.night.award(number):
        hall.stop_auto_call()


def _tell_about(hall: Hall, token: str) -> None:
    hall.tell_player(token)
    hall.tell_everyone()
    hall.tell_callers()
