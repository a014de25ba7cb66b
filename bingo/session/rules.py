"""The house rules, which the caller may change at any time."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from bingo.errors import UsageError
from bingo.language import tr
from bingo.session.play import DRAWN, PLAYS

PACES = range(1, 121)
CARDS_ON_A_PHONE = range(1, 7)


@dataclass(frozen=True)
class Rules:
    """The journal stores changes under these names."""

    pace: int = 10
    play: str = DRAWN.name
    late_claims_good: bool = True
    traditional_calls: bool = False
    door_open: bool = True
    join_code: str = ""
    most_cards: int = 1
    hide_calls: bool = False  # from phones, so that a class must listen
    hide_until_revealed: bool = False  # from the board too, for the calls made while it is on
    auto_mark: bool = True  # If it is not allowed, a claim needs the guest's own marks too.
    own_names: bool = True
    tinted_paper: bool = False  # Each game's sheets are on paper of its colour.

    @property
    def allows_auto_mark(self) -> bool:
        """Marks would give away calls that are hidden."""
        return self.auto_mark and not self.hide_calls and PLAYS[self.play].has_calls

    def changed(self, changes: Mapping[str, Any]) -> Self:
        kinds = {field.name: field.type for field in fields(self)}
        if any(type(value) is not kinds.get(name) for name, value in changes.items()):
            raise UsageError("that is not a house rule")
        rules = replace(self, **changes)
        if rules.play not in PLAYS:
            raise UsageError("that is not a way to play")
        if rules.pace not in PACES:
            raise UsageError(tr("the pace is from 1 to {limit} seconds", limit=PACES[-1]))
        if rules.most_cards not in CARDS_ON_A_PHONE:
            raise UsageError(
                tr("a phone holds from 1 to {limit} cards", limit=CARDS_ON_A_PHONE[-1])
            )
        return rules
