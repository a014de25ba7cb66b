"""A session: a room, and the journal that every change to it goes through.

The commands are in `calling`, `claiming` and `door`. Each checks a request, then commits it.
"""

import hashlib
import json
import time
from collections.abc import Callable, Iterator, Sequence

from bingo.errors import BingoError, FormatError, UsageError
from bingo.formats import deckfile
from bingo.formats.calls import Spoken, reader_for
from bingo.language import tr
from bingo.model.card import Card
from bingo.model.deck import Deck
from bingo.session import journal
from bingo.session.journal import Change
from bingo.session.older import OlderRecords, apply_version_3
from bingo.session.room import Room
from bingo.session.store import VERSION, Store, damaged


class StaleError(UsageError):
    """The request was written before something that has since happened, perhaps itself."""


class UnconfirmedError(UsageError):
    """The request would lose something. Its message says what."""


class Session:
    def __init__(self, store: Store) -> None:
        """Replay the session in `store`."""
        self.store = store
        self.settings = store.settings()
        self.room = Room(deckfile.decode(self.settings.deck, store.path, Deck, may_be_empty=True))
        self.allows_own_cards = False
        self._spares = self.room.deck, self.room.deck.spare_strips()
        self.on_change: Callable[[Change], None] = lambda _: None
        self._reader = reader_for(self.room.variant)
        older = OlderRecords(self.room)
        for number, text in store.records():
            try:
                if "v" in (record := json.loads(text)):
                    apply_version_3(self.room, record)
                else:
                    older.apply(record)
            except (BingoError, LookupError, TypeError, ValueError, AttributeError) as error:
                cause = tr(
                    "the session is damaged at action {number}: {cause}", number=number, cause=error
                )
                raise FormatError(cause, store.path) from error
        if not self.room.games:
            raise damaged(store.path, "its journal is missing")

    @property
    def id(self) -> str:
        """It stays the same wherever the session is copied, and does not give away its key."""
        return hashlib.sha256(self.settings.caller_key.encode()).hexdigest()[:12]

    @property
    def started(self) -> float:
        """What the session is dated by."""
        return self.room.began or self.opened

    @property
    def opened(self) -> float:
        """A version 1 session has no times but its file's."""
        return self.room.opened or self.store.modified

    @property
    def spare_strips(self) -> Iterator[list[Card]]:
        if self._spares[0] is not self.room.deck:
            self._spares = self.room.deck, self.room.deck.spare_strips()
        return self._spares[1]

    def read_call(self, text: str) -> Spoken:
        if self._reader.variant is not self.room.variant:
            self._reader = reader_for(self.room.variant)
        return self._reader.read_spoken(text)

    def commit(self, do: str, **fields: object) -> None:
        self.commit_all([{"do": do, **fields}])

    def commit_all(self, records: Sequence[journal.Record]) -> None:
        """The room changes only once all of them are saved."""
        if not records:
            return
        records = [{**record, "at": round(time.time(), 1), "v": VERSION} for record in records]
        do = records[0]["do"]
        # A room tapping at once must not queue for the disk.
        self.store.append(*map(json.dumps, records), outlast_power_cut=do != "marks")
        for change in [journal.apply(self.room, record) for record in records]:
            self.on_change(change)
        if do == "game":
            self.store.checkpoint()

    def check_game(self, number: int) -> None:
        if number != self.room.game.number:
            raise StaleError(
                tr(
                    "that was for game {number}, and this is game {current}",
                    number=number,
                    current=self.room.game.number,
                )
            )
