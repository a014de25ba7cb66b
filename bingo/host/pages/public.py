"""What every page is told. Nothing here may hold a key, a token, a code or a call to come."""

import functools
import hashlib
import re
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from urllib.parse import quote

from bingo.host.nicknames import NICKNAMES
from bingo.host.night.prizes import Claim
from bingo.host.night.room import Room
from bingo.host.night.rounds import Round
from bingo.host.session import Session
from bingo.host.wire import Message
from bingo.hyphens import hyphenated
from bingo.model.card import Card
from bingo.model.deck import DEFAULT_TITLE, Deck
from bingo.model.variant import Variant

STATIC = Path(__file__).parent.with_name("static")
_CARDS_SHOWN = 4
_TIMES = re.compile(r"(?<=[0-9]) ?[xX*] ?(?=[0-9])")  # A voice says × in its own language.


@functools.cache
def _build() -> str:
    """Tells a page that stayed open through an upgrade to load again."""
    files = sorted(path for path in STATIC.iterdir() if path.is_file())
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:8]


def picture_path(deck: Deck, index: int) -> str:
    """A deck's ID follows from its pictures, so a browser may keep what is at this path."""
    return f"/static/pictures/{deck.id}/{index}.jpg"


def look(variant: Variant, title: str) -> Message:
    """What it takes to draw a card."""
    return {
        "title": title or DEFAULT_TITLE,
        "rows": variant.grid.rows,
        "columns": variant.grid.columns,
        "letters": list(variant.letters),
        "pools": [[pool[0], pool[-1]] for pool in variant.pools] if variant.balls else None,
        "blanks": variant.blanks > 0,
        "item_count": len(variant.labels),
        "has_clues": bool(variant.clues),
        "captions": variant.has_captions,
        "strip": variant.strip,
    }


def _has_nicknames(variant: Variant) -> bool:
    return variant.balls == len(NICKNAMES)


def night(session: Session) -> Message:
    room, variant, url = session.room, session.room.variant, session.network.lan_url
    rules = asdict(room.rules)
    rules["needs_code"] = bool(rules.pop("join_code"))
    return look(variant, room.title) | {
        "build": _build(),
        "deck": room.deck.id,
        "pictures": {name: picture_path(room.deck, i) for i, name in enumerate(variant.pictures)},
        "has_nicknames": _has_nicknames(variant),
        "join_url": url,
        "qr": f"/static/qr.svg?{quote(url, safe='')}" if url else None,
        "rules": rules,
        "has_ended": session.has_ended,
    }


def game(session: Session) -> Message:
    room, played = session.room, session.room.round
    calls, plan, say, nickname = [call.shown for call in played.log], played.plan, "", ""
    if calls:
        say = _TIMES.sub(" × ", room.variant.spoken(calls[-1]))
        if room.rules.traditional_calls and _has_nicknames(room.variant):
            nickname = NICKNAMES[int(calls[-1]) - 1]
    return {
        "number": played.number,
        "name": plan.title(played.number),
        "colour": plan.colour,
        "count": len(calls),
        "calls": calls,
        "answers": [call.answer for call in played.log] if room.variant.clues else [],
        "say": f"{nickname}, {say}" if nickname else say,
        "nickname": nickname,
        "auto_call": session.is_auto_calling,
    }


def game_for_phones(session: Session) -> Message:
    hidden: Message = {"calls": [], "answers": [], "say": "", "nickname": ""}
    return game(session) | (hidden if session.room.rules.hide_calls else {})


def prizes(session: Session) -> Message:
    played = session.room.round
    return {
        "current": played.current,
        "list": [
            {
                "name": prize.pattern.name,
                "title": prize.pattern.recipe.title,
                "description": prize.pattern.recipe.description,
                "shapes": prize.pattern.numbered_shapes,
                "reward": prize.reward,
            }
            for prize in played.plan.prizes
        ],
    }


def _win_list(played: Round, most_names: int, most_places: int | None = None) -> list[Message]:
    return [
        {
            "prize": index,
            "title": stage.title,
            "reward": stage.prize.reward,
            "place": place.number,
            "call": place.call,
            "late": all(claim.is_late for claim in place.claims),
            "count": len(place.claims),
            "winners": [{"card": c.number, "name": c.name} for c in place.claims[:most_names]],
        }
        for index, stage in enumerate(played.stages)
        for place in stage.places[:most_places]
    ]


def wins_for_phones(session: Session) -> Message:
    return _wins(session.room.round, _win_list(session.room.round, 3, 3))


def wins_for_the_room(session: Session) -> Message:
    played = session.room.round
    wins = _wins(played, _win_list(played, 60))
    shown: list[Claim] = []
    if wins["latest"] is not None:
        latest = wins["list"][wins["latest"]]
        shown = played.stages[latest["prize"]].places[latest["place"] - 1].claims[:_CARDS_SHOWN]
    cards = (claimed_card(session.room, claim) for claim in shown)
    return {**wins, "cards": list(filter(None, cards))}


def claimed_card(room: Room, claim: Claim) -> Message | None:
    """None for paper that was marked by hand, since only the paper shows how."""
    if claim.marked is None:
        marks = room.answered_cells(claim.card)
    elif claim.number in room.phone_cards:
        marks = [cell for cell, label in enumerate(claim.card.cells) if label in claim.marked]
    else:
        return None
    return card(room.variant, claim.number, claim.card, marks, claim.cells) | {"name": claim.name}


def _wins(played: Round, entries: list[Message]) -> Message:
    latest = max(range(len(entries)), key=lambda i: (entries[i]["call"], i), default=None)
    return {
        "waiting": sum(len(stage.waiting) for stage in played.stages),
        "fresh": latest is not None and _is_fresh(played, entries[latest]),
        "latest": latest,
        "list": entries,
    }


def _is_fresh(played: Round, entry: Message) -> bool:
    """Until the next call or, with no calls, the next prize."""
    return bool(
        entry["call"] == len(played.log) if played.log else entry["prize"] == played.current
    )


def card(
    variant: Variant, number: int, drawn: Card, marks: Iterable[int], winning: Iterable[int]
) -> Message:
    is_text = not variant.pictures
    return {
        "number": number,
        "cells": [hyphenated(c) if is_text and isinstance(c, str) else c for c in drawn.cells],
        "marks": sorted(marks),
        "winning": sorted(winning),
    }
