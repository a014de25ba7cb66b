"""A session's file for another computer: the same session, without its keys or its home folder.

A copy is written afresh, so that nothing lingers in a free page. It gets keys when it is hosted.
"""

import contextlib
import json
from collections.abc import Callable, Sequence

from bingo.formats import deckfile
from bingo.model.deck import Deck
from bingo.session import codes, door
from bingo.session.images import Image
from bingo.session.session import Session
from bingo.session.store import Settings, Store


def without_keys(session: Session) -> bytes:
    deck = deckfile.decode(session.settings.deck, session.store.path, Deck, may_be_empty=True)
    settings = session.settings._replace(
        deck=deckfile.encode(deck), caller_key="", proofs=door.proofs(session)
    )
    return _written(session, settings, _keyless(session.store, deckfile.from_home))


def history(store: Store) -> list[str]:
    """Its records, as far as they are the same in every copy."""
    return _keyless(store, lambda _: "")


def extended(ours: Session, theirs: Session) -> bytes:
    """Ours, with its own keys, and with what a longer copy of it went on to."""
    records = [text for _, text in ours.store.records()]
    records += _keyless(theirs.store, deckfile.from_home)[len(records) :]
    proofs = ours.settings.proofs | door.proofs(theirs)
    return _written(ours, ours.settings._replace(proofs=proofs), records)


def _keyless(store: Store, shown_folder: Callable[[str], str]) -> list[str]:
    def told(text: str) -> str:
        match record := json.loads(text):
            case {"token": str(token)}:
                record["token"] = codes.sealed(token)
            case {"changes": {"join_code": code}} if code:
                record["changes"]["join_code"] = codes.WITHHELD
            case {"changes": {"music_folder": str(folder)}}:
                record["changes"]["music_folder"] = shown_folder(folder)
        return json.dumps(record)

    return [told(text) for _, text in store.records()]


def _written(session: Session, settings: Settings, records: Sequence[str]) -> bytes:
    store = Store(session.store.path, creating=(settings, records), copy=Image(b"", 0))
    with contextlib.closing(store):
        return store.as_bytes()
