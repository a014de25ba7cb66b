"""The caller's commands for calls, prizes, games and house rules."""

import random
import secrets
from collections.abc import Mapping, Sequence
from typing import TypeVar

from bingo._core.linux import linux_calls
from bingo.errors import UsageError
from bingo.formats import linuxcard
from bingo.formats.calls import Spoken
from bingo.host.night import names
from bingo.host.night.journal import pattern_fields, plan_fields
from bingo.host.night.room import Room
from bingo.host.night.rounds import Correction
from bingo.host.night.service import Night, StaleError, UnconfirmedError
from bingo.model.pattern import Pattern
from bingo.model.programme import Plan, usual_game
from bingo.model.variant import Label
from bingo.text import listed, quoted

_T = TypeVar("_T")


def draw(night: Night) -> None:
    if night.room.rules.cage:
        raise UsageError("nothing is drawn on a cage night: type each call")
    called = set(night.room.round.calls)
    left = [label for label in _order(night) if label not in called]
    if not left:
        raise UsageError("everything has been called: start a new game")
    # Drawn only now, so there is no order for anyone to learn in advance.
    _call(night, Spoken(_pick(night, left)))


def _pick(night: Night, choices: Sequence[_T]) -> _T:
    return secrets.choice(choices) if night.settings.seed is None else choices[0]


def _call(night: Night, spoken: Spoken) -> None:
    played = night.room.round
    if night.room.rules.self_marked:
        raise UsageError("there are no calls while guests mark their own cards")
    played.check_calls([*played.calls, spoken.label])
    following = played.prize_to_follow()
    moves_on = {} if following is None else {"prize": following}
    night.commit("call", label=spoken.label, **moves_on, **_clue_field(night, spoken))


def _clue_field(night: Night, spoken: Spoken) -> dict[str, str]:
    """Even if the caller typed the answer, the room is shown a clue."""
    clues = night.room.variant.clues_for.get(spoken.label)
    return {"clue": spoken.clue or _pick(night, clues)} if clues else {}


def _order(night: Night) -> Sequence[Label]:
    variant = night.room.variant
    if night.settings.seed is None:
        return variant.labels
    seed = night.settings.seed + night.room.round.number - 1
    if linuxcard.has_balls_of(variant):
        return linux_calls(seed)
    return random.Random(seed).sample(variant.labels, len(variant.labels))


def call_typed(night: Night, text: str) -> None:
    _call(night, night.read_call(text))


def reveal(night: Night, place: int | None) -> None:
    """Show the room the answer to call number `place`, or to every call."""
    log = enumerate(night.room.round.log)
    if hidden := [i for i, call in log if call.answer is None and place in (None, i + 1)]:
        night.commit("reveal", calls=hidden)


def undo(night: Night, *, is_sure: bool) -> None:
    played = night.room.round
    if not played.log:
        raise UsageError("there is no call to undo")
    _ask_first(night.room, Correction(len(played.log) - 1, 1, []), is_sure)
    night.commit("undo")


def redo(night: Night) -> None:
    if not night.room.round.undone or night.room.rules.self_marked:
        raise UsageError("there is no call to put back")
    night.commit("redo")


def correct(
    night: Night, place: int, was: Label, text: str | None, *, inserts: bool, is_sure: bool
) -> None:
    """Replace call number `place` with `text`, or put `text` before it, or remove it."""
    played = night.room.round
    if place < 1 or [call.shown for call in played.log[place - 1 : place]] != [was]:
        raise StaleError(f"call {place} has changed since then")
    spoken = None if text is None else night.read_call(text)
    labels, clue = ([spoken.label], _clue_field(night, spoken)) if spoken else ([], {})
    correction = Correction(place - 1, int(not inserts), labels)
    played.check_calls(correction.applied(played.calls))
    _ask_first(night.room, correction, is_sure)
    night.commit(
        "correct", start=correction.start, removed=correction.removed, labels=labels, **clue
    )


def _ask_first(room: Room, correction: Correction, is_sure: bool) -> None:
    if is_sure:
        return
    losses = room.round.wins_lost_by(correction)
    if lost := [f"{names.of_claim(claim)} ({stage.title})" for stage, claim in losses]:
        raise UnconfirmedError(f"this takes away the win of {listed(lost, 5)}")


def find_pattern(room: Room, name: str) -> Pattern:
    if name not in room.patterns:
        raise UsageError(f"no pattern is called {quoted(name)}")
    return room.patterns[name]


def play_for(night: Night, pattern: Pattern) -> None:
    night.commit("pattern", pattern=pattern_fields(pattern))


def move_to_prize(night: Night, index: int) -> None:
    if index not in range(len(night.room.round.stages)):
        raise UsageError("this game has no such prize")
    night.commit("prize", index=index)


def next_game(night: Night, pattern: Pattern | None, *, is_sure: bool) -> None:
    """The next in the programme, or else one like the last."""
    room, played = night.room, night.room.round
    if not is_sure:
        if any(stage.waiting for stage in played.stages):
            raise UnconfirmedError("a claim is still waiting for you")
        unwon = [stage.title for stage in played.stages if not stage.places]
        if unwon and (played.log or played.marks or played.is_planned):
            raise UnconfirmedError(f"nobody has won {listed(unwon)}")
    if room.upcoming:
        night.commit("game", plan=None)
        return
    last = played.stage.pattern
    was_usual = last.name in room.variant.usual_prizes and len(played.stages) > 1
    if pattern is None and not was_usual:
        pattern = last
    night.commit("game", plan=plan_fields(usual_game(room.variant, pattern)))


def can_go_back(room: Room) -> bool:
    """It discards this game, which may have wins without calls if guests mark their own cards."""
    has_begun = room.round.log or any(stage.is_claimed for stage in room.round.stages)
    return len(room.rounds) > 1 and not has_begun


def go_back(night: Night) -> None:
    if not can_go_back(night.room):
        raise UsageError(
            "you can go back to the last game only before this one has a call or a win"
        )
    if night.room.rules.self_marked and night.room.rounds[-2].log:
        raise UsageError("the last game had a caller: switch off the no-caller rule first")
    night.commit("back")


def replan(night: Night, plans: Sequence[Plan], *, first: int, at_start: bool = False) -> None:
    """`plans` start at game number `first`. Games that are over stay as they were played."""
    played = night.room.round
    if remaining := plans[played.number - first :]:
        played.stages_under(remaining[0])
    night.commit("programme", first=first, games=list(map(plan_fields, plans)), at_start=at_start)


def change_rules(night: Night, changes: Mapping[str, object]) -> None:
    rules = night.room.rules.changed(changes)
    if rules.self_marked and night.room.round.log:
        raise UsageError("this game has calls: start the next before letting guests mark their own")
    if rules != night.room.rules:
        night.commit("rules", changes=changes)
