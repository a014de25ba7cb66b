"""`bingo show`: one card of a deck."""

import argparse

from bingo.cli import options as shared
from bingo.cli.drawing import show_card
from bingo.cli.terminal import note, say
from bingo.formats import linuxcard
from bingo.model.deck import Deck
from bingo.model.ranges import existing

EXAMPLES = ["bingo show night.deck 217", "bingo show night.deck 7 > card && bingo 1063 card"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared.add_deck(parser)
    parser.add_argument("number", type=shared.whole_number, metavar="NUMBER", help="from 1")


def run(options: argparse.Namespace) -> int:
    deck = Deck.load(options.deck)
    card = deck[existing("card", options.number, len(deck))]
    if deck.variant.songs:  # Five titles are wider than a terminal, and this wraps them.
        show_card(card, frozenset())
    else:
        say(*card.lines())
    if deck.look.language:  # Not with the card, which may be going to a file.
        note(f"The deck's language is {deck.look.language}.")
    if linuxcard.has_balls_of(deck.variant) and not linuxcard.can_hold(card):
        note("Note: this card has no free centre, so it cannot play the LINUX game.")
    return 0
