"""What only the caller's page is told."""

import time
from collections.abc import Sequence

from bingo.formats.programmefile import game_fields
from bingo.host.night import calling, claiming, door, names
from bingo.host.night.prizes import Claim, Stage, Status
from bingo.host.night.room import Room
from bingo.host.night.rounds import Round
from bingo.host.pages import public
from bingo.host.session import Session
from bingo.host.wire import Message
from bingo.model.card import Card
from bingo.model.planning import minutes
from bingo.model.programme import Plan
from bingo.model.ranges import Ranges
from bingo.text import counted, listed

_MOST_GONE_SHOWN = 50


def calling_desk(session: Session) -> Message:
    room, played = session.room, session.room.round
    return {
        "seen": played.claim_count,
        "claims": [_claim(room, index, claim) for index, claim in played.claims()],
        "redo": played.undone[-1].shown if played.undone else None,
        "answers": played.calls if room.variant.clues else [],
        "prize_to_follow": played.prize_to_follow(),
        "is_planned": played.is_planned,
        "can_go_back": calling.can_go_back(room),
        "passed_over": [
            stage.title for stage in played.stages[: played.current] if not stage.places
        ],
        "join_code": room.rules.join_code,
        "network": network(session),
        "alert": session.alert,
        **_paper_and_plans(session),
    }


def network(session: Session) -> Message:
    net = session.network
    return {
        "phones": net.is_open,
        "address": net.chosen or "",
        "choices": net.choices,
        "join_url": net.lan_url,
    }


def _paper_and_plans(session: Session) -> Message:
    room, plans = session.room, [session.room.round.plan, *session.room.upcoming]
    session.lengths.forget_questions()
    expected, cards = lengths(session, plans), room.expected_cards(plans[0])
    books = room.programme.books
    games = [game_fields(p) | length for p, length in zip(plans, expected["games"], strict=True)]
    return {
        "sold": str(Ranges.of(room.sold)),
        "sold_count": len(room.sold),
        "in_play": sum(map(len, room.cards_in(room.round))),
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


def lengths(session: Session, plans: Sequence[Plan]) -> Message:
    games: list[Message] = []
    times = []
    for plan in plans:
        calls = session.lengths.game_calls(plan)
        if calls is None:
            games.append({"expected_calls": None, "minutes": None})
        else:
            times.append(minutes(plan, calls, session.room.rules.pace))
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


def _claim(room: Room, prize: int, claim: Claim) -> Message:
    stage = room.round.stages[prize]
    notes = _doubts(room, stage, claim) if claim.win else ["A call that it needed was taken back."]
    return {
        "prize": prize,
        "title": stage.title,
        "card": claim.number,
        "name": claim.name,
        "paper": claim.number not in room.holders,
        "status": claim.status,
        "place": claim.place,
        "call": claim.call,
        "late": claim.is_late,
        "note": " ".join(notes),
        "shown": None if claim.marked is None else public.claimed_card(room, claim),
        "can_accept": claim.win is not None and claim.status is not Status.GOOD,
    }


def _doubts(room: Room, stage: Stage, claim: Claim) -> list[str]:
    doubts = []
    if issue := room.late_issue(claim.number):
        clock = f" at {time.strftime('%H:%M', time.localtime(issue.time))}" if issue.time else ""
        is_this_game = issue.game == room.round.number
        when = f"after call {issue.calls} of this game" if is_this_game else "after this game"
        doubts.append(f"The card was issued{clock}, {when}.")
    if claim.win and claim.is_slow:
        doubts.append(f"Late: it was complete on call {claim.win.call}.")
    if claim.win and (first := stage.ahead_of(claim)):
        doubts.append(f"Late: {names.of_claims(first.claims)} won{names.of_call(first.call)}.")
    return doubts


def _missed_prize(played: Round, number: int, card: Card) -> list[str]:
    """Someone who shouts a call too late means the prize before this one."""
    prize = played.current - 1
    if prize < 0 or number in played.stages[prize].claims:
        return []
    stage, win = played.stages[prize], played.game(number, card, prize).win(number)
    if win is None or not stage.places or stage.was_won_before(win.call):
        return []
    call = stage.places[0].call
    return [f"It had {stage.title} on call {win.call}. To allow a tie, undo back to call {call}."]


def verdict(room: Room, number: int) -> Message:
    played, card, guest = room.round, room.card(number), room.holders.get(number)
    prize, game, earlier, can_have_it = claiming.check(room, number)
    stage, grid = played.stages[prize], room.variant.grid
    claim = earlier or Claim(number, card, guest.name if guest else None, len(played.log))
    if earlier is None:
        stage.judge(claim, played.calls)
    title, is_valid = stage.title, claiming.is_valid(room, number)
    warnings = _doubts(room, stage, claim)
    is_beaten = claim.win is not None and stage.ahead_of(claim) is not None
    marks, winning = grid.numbers(game.marked(number)), claim.cells
    if room.rules.self_marked:
        can_have_it, marks = True, room.marks(guest, number) if guest else []
        winning = winning if guest else []
    if not is_valid:
        sentence = f"Card {number} {claiming.why_invalid(room, number)}."
    elif room.rules.self_marked and claim.status is not Status.GOOD:
        sentence = f"Look at the card's own marks: it needs {stage.pattern.recipe.description}."
    elif claim.win is None:
        needs = listed(list(map(room.variant.spoken, game.needs(number))), 25)
        sentence = f"Not a bingo after {counted(len(played.log), 'call')}. {title} needs {needs}."
        warnings += _missed_prize(played, number, card)
    elif not can_have_it:
        sentence = f"Card {number} has had its prize for {title}, and this one is for another."
    elif claim.status is Status.GOOD:
        sentence = f"Announced: {title}{names.of_call(claim.call, ', ')}."
    else:
        sentence = (
            f"{'It has' if is_beaten else 'BINGO!'} {title}, complete on call {claim.win.call}."
        )
        if claim.is_late and not room.rules.late_claims_good:
            warnings.append("By your house rule, a late claim does not win.")
    if is_valid and guest is None and number not in room.sold:
        warnings.insert(0, f"Card {number} has not been sold.")
    return {
        "card": public.card(room.variant, number, card, marks, winning),
        "name": claim.name,
        "verdict": sentence,
        "warnings": warnings,
        "can_award": is_valid and can_have_it and claim.status is not Status.GOOD,
        "is_beaten": is_beaten,
        "prize": prize,
    }
