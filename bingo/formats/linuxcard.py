"""A 75-ball card in the LINUX game's strict format, which the C core parses."""

import os

from bingo._core import linux
from bingo.formats.files import FilePath, reading
from bingo.model.card import Card
from bingo.model.variant import BALL_GAMES, Variant

VARIANT = BALL_GAMES[75]


def parse(text: str | bytes, source: str = "") -> Card:
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return Card.dealt(VARIANT, linux.parse_card(data, source))


def load(path: FilePath) -> Card:
    with reading(path) as file:
        return parse(file.read(linux.CARD_READ_LIMIT), os.fspath(path))


def has_balls_of(variant: Variant) -> bool:
    return variant.kind == VARIANT.kind


def can_hold(card: Card) -> bool:
    empty = [number for number, cell in enumerate(card.cells) if cell is None]
    return has_balls_of(card.variant) and empty == [VARIANT.centre]
