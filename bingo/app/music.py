"""Finding songs on this computer. A browser would upload a folder, and never say where it is."""

import os
import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import TypedDict

import platformdirs

from bingo.app.drafts import DraftItem, song_items
from bingo.app.notes import Note, note
from bingo.errors import Message, UsageError
from bingo.formats.files import system_cause
from bingo.formats.music import MAX_FILES, locate, read_music
from bingo.formats.textfile import Opener
from bingo.formats.wordlists import Choice
from bingo.formats.wordlists.songs import AUDIO
from bingo.language import tr
from bingo.model.deck import Deck
from bingo.model.variant import Variant

MAX_LISTED = 2000
_PLAYLISTS = re.compile(r"(?i)\.(?:m3u8?|pls|xspf|[ct]sv|xlsx?|ods|txt|md|json)")


class DiskPlace(TypedDict):
    name: str
    path: str


class FolderListing(TypedDict):
    path: str
    parent: str | None
    places: list[DiskPlace]
    folders: list[DiskPlace]
    playlists: list[DiskPlace]
    songs: list[str]


class ReadMusic(TypedDict):
    items: list[DraftItem]
    folder: str
    notes: list[Note]


class SongsFound(TypedDict):
    text: str
    is_missing: bool


def listing(path: str, *, for_playlist: bool) -> FolderListing:
    """Of the folder at `path` or the nearest one above it, and at first of the likeliest place."""
    music, downloads = platformdirs.user_music_path(), platformdirs.user_downloads_path()
    usual = downloads if for_playlist else music
    asked = Path(os.path.abspath(path or usual))
    folder = next(filter(os.path.isdir, [asked, *asked.parents]), Path.home())
    try:
        names = sorted(filter(_is_shown, os.listdir(folder)), key=str.casefold)
    except OSError as error:
        cause = tr("{folder} cannot be opened: {why}", folder=folder, why=system_cause(error))
        raise UsageError(cause) from error
    paths = [folder / name for name in names]
    places = [music, downloads, platformdirs.user_desktop_path(), Path.home(), *_drives()]
    return {
        "path": str(folder),
        "parent": str(folder.parent) if folder.parent != folder else None,
        "places": _listed([*filter(os.path.isdir, dict.fromkeys(places))]),
        "folders": _listed([*filter(os.path.isdir, paths)]),
        "playlists": _listed([path for path in paths if _PLAYLISTS.fullmatch(path.suffix)]),
        "songs": [path.name for path in paths if path.suffix.lower() in AUDIO][:MAX_FILES],
    }


def _is_shown(name: str) -> bool:
    return not name.startswith(".")


def _listed(paths: list[Path]) -> list[DiskPlace]:
    return [{"name": path.name or str(path), "path": str(path)} for path in paths[:MAX_LISTED]]


def _drives() -> list[Path]:
    if sys.platform == "win32":
        return [Path(f"{letter}:/") for letter in "CDEFGHIJKLMNOPQRSTUVWXYZ"]
    user = Path.home().name
    mounts = ["/Volumes", f"/media/{user}", f"/run/media/{user}"]
    return [drive for mount in mounts for drive in sorted(Path(mount).glob("[!.]*"))]


def read(path: str, choice: Choice, encoding: str | None, *, with_artists: bool) -> ReadMusic:
    if not os.path.exists(path):
        raise UsageError(tr("that music is no longer there: choose it again"))
    decoding: list[Message] = []
    opener = Opener(encoding, decoding.append)
    found = read_music(path, with_artists=with_artists, opener=opener, choice=choice)
    notes = list(map(note, decoding + found.notes))
    return {"items": song_items(found.songs), "folder": found.folder, "notes": notes}


def moved(deck: Deck, folder: str) -> Deck:
    if not any(locate(folder, song) for song in deck.variant.songs.values()):
        raise UsageError(
            tr("none of these songs is there: choose the folder that they were moved to")
        )
    return deck.revised(replace(deck.variant, music_folder=folder), deck.title)


def whereabouts(variant: Variant) -> SongsFound | None:
    """None unless there are songs for this computer to play."""
    songs, folder = [song for song in variant.songs.values() if song.file], variant.music_folder
    if not songs:
        return None
    missing = sum(not locate(folder, song) for song in songs)
    text = tr("The songs are played from {folder}.", folder=folder)
    if missing:
        text = tr(
            "Bingo cannot find {missing} of the {total} songs in {folder}.",
            missing=missing,
            total=len(songs),
            folder=folder,
        )
    return {"text": text, "is_missing": bool(missing)}
