"""The one way in which a night is started or resumed, for the command and the app alike."""

import contextlib
import os
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bingo.formats.files import draft_beside, system_cause
from bingo.host.network import Network
from bingo.host.night import opening
from bingo.host.night.service import Night
from bingo.host.night.store import Store, UnsavedError, has_night, in_use


class Start(NamedTuple):
    night: Night
    network: Network
    notes: list[str]  # for the organiser
    is_resumed: bool
    filed_as: str | None  # the new name of the night that made way


@contextlib.contextmanager
def started(
    path: str,
    wishes_for: Callable[[Night | None], opening.Wishes],
    listen_for: Callable[[Night | None], Network],
    *,
    afresh: bool,
) -> Iterator[Start]:
    """A start that is refused changes nothing. Each callback gets the night being resumed."""
    with contextlib.ExitStack() as cleanup:
        night = None if afresh else opening.resume(path)
        if night:
            cleanup.callback(night.store.close)
        wishes = wishes_for(night)
        network = listen_for(night)
        cleanup.callback(network.close)
        if night:
            network.return_to(night.room.address)
            notes = opening.open_doors(night, wishes, network.port, network.join_url)
            yield Start(night, network, notes, True, None)
        else:
            notes, filed_as = _create(path, wishes, network, afresh)
            store = cleanup.enter_context(contextlib.closing(Store(path)))
            yield Start(Night(store), network, notes, False, filed_as)


def _create(
    path: str, wishes: opening.Wishes, network: Network, afresh: bool
) -> tuple[list[str], str | None]:
    """The night is made whole under another name, and only then takes the place of the last."""
    target = os.path.realpath(path)
    with draft_beside(target) as draft:
        night = opening.start(path, wishes, network.port, draft=draft)
        with contextlib.closing(night.store):
            notes = opening.open_doors(night, wishes, network.port, network.join_url)
            night.store.make_one_file()
        filed_as = opening.file_away(path) if afresh else None
        if has_night(path):
            raise in_use(path)
        try:
            os.replace(draft, os.path.realpath(path))
        except OSError as error:
            raise UnsavedError(path, system_cause(error)) from error
    return notes, filed_as
