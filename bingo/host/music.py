"""The songs' files, served as they are, at addresses that only the caller's page is told."""

import asyncio
import secrets
from pathlib import Path

from aiohttp import web

from bingo.formats.music import locate
from bingo.host.session import Session
from bingo.model.variant import Song


def address(session: Session, label: str) -> str:
    return f"/music/{session.music_key}/{session.room.variant.labels.index(label)}"


def folder(session: Session) -> str:
    return str(session.music_folder or session.room.variant.music_folder)


def file_of(session: Session, song: Song | None) -> Path | None:
    return locate(folder(session), song) if song else None


def add_routes(app: web.Application, session: Session) -> None:
    async def audio(request: web.Request) -> web.StreamResponse:
        labels, index = session.room.variant.labels, int(request.match_info["index"])
        is_caller = secrets.compare_digest(request.match_info["key"], session.music_key)
        if is_caller and index < len(labels):
            song = session.room.song(labels[index])
            if path := await asyncio.to_thread(file_of, session, song):
                return web.FileResponse(path)
        raise web.HTTPNotFound

    app.router.add_get("/music/{key:[0-9a-f]+}/{index:[0-9]{1,5}}", audio)
