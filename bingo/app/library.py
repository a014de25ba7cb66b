"""The user's data folder. A request only ever names something that is found by listing it."""

import contextlib
import datetime
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from bingo.app.bingos import DECK, FOLDER_NAME, Bingo, explaining
from bingo.app.plans import Plan
from bingo.app.sessions import StoredSession
from bingo.errors import UsageError
from bingo.formats.files import draft_beside
from bingo.language import tr
from bingo.model.deck import Deck
from bingo.session.images import WAL


class Library:
    def __init__(self, folder: Path, running: StoredSession | None) -> None:
        self.folder = folder
        self._running = running

    def bingos(self) -> list[Bingo]:
        return [
            Bingo(path, self._running)
            for path in self.folder.glob("[!.]*/")
            if FOLDER_NAME.fullmatch(path.name) or os.path.lexists(path / DECK)
        ]

    def find(self, name: str) -> Bingo | None:
        return next((each for each in self.bingos() if name in (each.id, each.folder.name)), None)

    def bingo(self, name: str) -> Bingo:
        if (found := self.find(name)) is None:
            raise UsageError(tr("those cards are no longer there"))
        return found

    @contextlib.contextmanager
    def draft(self) -> Iterator[Bingo]:
        """A folder that is gone afterwards, unless it is adopted."""
        with explaining(self.folder), draft_beside(str(self.folder / DECK)) as path:
            os.mkdir(path)
            yield Bingo(Path(path))

    def adopt(self, draft: Bingo, date: str | None = None) -> Bingo:
        name = f"{date or datetime.date.today()}-{draft.deck().id}"
        return Bingo(draft.folder.rename(self.folder / name))

    def add(self, deck: Deck, plan: Plan) -> Bingo:
        with self.draft() as draft:
            draft.save(deck, plan, None)
            return self.adopt(draft)


def delete(bingo: Bingo) -> None:
    for session in bingo.sessions():
        session.check_is_free()
    with explaining(bingo.folder):
        shutil.rmtree(bingo.folder)


def delete_session(session: StoredSession) -> None:
    session.check_is_free()
    with explaining(session.path):
        session.path.unlink()
        session.path.with_name(session.path.name + WAL).unlink(missing_ok=True)
