"""Options that several commands share, so that they read and behave alike."""

import argparse
import os
import re
from collections.abc import Mapping

from bingo._core import linux
from bingo.errors import SeedError, UsageError
from bingo.model.card import Card
from bingo.model.pattern import Pattern, fitted
from bingo.model.shapes import NAMES
from bingo.model.table import CardTable
from bingo.model.variant import BALL_GAMES, Variant
from bingo.text import quoted


def seed(text: str) -> int:
    value = linux.parse_seed(os.fsencode(text))
    if value is None:
        raise SeedError(f"--seed: expected an integer seed, but got {quoted(text)}")
    return value


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,18}|[0-9]{1,3}(?:,[0-9]{3}){1,5}", text):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number")
    return int(text.replace(",", ""))


def add_deck(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("deck", metavar="DECK", help="a deck made by bingo deal")


def add_pattern(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--pattern",
        default="line",
        metavar="P",
        help="a name from bingo patterns, or a file that draws one (default: line)",
    )


def add_balls(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--balls", type=int, choices=list(BALL_GAMES), help="the kind of number game (default: 75)"
    )


def add_only(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--only", metavar="RANGE", help="just these cards, such as 1-120,200")


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def pattern(text: str, variant: Variant) -> Pattern:
    return fitted(Pattern.load(text) if is_pattern_file(text) else text, variant)


def is_pattern_file(text: str) -> bool:
    """A built-in name comes first; ./line names a file called line."""
    return text.lower() not in NAMES and (os.path.exists(text) or "/" in text or "." in text)


def card_number(number: int, cards: Mapping[int, Card]) -> int:
    if number not in cards:
        raise UsageError(f"there is no card {number}: the cards are 1 to {len(cards)}")
    return number


def card_numbers(text: str, cards: Mapping[int, Card], option: str) -> list[int]:
    """The numbers that a range such as "1-120,200" names, in order."""
    spans = []
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-\u2013]\s*", "-", text.strip(", "))):
        match = re.fullmatch(r"([0-9]{1,18})(?:-([0-9]{1,18}))?", part)
        if match is None or int(match[1]) > int(match[2] or match[1]):
            raise UsageError(f"{option}: {quoted(part)} is not a card or a range such as 1-120")
        spans.append([card_number(int(end or match[1]), cards) for end in match.groups()])
    numbers = [0]
    for first, last in sorted(spans):
        numbers += range(max(first, numbers[-1] + 1), last + 1)
    return numbers[1:]


def only(cards: CardTable, text: str | None) -> CardTable:
    return cards if text is None else cards.select(card_numbers(text, cards, "--only"))
