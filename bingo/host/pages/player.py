"""A guest's page: their own cards and standing, and what they may ask."""

from bingo.errors import UsageError
from bingo.host.dialect import not_allowed
from bingo.host.night import claiming, door, names
from bingo.host.night.prizes import Claim, Stage, Status
from bingo.host.night.room import Guest, Room
from bingo.host.night.rounds import Round
from bingo.host.night.service import Night
from bingo.host.pages import public
from bingo.host.session import Session
from bingo.host.wire import Message
from bingo.text import listed


def you(session: Session, token: str) -> Message:
    room, guest = session.room, session.room.guests.get(token)
    if guest is None:
        return {"cards": [], "gone": room.departures.get(token)}
    claims = [
        (index, stage, stage.claims[number])
        for index, stage in enumerate(room.round.stages)
        for number in guest.cards
        if number in stage.claims
    ]
    claims.sort(key=lambda entry: (entry[2].call, entry[2].time or 0))
    winning = {claim.number: claim.cells for _, _, claim in claims if claim.status is Status.GOOD}
    marks = {number: room.marks(guest, number) for number in guest.cards}
    unclaimed = claiming.unclaimed_wins(room, marks) if room.is_auto_marked(guest) else ()
    return {
        "name": guest.name,
        "code": door.code_of(session.night, guest),
        "auto_mark": room.is_auto_marked(guest),
        "cards": [
            public.card(room.variant, number, card, marks[number], winning.get(number, ()))
            for number, card in guest.cards.items()
        ],
        "to_claim": [{"card": number, "title": stage.title} for number, stage in unclaimed],
        "claims": [_claim(guest, index, stage, claim) for index, stage, claim in claims],
    }


def _claim(guest: Guest, prize: int, stage: Stage, claim: Claim) -> Message:
    headline, detail = _standing(guest, stage, claim)
    return {
        "prize": prize,
        "card": claim.number,
        "status": claim.status,
        "place": claim.place,
        "headline": headline,
        "detail": detail,
    }


def _standing(guest: Guest, stage: Stage, claim: Claim) -> tuple[str, str]:
    title = stage.title
    if claim.win is None:
        return "Claim withdrawn", f"{title}: a call that it needed was taken back."
    if claim.status is Status.WITHDRAWN:
        judge = "caller" if claim.call else "organiser"
        return "Claim withdrawn", f"{title}: the {judge} withdrew it."
    if claim.status is Status.WAITING and claim.marked is not None:
        return "Waiting for the organiser", "They can see your card, and will confirm it."
    if claim.status is Status.WAITING:
        return "Waiting for the caller", "Your card was issued after this game began."
    facts = []
    if first := stage.ahead_of(claim):
        facts.append(
            f"{names.of_claims(first.claims)} came first{names.of_call(first.call, ', ')}."
        )
    if claim.is_slow:
        facts.append(f"Your card was complete on call {claim.win.call}.")
    if facts and claim.call:
        facts.append(f"Your claim was late, on call {claim.call}.")
    if claim.status is Status.LATE:
        return "Too late", " ".join(facts)
    if claim.place != 1:
        return "Good, but not first", " ".join(facts)
    is_tie = any(other.number not in guest.cards for other in stage.places[0].claims)
    won = f"{title} ({stage.prize.reward})" if stage.prize.reward else title
    summary = f"{won}{names.of_call(claim.call, ', in a tie ' if is_tie else ', ')}."
    return "You won!", " ".join([summary, *facts])


def perform(session: Session, token: str, request: Message) -> None:
    night, guest = session.night, session.room.guests.get(token)
    match {"name": "", "count": 1, "code": "", **request}:
        case {"type": "join", "name": str(name), "count": int(count), "code": str(code)}:
            door.join(night, token, name, code=code, count=count)
        case {"type": "recover", "code": str(code)}:
            door.recover(night, token, code)
        case filled if guest:
            _as_a_guest(night, guest, filled)
        case _:
            raise not_allowed()


def _as_a_guest(night: Night, guest: Guest, request: Message) -> None:
    match request:
        case {"type": "mark", "game": int(game), "card": int(n), "cell": int(cell), "on": bool(on)}:
            night.check_game(game)
            door.mark(night, guest, int(n), int(cell), on)
        case {"type": "take", "count": int(count)}:
            door.take(night, guest, count)
        case {"type": "auto_mark", "on": bool(on)}:
            door.set_auto_mark(night, guest, on)
        case {"type": "claim", "game": int(game)}:
            night.check_game(game)
            try:
                claiming.claim(night, guest)
            except claiming.NotYetError as error:
                raise UsageError(_what_is_lacking(night.room, guest, error)) from None
        case _:
            raise not_allowed()


def _what_is_lacking(room: Room, guest: Guest, error: claiming.NotYetError) -> str:
    played, name = room.round, room.variant.spoken
    title = played.stage.title
    if not error.needs:
        return f"{error}: this card has had its prize for {title}, and this one is for another"
    whose = f"card {error.card}" if len(guest.cards) > 1 else "your card"
    facts = [f"{error}. For {title}, {whose} needs {listed(list(map(name, error.needs)), 5)}"]
    marked = dict.fromkeys(label for n in guest.cards for label in room.marked_labels(guest, n))
    if room.rules.self_marked:
        return facts[0]
    if mistakes := [name(label) for label in marked if label not in played.calls]:
        facts.append(f"Marked but not called: {listed(mistakes, 5)}")
    elif won := [index for index in range(played.current) if played.stages[index].places]:
        facts.append(_already_won(played, guest, won[-1]))
    return ". ".join(facts)


def _already_won(played: Round, guest: Guest, prize: int) -> str:
    stage = played.stages[prize]
    first = stage.places[0]
    fact = f"{stage.title} was won on call {first.call}"
    has_it = any(played.game(n, card, prize).win(n) for n, card in guest.cards.items())
    if has_it and guest.cards.keys().isdisjoint(stage.claims):
        return f"{fact} by {names.of_claims(first.claims)}, so you are too late for that"
    return fact
