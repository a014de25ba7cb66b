"""What each kind of client is told. Nothing here may hold a key, a token or a call to come."""

from collections.abc import Container, Mapping
from dataclasses import asdict

from bingo.host.room import Room, Round
from bingo.host.wire import Message, pattern_to_json
from bingo.model.card import Card
from bingo.model.deck import DEFAULT_TITLE


def night(room: Room, join_url: str) -> Message:
    deck = room.deck
    return {
        "title": deck.title or DEFAULT_TITLE,
        "deck": deck.id,
        "size": deck.size,
        "letters": deck.letters,
        "word_count": len(deck.words),
        "join_url": join_url,
    }


def current_round(room: Room, is_auto_calling: bool) -> Message:
    pattern = room.round.pattern
    return {
        "number": len(room.rounds),
        "step": room.step,
        "pattern": {**pattern_to_json(pattern), "description": pattern.recipe.description},
        "calls": room.round.calls,
        "wins": _wins(room.round),
        "auto_call": is_auto_calling,
        "pace": room.pace,
    }


def you(room: Room, token: str) -> Message:
    player = room.by_token.get(token)
    if player is None:
        return {"card": None, "removed": token in room.removed_tokens}
    return {
        "card": player.number,
        "name": player.name,
        "cells": player.card.cells,
        "marks": sorted(player.marks),
        "auto_mark": player.auto_mark,
    }


def desk(room: Room, online: Container[str], expected_calls: Mapping[str, float]) -> Message:
    return {
        "sold": len(room.sold),
        "players": [
            {"card": player.number, "name": player.name, "online": player.token in online}
            for player in room.players.values()
        ],
        "patterns": [
            {"name": name, "expected_calls": expected_calls.get(name)} for name in room.patterns
        ],
        "past_rounds": [
            {
                "number": number,
                "pattern": past.pattern.name,
                "calls": len(past.calls),
                "wins": _wins(past),
            }
            for number, past in enumerate(room.rounds[:-1], 1)
        ],
    }


def verdict(room: Room, number: int, card: Card) -> Message:
    game, grid = room.game(number, card), room.deck.variant.grid
    win, player = game.win(number), room.players.get(number)
    return {
        "card": number,
        "name": player.name if player else None,
        "in_play": number in room.sold or player is not None,
        "cells": card.cells,
        "marks": grid.numbers(game.marked(number)),
        "completed": win.call if win else None,
        "winning_cells": grid.numbers(win.cells) if win else [],
        "needs": game.needs(number),
    }


def _wins(played: Round) -> list[Message]:
    return [asdict(award) for award in played.awards]
