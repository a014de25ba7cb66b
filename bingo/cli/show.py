"""`bingo show`: one card of a deck."""

import argparse

from bingo.cli import options as shared
from bingo.cli.terminal import note, say
from bingo.deck import Deck, has_free_centre

EXAMPLES = ["bingo show night.deck 217", "bingo show night.deck 7 > card && bingo 1063 card"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared.add_deck(parser)
    parser.add_argument("number", type=shared.whole_number, metavar="NUMBER", help="from 1")


def run(options: argparse.Namespace) -> int:
    deck = Deck.load(options.deck)
    card = deck[shared.card_number(options.number, deck)]
    say(*str(card).splitlines())
    if not deck.words and not has_free_centre(deck):
        note("Note: this card has no free centre, so it cannot play the LINUX game.")
    return 0
