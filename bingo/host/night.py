"""The rules of a night. Each method checks a request, commits its action, then applies it."""

import json
import random
import secrets
from collections.abc import Collection, Sequence
from dataclasses import asdict
from typing import Self

from bingo._core import linux
from bingo.errors import BingoError, FormatError, UsageError
from bingo.formats import deckfile, linuxcard
from bingo.formats.calls import reader_for
from bingo.host import names
from bingo.host.room import Award, Player, Room
from bingo.host.store import Settings, Store
from bingo.host.wire import Message, pattern_to_json
from bingo.model.calls import Calls
from bingo.model.card import Card
from bingo.model.deck import Deck
from bingo.model.pattern import Pattern
from bingo.model.variant import Label
from bingo.text import listed, quoted

MAX_PLAYERS = 2000
PACES = range(1, 121)


class Night:
    def __init__(self, store: Store, settings: Settings) -> None:
        """Resume the night in `store`."""
        self._store = store
        self.settings = settings
        self.room = Room(deckfile.decode(settings.deck, store.path, Deck))
        self.allows_own_cards = False
        self._reader = reader_for(self.room.deck.variant)
        self._spare_cards = self.room.deck.spare_cards()
        for number, text in store.actions():
            try:
                self.room.apply(json.loads(text))
            except (BingoError, LookupError, TypeError, ValueError) as error:
                cause = f"the night is damaged at action {number}: {error}"
                raise FormatError(cause, store.path) from error
        if not self.room.rounds:
            raise FormatError("the night is damaged: its journal is missing", store.path)

    @classmethod
    def create(
        cls, store: Store, deck: Deck, pattern: Pattern, seed: int | None, port: int
    ) -> Self:
        settings = Settings(deckfile.encode(deck), secrets.token_urlsafe(16), seed, port)
        store.create(settings, {"do": "round", "pattern": pattern_to_json(pattern)})
        return cls(store, settings)

    def _commit(self, do: str, **fields: object) -> None:
        action: Message = {"do": do, **fields}
        # A room tapping at once must not queue for the disk.
        self._store.append(action, outlast_power_cut=do != "marks")
        self.room.apply(action)

    def sell(self, numbers: Collection[int]) -> None:
        if on_phones := sorted(self.room.players.keys() & numbers):
            raise UsageError(
                f"--sold names cards that are on phones: {listed(on_phones)}; leave them out"
            )
        if self.room.sold != set(numbers):
            self._commit("sold", cards=sorted(numbers))

    def call_next(self) -> None:
        called = set(self.room.round.calls)
        left = [label for label in self._order() if label not in called]
        if not left:
            raise UsageError("everything has been called: start a new round")
        # Drawn only now, so there is no order for anyone to learn in advance.
        self._commit("call", label=secrets.choice(left) if self.settings.seed is None else left[0])

    def _order(self) -> Sequence[Label]:
        words = self.room.deck.words
        if self.settings.seed is None:
            return self.room.deck.variant.labels
        seed = self.settings.seed + len(self.room.rounds) - 1
        return random.Random(seed).sample(words, len(words)) if words else linux.linux_calls(seed)

    def call_typed(self, text: str) -> None:
        label = self._reader.read_one(text)
        Calls(self.room.deck.variant, self.room.round.calls).add([label])
        self._commit("call", label=label)

    def undo(self) -> None:
        if not self.room.round.calls:
            raise UsageError("there is no call to undo")
        self._commit("undo")

    def new_round(self) -> None:
        self._commit("round", pattern=pattern_to_json(self.room.round.pattern))

    def set_pattern(self, name: str) -> None:
        if name not in self.room.patterns:
            raise UsageError(f"no pattern is called {quoted(name)}")
        self._commit("pattern", pattern=pattern_to_json(self.room.patterns[name]))

    def set_pace(self, seconds: int) -> None:
        if seconds not in PACES:
            raise UsageError(f"the pace is from {PACES[0]} to {PACES[-1]} seconds")
        self._commit("pace", seconds=seconds)

    def card(self, number: int) -> Card:
        card = self.room.card(number)
        if card is None:
            raise UsageError(f"there is no card {number}")
        return card

    def award(self, number: int) -> bool:
        """Record a claim for this card, if it is good. True if it is also new."""
        current, player = self.room.round, self.room.players.get(number)
        win = self.room.game(number, self.card(number)).win(number)
        if win is None:
            raise UsageError("not a bingo yet")
        if current.awards_to(number):
            return False
        award = Award(
            card=number,
            name=player.name if player else None,
            pattern=current.pattern.name,
            call=len(current.calls),
            completed=win.call,
            cells=self.room.deck.variant.grid.numbers(win.cells),
        )
        self._commit("award", **asdict(award))
        return True

    def withdraw(self, number: int) -> None:
        if not self.room.round.awards_to(number):
            raise UsageError(f"card {number} has no win to withdraw")
        self._commit("withdraw", card=number)

    def join(self, token: str, name: str, own_card: str | None) -> None:
        if token in self.room.by_token:
            return
        if token in self.room.removed_tokens:
            raise UsageError("the caller took you out of this round")
        if len(self.room.players) >= MAX_PLAYERS:
            raise UsageError(f"the room is full: it takes {MAX_PLAYERS:,} players")
        name = names.checked(name)
        number, card = self._unheld_card() if own_card is None else self._own_card(own_card)
        self._commit("join", token=token, name=name, card=number, cells=card.cells)

    def _unheld_card(self) -> tuple[int, Card]:
        """From the end of the deck, since paper is sold from the start; then new cards."""
        room = self.room
        for number in range(len(room.deck), 0, -1):
            if number not in room.sold and number not in room.given_cards:
                return number, room.deck[number]
        held = set(room.given_cards.values())
        card = next((card for card in self._spare_cards if card not in held), None)
        if card is None:
            raise UsageError("every card that these words can make is taken")
        return self._new_number(), card

    def _own_card(self, text: str) -> tuple[int, Card]:
        if not self.allows_own_cards:
            raise UsageError("this host does not allow own cards: it needs --own-cards")
        if not linuxcard.can_hold(self.room.deck[1]):
            raise UsageError("a LINUX card does not fit this night's deck")
        return self._new_number(), Card.parse(text)

    def _new_number(self) -> int:
        return max([len(self.room.deck), *self.room.given_cards]) + 1

    def mark(self, player: Player, cell: int, is_marked: bool) -> None:
        if cell not in range(self.room.deck.size**2):
            raise UsageError(f"there is no cell {cell}")
        marks = player.marks | {cell} if is_marked else player.marks - {cell}
        if marks != player.marks:
            self._commit("marks", card=player.number, cells=sorted(marks), auto=player.auto_mark)

    def set_auto_mark(self, player: Player, is_on: bool) -> None:
        """Turning it off leaves the player with the marks it had made."""
        if is_on != player.auto_mark:
            marked = self.room.game(player.number, player.card).marked(player.number)
            cells = self.room.deck.variant.grid.numbers(marked)
            self._commit("marks", card=player.number, cells=cells, auto=is_on)

    def player(self, number: int) -> Player:
        if number not in self.room.players:
            raise UsageError(f"no player has card {number}")
        return self.room.players[number]

    def rename(self, player: Player, name: str) -> None:
        self._commit("rename", card=player.number, name=names.checked(name))

    def remove(self, player: Player) -> None:
        self._commit("remove", card=player.number)
