"""The one road by which a setup reaches a session: at a start, on resuming, and after an edit.

A session remembers the setup that it last followed, and takes only what differs from that. So
following twice changes nothing, and the caller's own changes last until the same thing is edited.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bingo.errors import UsageError
from bingo.formats import deckfile
from bingo.language import tr
from bingo.model.deck import Deck
from bingo.model.programme import PlannedGame
from bingo.model.setup import Setup
from bingo.session import calling, journal, records
from bingo.session.room import Room
from bingo.session.session import Session
from bingo.text import quoted

_LATEST_SONG_START = 3600


def edited_game(room: Room, setup: Setup) -> PlannedGame | None:
    """What the present game becomes, if it was edited. Other cards alone leave the rest of it."""
    was, now = (each.games[room.game.number - 1 :][:1] for each in (room.followed, setup))
    if not now or was == now:
        return None
    return room.game.planned.taking(now[0].cards) if was and was[0].is_like(now[0]) else now[0]


def _upcoming(room: Room, setup: Setup) -> Sequence[PlannedGame]:
    was, now = (each.games[room.game.number :] for each in (room.followed, setup))
    return room.upcoming if was == now else now


def would_change(room: Room, setup: Setup) -> bool:
    deck = deckfile.revised(room.deck, deckfile.changes(room.followed.deck, setup.deck))
    return bool(
        deckfile.changes(room.deck, deck)
        or edited_game(room, setup) not in (None, room.game.planned)
        or list(_upcoming(room, setup)) != room.upcoming
    )


def check(room: Room, setup: Setup, *, is_sure: bool) -> None:
    if game := edited_game(room, setup):
        calling.check_replan(room, game, is_sure=is_sure)


def follow(
    session: Session, setup: Setup, *, catches_up: bool = False, keeps_game: bool = False
) -> None:
    """A session that is held takes only what its record does not show, until it `catches_up`."""
    room, deck = session.room, setup.deck
    if (deck.id, deck.has_cards) != (room.deck.id, room.deck.has_cards):
        raise UsageError(f"the session has a different deck ({room.deck.id}, not {deck.id})")
    news: list[records.Record] = []
    if added := range(len(room.deck) + 1, len(deck) + 1):
        news.append(records.CardsAdded([deck.ids(number).tolist() for number in added]))
    if room.is_held and not catches_up:
        deck = room.followed.deck.with_music_in(deck.variant.music_folder)
        setup = replace(room.followed, deck=deck)
    elif room.is_held or (catches_up and room.is_past):
        news.append(records.Held(is_on=False))
    news += _revising(room.followed.deck, deck, is_followed=True)
    if setup.games != room.followed.games:
        game = None if keeps_game else edited_game(room, setup)
        room.game.check_keeps_claims(game or room.game.planned)
        news.append(records.GamesFollowed(list(map(journal.stored, setup.games))))
        news.append(journal.replanning(game, _upcoming(room, setup)))
    session.commit(*news, is_sure=True)


def revise(session: Session, deck: Deck) -> None:
    """Change the session's deck, and not the setup's."""
    session.commit(*_revising(session.room.deck, deck, is_followed=False))


def _revising(old: Deck, new: Deck, *, is_followed: bool) -> Iterator[records.Record]:
    if changes := deckfile.changes(old, new):
        deckfile.revised(old, changes)  # to refuse what could not be replayed
        yield records.DeckRevised(changes, is_followed)


def check_song_start(room: Room, label: str, seconds: float | None) -> None:
    song = room.song(label)
    if song is None:
        raise UsageError(f"{quoted(label)} is not one of the songs")
    length = song.seconds or _LATEST_SONG_START
    if seconds is not None and not 0 <= seconds < length:
        raise UsageError(
            tr("the clip must start within the song's first {limit:,} seconds", limit=round(length))
        )
