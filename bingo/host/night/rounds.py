"""One game of the night as it is played: its calls, prizes and marks."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from bingo.errors import UsageError
from bingo.host.night.prizes import Claim, Stage
from bingo.model.calls import Calls
from bingo.model.card import Card
from bingo.model.game import Game, replayed
from bingo.model.pattern import Pattern
from bingo.model.programme import Plan, Prize
from bingo.model.variant import Label, Variant
from bingo.text import quoted


class Call(NamedTuple):
    label: Label
    time: float | None
    clue: str = ""
    is_revealed: bool = False
    left_prize: int | None = None  # the one that it moved the game on from

    @property
    def shown(self) -> Label:
        return self.clue or self.label

    @property
    def answer(self) -> Label | None:
        """What the room may know of its label."""
        return self.label if self.is_revealed or not self.clue else None


class Correction(NamedTuple):
    """From index `start`, `removed` calls give way to `labels`."""

    start: int
    removed: int
    labels: list[Label]

    def applied(self, calls: list[Label]) -> list[Label]:
        return calls[: self.start] + self.labels + calls[self.start + self.removed :]

    def shifted(self, call_count: int) -> int:
        """The same moment of the game, counted in the corrected calls."""
        if call_count <= self.start:
            return call_count
        return call_count + len(self.labels) - self.removed


class Round:
    def __init__(self, number: int, variant: Variant, plan: Plan, is_planned: bool) -> None:
        self.number = number
        self.is_planned = is_planned
        self.log: list[Call] = []
        self.undone: list[Call] = []
        self.stages = [Stage(prize) for prize in plan.prizes]
        self.current = 0
        self.marks: dict[int, set[int]] = {}
        self.claim_count = 0
        self.final_cards: tuple[frozenset[int], frozenset[int]] | None = None  # paper, phones
        self._variant = variant
        self._plan = plan

    @property
    def plan(self) -> Plan:
        return replace(self._plan, prizes=tuple(stage.prize for stage in self.stages))

    @property
    def calls(self) -> list[Label]:
        return [call.label for call in self.log]

    @property
    def answers(self) -> list[Label]:
        """The labels that the room knows to have been called."""
        return [call.answer for call in self.log if call.answer is not None]

    @property
    def stage(self) -> Stage:
        return self.stages[self.current]

    def claims(self) -> Iterator[tuple[int, Claim]]:
        """Each with the index of its prize."""
        return (
            (i, claim) for i, stage in enumerate(self.stages) for claim in stage.claims.values()
        )

    def open_prizes(self) -> list[int]:
        """Moving on does not close a prize to ties: only the next call does."""
        return [
            index
            for index, stage in enumerate(self.stages)
            if index == self.current or self._can_be_tied(stage)
        ]

    def _can_be_tied(self, stage: Stage) -> bool:
        made = len(self.log)
        was_just_left = (stage.closed_after or 0) >= made > 0
        return was_just_left and stage.is_claimed and not stage.was_won_before(made)

    def prize_to_follow(self) -> int | None:
        """What the next call moves on to, in a game that was planned with several prizes."""
        is_settled = self.log and self.stage.places and not self.stage.waiting
        if not is_settled or len(self._plan.prizes) == 1:
            return None
        later = range(self.current + 1, len(self.stages))
        return next((index for index in later if not self.stages[index].places), None)

    def game(self, number: int, card: Card, prize: int | None = None) -> Game:
        stage = self.stage if prize is None else self.stages[prize]
        return replayed({number: card}, stage.pattern, self.calls)

    def check_calls(self, labels: list[Label]) -> None:
        Calls(self._variant, labels)
        for label in labels:
            if not self._variant.has(label):
                raise UsageError(f"{quoted(str(label))} is not in the deck")

    def call(self, label: Label, time: float | None, clue: str, prize: int | None) -> None:
        self.check_calls([*self.calls, label])
        self._forget_undone()
        self._add(Call(label, time, clue), prize)

    def _add(self, call: Call, prize: int | None) -> None:
        """With a `prize`, the game moves on to that first."""
        left_prize = None
        if prize is not None:
            left_prize = self.current
            self.move_to(prize)
        self.log.append(call._replace(left_prize=left_prize))

    def reveal(self, indexes: Iterable[int]) -> None:
        for index in indexes:
            self.log[index] = self.log[index]._replace(is_revealed=True)

    def undo(self) -> None:
        self.undone.append(self.log.pop())
        left = self.undone[-1].left_prize
        if left is not None and left < self.current:
            self.move_to(left)
        self._judge_again()

    def redo(self) -> None:
        call = self.undone.pop()
        self._add(call, None if call.left_prize is None else self.prize_to_follow())
        self._judge_again()

    def correct(self, correction: Correction, time: float | None, clue: str) -> None:
        start, removed, labels = correction
        self.check_calls(correction.applied(self.calls))
        self._forget_undone()
        time = self.log[start].time or time
        self.log[start : start + removed] = [Call(label, time, clue) for label in labels]
        for stage in self.stages:
            stage.opened_after = correction.shifted(stage.opened_after)
            stage.closed_after = stage.closed_after and correction.shifted(stage.closed_after)
            for claim in stage.claims.values():
                claim.made_after = correction.shifted(claim.made_after)
        self._judge_again()

    def wins_lost_by(self, correction: Correction) -> Iterator[tuple[Stage, Claim]]:
        calls = correction.applied(self.calls)
        for stage in self.stages:
            trial = stage.copy()
            trial.opened_after = correction.shifted(stage.opened_after)
            for claim in trial.claims.values():
                claim.made_after = correction.shifted(claim.call)
            trial.judge_all(calls)
            yield from ((stage, claim) for claim in stage.wins_lost_in(trial))

    def _forget_undone(self) -> None:
        """The game goes on from here, so claims that only undone calls made good never were."""
        if not self.undone:
            return
        self.undone, made = [], len(self.log)
        for stage in self.stages:
            stage.opened_after = min(stage.opened_after, made)
            stage.closed_after = stage.closed_after and min(stage.closed_after, made)
            stage.claims = {n: c for n, c in stage.claims.items() if c.win or c.made_after <= made}
            for claim in stage.claims.values():
                claim.made_after = claim.call

    def _judge_again(self) -> None:
        for stage in self.stages:
            stage.judge_all(self.calls)

    def move_to(self, index: int) -> None:
        stage = self.stages[index]
        if stage is not self.stage:
            self.stage.closed_after = len(self.log)
            if not stage.claims:
                stage.opened_after = len(self.log)
            self.current = index

    def play_for(self, pattern: Pattern) -> None:
        """A prize that has been claimed stays, and the new one follows it."""
        patterns = [(stage.pattern.name, stage.pattern) for stage in self.stages]
        if patterns[self.current] == (pattern.name, pattern):
            return
        if (pattern.name, pattern) in patterns:
            self.move_to(patterns.index((pattern.name, pattern)))
        elif self.stage.claims:
            self.stages.insert(self.current + 1, Stage(Prize(pattern)))
            self.move_to(self.current + 1)
        else:
            prize = replace(self.stage.prize, pattern=pattern)
            self.stages[self.current] = Stage(prize, opened_after=len(self.log))

    def stages_under(self, plan: Plan) -> list[Stage]:
        """The prizes of `plan`, each with the claims already made for it."""
        left, stages = list(self.stages), []
        for prize in plan.prizes:
            same = next((stage for stage in left if stage.pattern == prize.pattern), None)
            left = [stage for stage in left if stage is not same]
            stages.append(replace(same, prize=prize) if same else Stage(prize))
        for stage in left:
            if stage.is_claimed:
                title = quoted(stage.title)
                raise UsageError(f"{title} has been claimed in game {self.number}, so it must stay")
        return stages

    def replan(self, plan: Plan) -> None:
        playing, stages = self.stage, self.stages_under(plan)
        kept = [i for i, stage in enumerate(stages) if stage.claims is playing.claims]
        unwon = [i for i, stage in enumerate(stages) if not stage.places]
        self._plan, self.stages, self.is_planned = plan, stages, True
        if kept and self.log:
            self.current = kept[0]
        else:
            self.current = unwon[0] if unwon else len(stages) - 1
        if not kept:
            self.stage.opened_after = len(self.log)
