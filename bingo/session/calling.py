"""The caller's commands for calls, prizes, games and house rules."""

import random
import secrets
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from bingo._core.linux import linux_calls
from bingo.errors import UsageError
from bingo.formats import linuxcard
from bingo.formats.calls import Spoken
from bingo.language import tr, tr_count
from bingo.model.pattern import Pattern
from bingo.model.programme import PlannedGame, usual_game
from bingo.model.variant import Label
from bingo.session import journal, names, records
from bingo.session.calls import Call, CallLog
from bingo.session.games import HostedGame
from bingo.session.play import PLAYS
from bingo.session.room import Room
from bingo.session.session import Session, StaleError, UnconfirmedError
from bingo.session.standings import wins_lost
from bingo.text import has_controls, listed, quoted, tidy_spaces

MAX_INTERVAL_MESSAGE = 120
INTERVAL_MINUTES = range(1, 181)
_T = TypeVar("_T")


def draw(session: Session) -> None:
    """A ball that was undone comes first, since the paper in the room has it marked."""
    game = session.room.game
    session.room.play.check_draws()
    if game.undone:
        return redo(session)
    left = [label for label in _order(session) if label not in game.calls.places]
    if not left:
        raise UsageError(tr("everything has been called: start a new game"))
    # Drawn only now, so there is no order for anyone to learn in advance.
    return _call(session, Spoken(_pick(session, left)))


def _pick(session: Session, choices: Sequence[_T]) -> _T:
    return secrets.choice(choices) if session.settings.seed is None else choices[0]


def _call(session: Session, spoken: Spoken) -> None:
    calls = session.room.game.calls
    session.room.play.check_has_calls()
    calls.spliced(len(calls), 0, [Call(spoken.label, None)])  # to refuse a repeat
    session.commit(records.Called(spoken.label, _clue(session, spoken)))


def _clue(session: Session, spoken: Spoken) -> str:
    """Even if the caller typed the answer, the room is shown a clue."""
    clues = session.room.variant.clues_for.get(spoken.label)
    return (spoken.clue or _pick(session, clues)) if clues else ""


def _order(session: Session) -> Sequence[Label]:
    variant = session.room.variant
    if session.settings.seed is None:
        return variant.labels
    seed = session.settings.seed + session.room.game.number - 1
    if linuxcard.has_balls_of(variant):
        return linux_calls(seed)
    return random.Random(seed).sample(variant.labels, len(variant.labels))


def _read(session: Session, text: str) -> Spoken:
    spoken = session.read_call(text)
    if not session.room.variant.has(spoken.label):
        raise UsageError(tr("{call} is not in the deck", call=quoted(str(spoken.label))))
    return spoken


def call_typed(session: Session, text: str) -> None:
    _call(session, _read(session, text))


def reveal(session: Session, place: int | None) -> None:
    """Show the room the answer to call number `place`, or to every call."""
    calls = enumerate(session.room.game.calls)
    if hidden := [i for i, call in calls if call.answer is None and place in (None, i + 1)]:
        session.commit(records.Revealed(hidden))


def undo(session: Session, *, is_sure: bool) -> None:
    game = session.room.game
    if not game.calls:
        raise UsageError(tr("there is no call to undo"))
    if not is_sure and (loss := _loss(game, game.calls.spliced(len(game.calls) - 1, 1))):
        raise UnconfirmedError(loss)
    session.commit(records.Undone())


def _last_undone(session: Session) -> Call:
    if not session.room.game.undone:
        raise UsageError(tr("there is no call to put back"))
    return session.room.game.undone[-1]


def redo(session: Session) -> None:
    call = _last_undone(session)
    _call(session, Spoken(call.label, call.clue))


def _cited(room: Room, call: Call) -> str:
    """The room may be able to see the caller's screen."""
    return room.variant.spoken(call.shown) if call.shown else tr("a hidden call")


def forget(session: Session, *, is_sure: bool) -> None:
    """Put the last ball that was undone back with those that have not been called."""
    name = _cited(session.room, _last_undone(session))
    if not is_sure:
        raise UnconfirmedError(
            tr("the room has seen {call}, so anyone who marked it must unmark it", call=name)
        )
    session.commit(records.Forgotten())


def correct(
    session: Session, place: int, was: Label, text: str | None, *, inserts: bool, is_sure: bool
) -> int | None:
    """Replace call number `place` with `text`, or put `text` before it, or remove it.

    If it is replaced with another of the calls, the two swap: this returns the other's place.
    """
    room, game = session.room, session.room.game
    there = game.calls.calls[place - 1 : place]
    if place < 1 or not any(was in (call.said, call.shown) for call in there):
        raise StaleError(tr("call {number} has changed since then", number=place))
    spoken = None if text is None else _read(session, text)
    labels, clue = ([spoken.label], _clue(session, spoken)) if spoken else ([], "")
    record: records.Corrected | records.Swapped
    record = records.Corrected(place - 1, int(not inserts), labels, clue)
    other, swap = None, None
    if spoken and not inserts and game.calls.places.get(spoken.label, place) != place:
        other = game.calls.places[spoken.label]
        record = records.Swapped((place - 1, other - 1))
        name = _cited(room, game.calls.calls[other - 1])
        swap = tr(
            "{call} is already call {other}, so this swaps calls {number} and {other}",
            call=name,
            number=place,
            other=other,
        )
    loss = _loss(game, journal.corrected(room, record))
    both = (
        swap and loss and tr("{warning}, and {second_warning}", warning=swap, second_warning=loss)
    )
    if not is_sure and (doubt := both or swap or loss):
        raise UnconfirmedError(doubt)
    session.commit(record)
    return other


def _loss(game: HostedGame, calls: CallLog) -> str | None:
    trial = game.with_calls(calls)
    lost = [
        f"{names.of_card(game, each.number)} ({prize.title})"
        for prize in game.prizes
        for each in wins_lost(game.standings(prize), trial.standings(prize))
    ]
    if lost:
        return tr("this takes away the win of {winners}", winners=listed(lost, 5))
    for prize in game.prizes:
        limit, before, after = prize.planned.within, game.standings(prize), trial.standings(prize)
        if limit and before.first and after.first:
            was, now = before.first[0].call or 0, after.first[0].call or 0
            if was <= limit < now:
                return tr(
                    "this moves the win of {prize} to call {number}, too late for the jackpot",
                    prize=prize.title,
                    number=now,
                )
    return None


def start_interval(session: Session, message: str, minutes: int | None) -> None:
    """It lasts until it is ended, or until the next call, whatever its countdown says."""
    message = tidy_spaces(message)
    if len(message) > MAX_INTERVAL_MESSAGE or has_controls(message):
        raise UsageError(
            tr("a message is up to {limit} printable characters", limit=MAX_INTERVAL_MESSAGE)
        )
    if minutes is not None and minutes not in INTERVAL_MINUTES:
        raise UsageError(tr("a countdown is from 1 to {limit} minutes", limit=INTERVAL_MINUTES[-1]))
    until = None if minutes is None else round(time.time() + 60 * minutes, 1)
    session.commit(records.IntervalBegun(message, until))


def end_interval(session: Session) -> None:
    if session.room.interval:
        session.commit(records.IntervalEnded())


def find_pattern(room: Room, name: str) -> Pattern:
    if name not in room.patterns:
        raise UsageError(f"no pattern is called {quoted(name)}")
    return room.patterns[name]


def play_for(session: Session, pattern: Pattern) -> None:
    game = session.room.game
    session.commit(journal.playing_for(game, pattern, is_kept=bool(game.prize.claims)))


def move_to_prize(session: Session, index: int) -> None:
    session.room.game.prize_numbered(index)
    session.commit(records.PrizeChosen(index))


def next_game(session: Session, pattern: Pattern | None, *, is_sure: bool) -> None:
    """The next in the programme, or else one for `pattern`, or else one like the last."""
    room, game = session.room, session.room.game
    if not is_sure:
        if any(game.standings(prize).waiting for prize in game.prizes):
            raise UnconfirmedError(tr("a claim is still waiting for you"))
        unwon = [prize.title for prize in game.prizes if not game.is_won(prize)]
        if unwon and (game.calls or game.marks or game.is_planned):
            raise UnconfirmedError(tr("nobody has won {prizes}", prizes=listed(unwon)))
    if room.upcoming:
        session.commit(records.GameBegun(None))
        return
    patterns = [pattern] if pattern else [prize.pattern for prize in game.prizes]
    session.commit(records.GameBegun(journal.stored(usual_game(room.variant, *patterns))))


def can_go_back(room: Room) -> bool:
    """It discards this game, which may have wins without calls if guests mark their own cards."""
    game = room.game
    is_claimed = any(game.is_won(p) or game.standings(p).waiting for p in game.prizes)
    return len(room.games) > 1 and not (game.calls or is_claimed)


def go_back(session: Session, *, is_sure: bool) -> None:
    room = session.room
    if not can_go_back(room):
        raise UsageError(
            tr("you can go back to the last game only before this one has a call or a win")
        )
    if room.games[-2].calls and not room.play.has_calls:
        raise UsageError(tr("the last game had a caller: switch off the no-caller rule first"))
    if room.game.undone and not is_sure:
        seen = listed([_cited(room, call) for call in reversed(room.game.undone)], 5)
        raise UnconfirmedError(
            tr("the room has seen {calls} in this game, and that will be forgotten", calls=seen)
        )
    session.commit(records.WentBack())


def replan(session: Session, games: Sequence[PlannedGame], is_sure: bool) -> None:
    """`games` start with this one."""
    check_replan(session.room, games[0], is_sure=is_sure)
    session.commit(journal.replanning(games[0], games[1:]))


def check_replan(room: Room, planned: PlannedGame, *, is_sure: bool) -> None:
    room.game.check_keeps_claims(planned)
    if not is_sure and (rewritten := list(_rewards_rewritten(room.game, planned))):
        raise UnconfirmedError(
            tr("this changes the record of a prize: {wins}", wins=listed(rewritten, 3))
        )


def _rewards_rewritten(game: HostedGame, planned: PlannedGame) -> Iterator[str]:
    for hosted, prize in zip(game.matched(planned), planned.prizes, strict=True):
        if hosted and (first := game.standings(hosted).first):
            reward = game.reward_of(hosted, first[0])
            if reward != prize.reward_on(first[0].call):
                yield tr_count(
                    "{winners} won {reward}",
                    "{winners} won {reward}",
                    names.count_winners(game.names, first),
                    winners=names.of_winners(game.names, first),
                    reward=quoted(reward or hosted.title, 80),
                )


def change_rules(session: Session, changes: Mapping[str, object]) -> None:
    rules = session.room.rules.changed(changes)
    if session.room.game.calls and not PLAYS[rules.play].has_calls:
        raise UsageError(
            tr("this game has calls: start the next before letting guests mark their own")
        )
    if not (session.room.game.source.is_deck or PLAYS[rules.play].has_calls):
        raise UsageError(tr("this session has no cards on phones, so it needs a caller"))
    if rules != session.room.rules:
        session.commit(records.RulesChanged(dict(changes)))
