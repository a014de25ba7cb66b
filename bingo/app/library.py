"""The user's data folder. A request only ever names something that is found by listing it."""

import datetime
import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from bingo.app.bingos import DECK, FOLDER_NAME, Bingo, Contents, files_of
from bingo.app.folders import File
from bingo.errors import UsageError
from bingo.formats.files import MIB
from bingo.language import tr


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def bingos(self) -> list[Bingo]:
        return [
            Bingo(path)
            for path in self.folder.glob("[!.]*/")
            if FOLDER_NAME.fullmatch(path.name) or os.path.lexists(path / DECK)
        ]

    def find(self, name: str) -> Bingo | None:
        return next((b for b in self.bingos() if name in (b.id, b.folder.path.name)), None)

    def bingo(self, name: str) -> Bingo:
        if (found := self.find(name)) is None:
            raise UsageError(tr("those cards are no longer there"))
        return found

    def add(self, contents: Contents, more: Mapping[str, File] = {}, date: str = "") -> Bingo:
        bingo = Bingo(self.folder / f"{date or datetime.date.today()}-{contents.setup.deck.id}")
        bingo.folder.write({**files_of(contents), **more})
        return bingo

    def trouble(self) -> str | None:
        if not os.access(self.folder, os.W_OK):
            return tr(
                "Nothing can be saved, since {folder} cannot be changed."
                " You can still read reports and export.",
                folder=self.folder,
            )
        if shutil.disk_usage(self.folder).free < MIB:
            return tr(
                "The disk is full, so nothing more can be saved. Nothing has been lost."
                " Free some space: you can still export and delete bingos."
            )
        return None
