"""A small game, and who wins it, worked out without the product's own checker."""

from typing import NamedTuple

from bingo import Deck

from helpers.support import lines_of

WORDS = [*"abcdefghijk"]
DECK = Deck.deal(6, words=WORDS, size=3, seed=1)
JACKPOT = {"reward": "£100", "within": 6, "otherwise": "£10"}


def shapes(rows, pattern):
    corners = [row[column] for row in (rows[0], rows[-1]) for column in (0, -1)]
    found = {"line": lines_of(rows), "corners": [corners], "blackout": [sum(rows, ())]}
    return [set(shape) - {None} for shape in found[pattern]]


def completed(card, pattern, calls):
    return [shape for shape in shapes(DECK[card].rows, pattern) if shape <= set(calls)]


class Said(NamedTuple):
    call: int
    is_good: bool


class Oracle:
    """One game as the room saw it, for as long as no call has been changed for good."""

    def __init__(self, patterns, is_strict, order):
        self.patterns, self.is_strict, self.order = patterns, is_strict, order
        self.calls = []
        self.claims = [{} for _ in patterns]
        self.withdrawn = [set() for _ in patterns]
        self.had_a_chance = [set() for _ in patterns]

    def places(self, prize):
        good = {card: said.call for card, said in self.claims[prize].items() if said.is_good}
        order = sorted(set(good.values()))
        return {
            card: (order.index(call) + 1, max(call, self.complete_on(card, prize)))
            for card, call in good.items()
        }

    def complete_on(self, card, prize):
        return min(max(map(self.calls.index, shape)) + 1 for shape in self.has(card, prize))

    def won_on(self, prize):
        return min((s.call for s in self.claims[prize].values() if s.is_good), default=None)

    def is_over(self, prize):
        return self.won_on(prize) not in (None, len(self.calls))

    def playing_for(self):
        last = len(self.patterns) - 1
        if self.order == "any":
            return [prize for prize in range(last + 1) if self.won_on(prize) is None] or [last]
        return [next((prize for prize in range(last) if not self.is_over(prize)), last)]

    def open_prizes(self):
        prizes = range(len(self.patterns))
        return [p for p in prizes if p in self.playing_for() or self.won_on(p) == len(self.calls)]

    def has(self, card, prize):
        return completed(card, self.patterns[prize], self.calls)

    def call(self, label):
        for prize in self.open_prizes():
            self.had_a_chance[prize] |= {card for card in DECK if self.has(card, prize)}
        self.calls.append(label)

    def is_in_time(self, card, prize):
        is_new = any(self.calls[-1] in shape for shape in self.has(card, prize))
        is_prompt = is_new or card not in self.had_a_chance[prize]
        return not self.is_strict or (is_prompt and not self.is_over(prize))

    def is_good(self, card, prize):
        return card in self.places(prize)

    def claimable(self, card):
        return [
            prize
            for prize in self.open_prizes()
            if self.has(card, prize)
            and not (self.is_good(card, prize) or card in self.withdrawn[prize])
        ]

    def would_come_first(self, card):
        return any(self.is_in_time(card, p) and not self.is_over(p) for p in self.claimable(card))

    def claim(self, card):
        for prize in self.claimable(card):
            self.claims[prize][card] = Said(len(self.calls), self.is_in_time(card, prize))
