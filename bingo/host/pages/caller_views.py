"""What only the caller's page is told."""

from collections.abc import Sequence

from bingo.formats.programmefile import game_fields
from bingo.host.night import calling, claiming, door
from bingo.host.night.claims import HostedPrize, Status
from bingo.host.night.room import Room
from bingo.host.night.standings import Standing
from bingo.host.pages import check, public
from bingo.host.session import Session
from bingo.host.wire import Message
from bingo.model.planning import minutes
from bingo.model.programme import PlannedGame

_MOST_GONE_SHOWN = 50


def calling_desk(session: Session) -> Message:
    room, game = session.room, session.room.game
    following, earlier = game.prize_to_follow, game.prizes[: game.prizes.index(game.prize)]
    return {
        "seen": game.claim_count,
        "claims": [_claim(room, prize, standing) for prize, standing in game.all_standings()],
        "checking": session.checking,
        "undone": [call.shown for call in reversed(game.undone)],
        "answers": game.calls.labels if room.variant.clues else [],
        "prize_to_follow": following and game.prizes.index(following),
        "is_planned": game.is_planned,
        "can_go_back": calling.can_go_back(room),
        "passed_over": [prize.title for prize in earlier if not game.is_won(prize)],
        "join_code": room.rules.join_code,
        "network": network(session),
        "alert": session.alert,
        **_paper_and_programme(session),
    }


def network(session: Session) -> Message:
    net = session.network
    return {
        "phones": net.is_open,
        "address": net.chosen or "",
        "choices": net.choices,
        "join_url": net.lan_url,
    }


def _paper_and_programme(session: Session) -> Message:
    room, planned = session.room, [session.room.game.planned, *session.room.upcoming]
    session.lengths.forget_questions()
    expected, cards = lengths(session, planned), room.expected_cards(planned[0])
    books = room.programme.books
    games = [game_fields(p) | length for p, length in zip(planned, expected["games"], strict=True)]
    return {
        "sold": str(room.sold),
        "sold_count": len(room.sold),
        "in_play": len(room.paper_in(planned[0])) + len(room.holders),
        "books": {"count": books, "sold": str(door.sold_books(room))} if books else None,
        "deck_size": len(room.deck),
        "programme": {"games": games, "minutes": expected["minutes"]},
        "patterns": [
            {
                "name": name,
                "title": p.recipe.title,
                "expected_calls": session.lengths.calls(p, cards),
            }
            for name, p in room.patterns.items()
        ],
    }


def lengths(session: Session, planned: Sequence[PlannedGame]) -> Message:
    games: list[Message] = []
    times = []
    for game in planned:
        calls = session.lengths.game_calls(game)
        if calls is None:
            games.append({"expected_calls": None, "minutes": None})
        else:
            times.append(minutes(game, calls, session.room.rules.pace))
            games.append({"expected_calls": calls, "minutes": round(times[-1], 1)})
    return {"games": games, "minutes": round(sum(times)) if len(times) == len(games) else None}


def guests(session: Session) -> Message:
    room = session.room
    gone = [guest for guest, _ in room.gone.values()][-_MOST_GONE_SHOWN:]
    return {
        "present": [
            {
                "number": guest.number,
                "name": guest.name,
                "cards": list(guest.cards),
                "online": token in session.online,
                "code": door.code_of(session.night, guest),
            }
            for token, guest in room.guests.items()
        ],
        "gone": [{"number": guest.number, "name": guest.name} for guest in reversed(gone)],
    }


def _claim(room: Room, prize: HostedPrize, standing: Standing) -> Message:
    game, number = room.game, standing.number
    notes = check.doubts(room, game, prize, standing)
    if standing.is_dormant:
        notes = ["A call that it needs was taken back."]
    is_beaten = game.is_won(prize) and standing.place != 1 and not standing.is_dormant
    return {
        "prize": game.prizes.index(prize),
        "title": prize.title,
        "card": number,
        "name": game.names[number],
        "paper": number not in room.hands.cards or number in room.sold,
        "status": standing.status,
        "is_dormant": standing.is_dormant and not standing.is_withdrawn_by_ruling,
        "place": standing.place,
        "call": standing.call,
        "late": standing.is_late,
        "note": " ".join(notes),
        "shown": None if standing.call is not None else public.claimed_card(room, game, standing),
        "can_accept": not standing.is_dormant and standing.status is not Status.GOOD,
        "can_tie": is_beaten and not claiming.has_had_its_prize(game, number, prize),
    }
