"""A whole bingo as one file, and taking in such a file. See docs/formats.md."""

import contextlib
import io
import json
import os
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from bingo.app import plans
from bingo.app.bingos import DECK, FOLDER_NAME, PARTY, PROGRAMME, Bingo, Contents
from bingo.app.library import Library, delete_session
from bingo.app.sessions import StoredSession
from bingo.errors import BingoError, FormatError, UsageError
from bingo.formats import archive, deckfile, programmefile
from bingo.formats.files import MIB, write_whole
from bingo.language import tr, tr_later
from bingo.model.deck import DEFAULT_TITLE, Deck
from bingo.model.pattern import built_in
from bingo.model.programme import MAX_GAMES, MAX_PRIZES, Programme, usual_game
from bingo.session import opening
from bingo.session.room import Room
from bingo.session.store import SQLITE_START
from bingo.text import quoted

FORMAT = "bingo-backup"
VERSION = 1
MAX_BYTES = 1024 * MIB
SESSION = f"{DECK}.state"

_FOREIGN = tr_later("this is not a file that bingo exported")
_MANIFEST = "bingo.json"
_is_part = re.compile(rf"{DECK}|{PROGRAMME}|{PARTY}|print-\w+\.json|\w[\w .-]*\.state").fullmatch


def exported(bingo: Bingo, running: Mapping[str, bytes]) -> bytes:
    """`running` has the running session's bytes, by its ID. What is damaged is left out."""
    contents, dates = bingo.contents(), {}
    parts = {DECK: deckfile.encode(contents.deck)}
    for name in {PROGRAMME, PARTY} - contents.faults.keys():
        with contextlib.suppress(FileNotFoundError):
            parts[name] = (bingo.folder / name).read_bytes()
    parts |= {f"print-{run.id}.json": run.encode() for run in contents.all_runs}
    for session in filter(lambda session: not session.fault, bingo.sessions()):
        name = session.path.name if _is_part(session.path.name) else f"{session.id}.state"
        parts[name], dates[name] = (
            running.get(session.id) or session_bytes(session),
            session.started,
        )
    if sum(map(len, parts.values())) > MAX_BYTES - MIB:
        raise UsageError(tr("that is too much for one file: export and delete some sessions first"))
    manifest = {"format": FORMAT, "version": VERSION, "date": bingo.date, "nights": dates}
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as out:
        for name, data in {_MANIFEST: json.dumps(manifest).encode(), **parts}.items():
            out.writestr(name, data)
    return file.getvalue()


def session_bytes(stored: StoredSession) -> bytes:
    with opening.looking_at(str(stored.path)) as session:
        return session.store.as_bytes()


def imported(library: Library, data: bytes, name: str) -> tuple[Bingo, list[str]]:
    """The bingo that it belongs to, and what it brought. Doing it twice adds nothing."""
    with library.draft() as draft:
        try:
            date = _unpack(draft, data)
            incoming = draft.contents()
        except BingoError as error:
            raise FormatError(error.cause, name) from None
        title = quoted(incoming.deck.title or DEFAULT_TITLE, 80)
        faults = [*incoming.faults.values(), *(session.fault for session in draft.sessions())]
        if any(faults):
            raise FormatError(tr("part of it is damaged, so nothing was imported"), name)
        if home := library.find(incoming.deck.id):
            brought = list(_merge(home, draft, incoming))
            return home, brought or [
                tr("Everything in {file} was already in {title}.", file=name, title=title)
            ]
        runs, sessions = sum(bool(run.time) for run in incoming.runs), len(draft.sessions())
        cards, games = len(incoming.deck), len(incoming.plan.games)
        games *= (draft.folder / PROGRAMME).exists()
        added = tr(
            "Added {title}. Cards: {cards:,}. Games: {games}. Print runs: {runs}."
            " Sessions: {sessions}.",
            title=title,
            cards=cards,
            games=games,
            runs=runs,
            sessions=sessions,
        )
        return library.adopt(draft, date), [added]


def _unpack(draft: Bingo, data: bytes) -> str | None:
    """Returns the date on which it was made, if it says."""
    if data.startswith(archive.SIGNATURE):
        return _unpack_backup(draft, data)
    if not data.startswith(SQLITE_START):
        if not deckfile.recognises(data):
            raise FormatError(tr(_FOREIGN))
        draft.save_deck(deckfile.decode(data, "", Deck))
        return None
    _write_privately(path := draft.folder / SESSION, data)
    with opening.looking_at(str(path)) as session:
        room = session.room
    programme, guests = _plan_in(room)
    draft.save_deck(room.deck.revised(room.variant, room.title))
    write_whole(draft.folder / PROGRAMME, programmefile.encode(programme.games))
    write_whole(draft.folder / PARTY, json.dumps({"version": 1, "guests": guests}).encode())
    return opening.date_of(session.started)


def _unpack_backup(draft: Bingo, data: bytes) -> str | None:
    try:
        with zipfile.ZipFile(archive.unpacked(data, "", MAX_BYTES)) as backup:
            manifest = json.loads(backup.read(_MANIFEST))
            if manifest["format"] != FORMAT:
                raise FormatError(tr(_FOREIGN))
            if manifest["version"] > VERSION:
                raise FormatError(tr("it is from a newer bingo: upgrade to import it"))
            for name in filter(_is_part, backup.namelist()):
                _write_privately(path := draft.folder / name, backup.read(name))
                if started := manifest["nights"].get(name):  # A version 1 session has no other.
                    os.utime(path, (started, started))
            date = str(manifest["date"])
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise FormatError(tr("it is damaged")) from error
    except (LookupError, ValueError, TypeError, AttributeError, OverflowError) as error:
        raise FormatError(tr(_FOREIGN)) from error
    return date if FOLDER_NAME.fullmatch(f"{date}-AAAAAA") else None


def _write_privately(path: Path, data: bytes) -> None:
    """A session holds the caller's key."""
    path.touch(0o600)
    path.write_bytes(data)


def _plan_in(room: Room) -> tuple[Programme, int]:
    """The games that a session played or had to come, and how many guests they were for."""
    known, games = built_in(room.variant), []
    is_named = any(game.cards for game in room.programme.games)
    for game in room.programme.games[:MAX_GAMES]:
        prizes = tuple(p for p in game.prizes if known.get(p.pattern.name) == p.pattern)
        prizes = prizes[:MAX_PRIZES] or usual_game(room.variant).prizes
        games.append(replace(game, prizes=prizes, cards=game.cards if is_named else room.sold))
    on_paper = len(room.paper_in(games[0])) // games[0].per_book
    return Programme(room.deck, games), on_paper or len(room.guests) or plans.USUAL_GUESTS


def _merge(home: Bingo, draft: Bingo, incoming: Contents) -> Iterator[str]:
    try:
        home.deck()
    except BingoError:
        home.save_deck(incoming.deck.extended(home.cards_named(incoming.deck.variant)))
        yield tr("Mended the cards.")
    if len(home.deck()) < len(incoming.deck):
        home.save_deck(home.deck().extended(len(incoming.deck)))
        yield tr("Added more cards.")
    present = home.contents()
    has_plan = (draft.folder / PROGRAMME).exists()
    has_own_games = PROGRAMME not in present.faults and (home.folder / PROGRAMME).exists()
    is_age_unknown = has_own_games and PARTY in present.faults
    if incoming.revision > present.revision and not is_age_unknown:
        home.save(
            incoming.deck.extended(len(present.deck)), incoming.plan, present, incoming.revision
        )
        yield tr("Brought the cards and games up to date.")
    elif is_age_unknown and present.plan.games != incoming.plan.games:
        plan = plans.plan_of(present.programme, incoming.plan.guests, None)
        home.save(present.deck, plan, present)
        yield tr("Restored the number of guests. The games here were kept.")
    elif has_plan and (is_age_unknown or not has_own_games):
        home.save(present.deck, incoming.plan, present, incoming.revision)
        yield tr("Restored the games.")
    known = {run.id: run.last_changed for run in present.all_runs}
    for run in incoming.all_runs:
        is_mending = f"print-{run.id}.json" in present.faults
        if is_mending or run.last_changed > known.get(run.id, 0):
            home.record(run)
            yield tr("Added the record of: {print_run}.", print_run=run)
    for session in draft.sessions():
        yield from _merge_session(home, session)
    wrong = present.contradictions
    yield from (str(each) for each in home.contents().contradictions if each not in wrong)


def _merge_session(home: Bingo, session: StoredSession) -> Iterator[str]:
    sessions, date = home.sessions(), session.date
    same = next((each for each in sessions if each.id == session.id), None)
    damaged = next((each for each in sessions if each.fault and _was(each, session)), None)
    if same and same.is_running:
        return
    if same:
        ours, theirs = _records(same), _records(session)
        if ours[: len(theirs)] == theirs:
            return
        if theirs[: len(ours)] != ours:
            yield tr(
                "The session of {date} went on differently in that file. The one here was kept.",
                date=date,
            )
            return
    if replaced := same or damaged:
        delete_session(replaced)
    path = (
        replaced.path
        if replaced
        else opening.filed_name(str(home.folder / SESSION), session.started)
    )
    session.path.rename(path)
    if replaced:
        yield tr("Restored the session of {date}.", date=date)
    else:
        yield tr("Added the session of {date}.", date=date)


def _was(damaged: StoredSession, session: StoredSession) -> bool:
    """By its name, or by what is left of it."""
    with opening.looking_at(str(session.path)) as whole, contextlib.suppress(OSError):
        if whole.settings.caller_key.encode() in damaged.path.read_bytes():
            return True
    return damaged.path.name == session.path.name != SESSION


def _records(stored: StoredSession) -> list[tuple[int, str]]:
    with opening.looking_at(str(stored.path)) as session:
        return session.store.records()
