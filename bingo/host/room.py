"""The state of a night. It changes only by `apply`, so replaying the journal restores it."""

from dataclasses import dataclass, field

from bingo.host.wire import Message, pattern_from_json
from bingo.model.card import Card
from bingo.model.deck import Deck
from bingo.model.game import Game, replayed
from bingo.model.pattern import Pattern, built_in
from bingo.model.variant import Label

DEFAULT_PACE = 10


@dataclass
class Player:
    token: str
    name: str
    number: int
    card: Card
    marks: set[int] = field(default_factory=set)
    auto_mark: bool = False


@dataclass
class Award:
    card: int
    name: str | None  # None for a paper card, or a removed player
    pattern: str
    call: int  # the calls made when it was claimed; awards that share it tie
    completed: int  # the call that completed the pattern
    cells: list[int]


@dataclass
class Round:
    pattern: Pattern
    calls: list[Label] = field(default_factory=list)
    awards: list[Award] = field(default_factory=list)

    def awards_to(self, card: int) -> list[Award]:
        """For the pattern now being played: one, or none."""
        return [a for a in self.awards if a.card == card and a.pattern == self.pattern.name]


class Room:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.sold: frozenset[int] = frozenset()
        self.rounds: list[Round] = []
        self.players: dict[int, Player] = {}
        self.by_token: dict[str, Player] = {}
        self.removed_tokens: set[str] = set()  # They may join again in the next round.
        self.given_cards: dict[int, Card] = {}
        self.pace = DEFAULT_PACE
        # Rises with each call, undo and new round. A request names the step it follows,
        # so a repeat of it is recognised.
        self.step = 0
        self.patterns = built_in(deck.variant)

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    def card(self, number: int) -> Card | None:
        return self.given_cards.get(number) or self.deck.get(number)

    def game(self, number: int, card: Card) -> Game:
        """This round so far, for one card."""
        return replayed({number: card}, self.round.pattern, self.round.calls)

    def apply(self, action: Message) -> None:
        """Actions are stored for good: see docs/formats.md before changing one."""
        match action:
            case {"do": "round", "pattern": pattern}:
                self.rounds.append(Round(self._pattern(pattern)))
                for player in self.players.values():
                    player.marks = set()
                self.removed_tokens.clear()
                self.step += 1
            case {"do": "pattern", "pattern": pattern}:
                self.round.pattern = self._pattern(pattern)
            case {"do": "call", "label": int() | str() as label}:
                self.round.calls.append(label)
                self.step += 1
            case {"do": "undo"}:
                self._undo()
                self.step += 1
            case {"do": "award", **award}:
                self.round.awards.append(Award(**award))
            case {"do": "withdraw", "card": number}:
                self.round.awards.remove(self.round.awards_to(number)[0])
            case {"do": "join", "token": token, "name": name, "card": int(number), "cells": cells}:
                player = Player(token, name, number, Card(self.deck.variant.grid.in_rows(cells)))
                self.players[number] = self.by_token[token] = player
                self.given_cards[number] = player.card
            case {"do": "marks", "card": number, "cells": cells, "auto": bool(auto_mark)}:
                self.players[number].marks = set(cells)
                self.players[number].auto_mark = auto_mark
            case {"do": "rename", "card": number, "name": str(name)}:
                self.players[number].name = name
                _name_wins(self.rounds, number, name)
            case {"do": "remove", "card": number}:
                token = self.players.pop(number).token
                del self.by_token[token]
                self.removed_tokens.add(token)
                _name_wins([self.round], number, None)
            case {"do": "sold", "cards": numbers}:
                self.sold = frozenset(numbers)
            case {"do": "pace", "seconds": int(seconds)}:
                self.pace = seconds
            case _:
                raise ValueError("it is not a known action")

    def _pattern(self, fields: Message) -> Pattern:
        pattern = self.patterns[fields["name"]] = pattern_from_json(fields, self.deck.variant.grid)
        return pattern

    def _undo(self) -> None:
        self.round.calls.pop()
        made = len(self.round.calls)
        self.round.awards = [award for award in self.round.awards if award.completed <= made]
        for award in self.round.awards:
            award.call = min(award.call, made)


def _name_wins(rounds: list[Round], card: int, name: str | None) -> None:
    """A player may be renamed or removed because the name is unfit for the projector."""
    for award in (award for played in rounds for award in played.awards):
        if award.card == card:
            award.name = name
