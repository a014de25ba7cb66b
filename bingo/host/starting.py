"""The one way in which a session is started or resumed, for the command and the app alike."""

import contextlib
import os
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bingo.formats.files import draft_beside, system_cause
from bingo.host.network import Network
from bingo.session import opening
from bingo.session.session import Session
from bingo.session.store import Store, UnsavedError, has_session, in_use


class Start(NamedTuple):
    session: Session
    network: Network
    notes: list[str]  # for the organiser
    is_resumed: bool
    filed_as: str | None  # the new name of the session that made way


@contextlib.contextmanager
def started(
    path: str,
    wishes_for: Callable[[Session | None], opening.Wishes],
    listen_for: Callable[[Session | None], Network],
    *,
    afresh: bool,
) -> Iterator[Start]:
    """A start that is refused changes nothing. Each callback gets the session being resumed."""
    with contextlib.ExitStack() as cleanup:
        session = None if afresh else opening.resume(path)
        if session:
            cleanup.callback(session.store.close)
        wishes = wishes_for(session)
        network = listen_for(session)
        cleanup.callback(network.close)
        if session:
            network.return_to(session.room.address)
            notes = opening.open_doors(session, wishes, network.port, network.join_url)
            yield Start(session, network, notes, True, None)
        else:
            notes, filed_as = _create(path, wishes, network, afresh)
            store = cleanup.enter_context(contextlib.closing(Store(path)))
            yield Start(Session(store), network, notes, False, filed_as)


def _create(
    path: str, wishes: opening.Wishes, network: Network, afresh: bool
) -> tuple[list[str], str | None]:
    """The session is made whole under another name, and only then takes the place of the last."""
    target = os.path.realpath(path)
    with draft_beside(target) as draft:
        session = opening.start(path, wishes, network.port, draft=draft)
        with contextlib.closing(session.store):
            notes = opening.open_doors(session, wishes, network.port, network.join_url)
            session.store.make_one_file()
        filed_as = opening.file_away(path) if afresh else None
        if has_session(path):
            raise in_use(path)
        try:
            os.replace(draft, os.path.realpath(path))
        except OSError as error:
            raise UnsavedError(path, system_cause(error)) from error
    return notes, filed_as
