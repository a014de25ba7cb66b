"""Starting a session, resuming one, and filing one away."""

import contextlib
import datetime
import itertools
import os
import secrets
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bingo.errors import FormatError, HostError, Remedy, WriteError
from bingo.formats import deckfile
from bingo.formats.files import system_cause
from bingo.language import tr
from bingo.model.deck import Deck
from bingo.model.pattern import Pattern
from bingo.model.programme import PlannedGame, usual_game
from bingo.model.ranges import Ranges
from bingo.session import calling, door
from bingo.session.games import HostedGame
from bingo.session.images import WAL
from bingo.session.journal import look_fields, pattern_fields, planned_fields
from bingo.session.play import SELF_MARKED
from bingo.session.session import Session
from bingo.session.store import Settings, Store, has_session, was_a_session
from bingo.text import quoted

_AFRESH = [Remedy("File it away and start afresh", "new", True)]
_OLD_AFTER_SECONDS = 12 * 3600


@dataclass(frozen=True)
class Wishes:
    """What the organiser asked for. Whatever is None stays as the session has it."""

    deck: Deck
    pattern: Pattern | None = None
    programme: Sequence[PlannedGame] | None = None
    sold: Ranges | None = None
    printed: Ranges | None = None
    letters: str | None = None
    language: str | None = None
    seed: int | None = None
    self_marked: bool = False
    tinted_paper: bool | None = None
    just_call: bool = False


def just_calling(balls: int | None) -> Wishes:
    """For cards that the room already owns. Its deck only says what such cards are like."""
    return Wishes(Deck.deal(1, balls=balls, seed=0), just_call=True)


def resume(path: str) -> Session | None:
    """The session in `path`, if there is one. Close its store when done."""
    if not has_session(path):
        return None
    with contextlib.ExitStack() as on_failure:
        session = Session(on_failure.enter_context(contextlib.closing(Store(path))))
        on_failure.pop_all()
    return session


def start(path: str, wishes: Wishes, port: int, draft: str | None = None) -> Session:
    """With a `draft`, it is kept there until someone moves it to `path`."""
    settings = Settings(deckfile.encode(wishes.deck), secrets.token_urlsafe(16), wishes.seed, port)
    first_game = planned_fields(usual_game(wishes.deck.variant, *filter(None, [wishes.pattern])))
    return Session(Store(path, creating=(settings, {"do": "game", "plan": first_game}), copy=draft))


def check_is_same(session: Session, deck: Deck, seed: int | None) -> None:
    path = session.store.path
    if session.room.deck.id != deck.id:
        decks = f"{session.room.deck.id}, not {deck.id}"
        raise HostError(f"{path} is a session with a different deck ({decks})", remedies=_AFRESH)
    if seed not in (None, session.settings.seed):
        raise HostError(f"{path} was not started with this seed", remedies=_AFRESH)


def open_doors(session: Session, wishes: Wishes, port: int, address: str) -> list[str]:
    """Do all that is wished or, if any of it is refused, none. Returns notes for the organiser."""
    with session.store.transaction():
        session.store.take_over(port)
        if session.room.serial == 1:  # A phone may hold as many cards as a guest with paper does.
            sizes = [
                session.room.variant.strip,
                *(g.per_book for g in (wishes.programme or ())[:1]),
            ]
            calling.change_rules(session, {"most_cards": max(sizes)})
            calling.change_rules(session, {"hide_until_revealed": bool(session.room.variant.songs)})
            if wishes.just_call:
                session.commit("just_call")
        if wishes.just_call and not session.room.is_just_calling:
            raise HostError(f"{session.store.path} has cards of its own", remedies=_AFRESH)
        notes = [
            *follow_deck(session, wishes.deck, wishes.letters, wishes.language),
            *_plan(session, wishes),
            *_pick_pattern(session, wishes.pattern),
            *_move(session, address),
        ]
        if wishes.self_marked and not session.room.game.calls:
            calling.change_rules(session, {"play": SELF_MARKED.name})
        elif wishes.self_marked:
            notes.append(
                tr("This game has calls, so it is not self-marked: start the next one first.")
            )
        follow_paper(session, wishes.tinted_paper)
        door.reserve(session, wishes.printed or Ranges())
        # Cards that an earlier start named, and that were then taken back, stay unsold.
        door.sell(session, (wishes.sold or Ranges()) - session.room.sold_at_start, at_start=True)
    session.store.checkpoint()
    if unsold := (wishes.sold or Ranges()) - session.room.sold:
        notes.append(tr("Taken back earlier, and still not sold: {cards}.", cards=unsold))
    if useless := door.in_no_game(session.room.programme.games, wishes.sold or Ranges()):
        notes.append(
            tr(
                "No game of the programme takes these cards, so they cannot win: {cards}.",
                cards=useless,
            )
        )
    return notes


def follow_deck(
    session: Session, deck: Deck, wished_letters: str | None = None, language: str | None = None
) -> list[str]:
    """Take its title, its letters, its look and any cards that it has gained. Returns notes."""
    room, notes = session.room, []
    title = room.title if deck is room.deck else deck.title
    letters = deck.letters if deck.letters != room.deck.letters else room.variant.letters
    letters = letters if wished_letters is None else wished_letters
    if title != room.title:
        notes.append(tr("The title is now {title}, as in the deck.", title=quoted(title, 80)))
    if (title, letters) != (room.title, room.variant.letters):
        session.commit("heading", title=title, letters=letters)
    if language is None:
        language = deck.look.language or room.deck.look.language
    look = replace(deck.look, language=language)
    if look != room.deck.look:
        session.commit("look", look=look_fields(look))
    if added := range(len(room.deck) + 1, len(deck) + 1):
        session.commit("more_cards", cards=[deck.ids(number).tolist() for number in added])
    if deck.words != room.deck.words:
        notes.append(tr("This goes on with the spellings that it began with."))
    return notes


def follow_paper(session: Session, is_tinted: bool | None) -> None:
    if is_tinted not in (None, session.room.rules.tinted_paper):
        calling.change_rules(session, {"tinted_paper": is_tinted})


def _plan(session: Session, wishes: Wishes) -> Iterator[str]:
    """Games that are over stay as they were played, and so does one with a claim in it."""
    room, game, games = session.room, session.room.game, wishes.programme
    if games is None or list(games) == room.programme_at_start:
        return
    remaining = list(games[game.number - 1 :])
    is_unchanged = remaining == [game.planned, *room.upcoming]
    is_claimed = any(map(game.is_claimed, game.prizes)) and not _only_adds_cards(
        game, remaining, room.sold
    )
    fields = list(map(planned_fields, games))
    session.commit("programme", first=1, games=fields, at_start=True, from_next=is_claimed)
    if len(games) < game.number:
        yield tr("This is game {number}, so the programme is already over.", number=game.number)
    elif is_claimed:
        yield tr(
            "Game {number} has been claimed, so it stays as it was played:"
            " the programme applies from the next game.",
            number=game.number,
        )
    elif room.step > 1 and not is_unchanged:
        yield tr("The programme applies from this game, number {number}.", number=game.number)


def _only_adds_cards(game: HostedGame, remaining: list[PlannedGame], sold: Ranges) -> bool:
    """Spares may join a game that has been claimed, since its record keeps the cards it had."""
    was = game.planned
    return any(
        now.is_like(was) and not (now.cards and (was.cards or sold) - now.cards)
        for now in remaining[:1]
    )


def _pick_pattern(session: Session, pattern: Pattern | None) -> Iterator[str]:
    room, game = session.room, session.room.game
    if pattern is None or pattern == game.prize.pattern:
        return
    if game.calls or pattern.name in room.patterns_played:
        session.commit("offer", pattern=pattern_fields(pattern))
        yield (
            f"Game {game.number} stays on {game.prize.pattern.name}:"
            f" to play for {pattern.name}, choose it on the caller's page."
        )
    else:
        calling.play_for(session, pattern)
        yield f"Game {game.number} is now for {pattern.name}."


def _move(session: Session, address: str) -> Iterator[str]:
    room = session.room
    if room.guests and room.address not in (None, address):
        yield tr(
            "The address has changed: phones joined at {address}. Guests scan the new code,"
            " then type the code that their old page shows (the caller's page lists them too)"
            " to get their cards back.",
            address=room.address,
        )
    door.follow_address(session, address)


def date_of(moment: float) -> str:
    return datetime.date.fromtimestamp(moment).isoformat()


def is_old(session: Session) -> bool:
    return session.room.step > 1 and time.time() - session.started > _OLD_AFTER_SECONDS


def file_away(path: str) -> str | None:
    """Rename the session in `path` after its date, and return its new name."""
    if not has_session(path):
        return None
    try:
        with contextlib.closing(Store(path)) as store:  # Closing it leaves the session in one file.
            name = filed_name(path, Session(store).started)
    except FormatError:
        if not was_a_session(path):
            raise
        name = filed_name(path, os.path.getmtime(path))
    try:
        os.rename(path, name)
        if os.path.exists(path + WAL):
            os.rename(path + WAL, name + WAL)
    except OSError as error:
        cause = tr(
            "cannot rename {file} to {name}: {cause}",
            file=path,
            name=name,
            cause=system_cause(error),
        )
        raise WriteError(cause) from error
    return name


def filed_name(path: str, started: float) -> str:
    old, date = Path(path), date_of(started)
    marks = itertools.chain([date], (f"{date}-{count}" for count in itertools.count(2)))
    names = (str(old.with_name(f"{old.stem}.{mark}{old.suffix}")) for mark in marks)
    return next(name for name in names if not any(map(os.path.lexists, (name, name + WAL))))


@contextlib.contextmanager
def looking_at(path: str) -> Iterator[Session]:
    """A copy of the session to read, even while it is being hosted."""
    with Store.copy_of(path) as store:
        yield Session(store)
