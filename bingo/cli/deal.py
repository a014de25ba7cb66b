"""`bingo deal`: make a deck."""

import argparse

from bingo.cli import options as shared
from bingo.cli.terminal import say
from bingo.deck import Deck
from bingo.errors import ExistsError, FormatError
from bingo.grid import SIZES
from bingo.text import counted, quoted
from bingo.words.wordlist import read_word_list

EXAMPLES = [
    'bingo deal 360 -o night.deck --letters BINGO --title "Spring Fair"',
    "bingo deal 30 -o lesson.deck --words sight-words.txt --size 4",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("count", type=shared.whole_number, metavar="COUNT", help="up to 100,000")
    parser.add_argument("-o", "--out", required=True, metavar="DECK", help="the file to write")
    parser.add_argument("--words", metavar="LIST", help="a file of words or phrases to deal from")
    parser.add_argument(
        "--size", type=int, choices=SIZES, default=5, help="rows on a word card (default: 5)"
    )
    parser.add_argument("--no-free", action="store_true", help="leave out the free centre")
    parser.add_argument("--letters", help="column letters (default: LINUX; none for words)")
    parser.add_argument("--title", default="", metavar="T", help="printed on every card")
    parser.add_argument("--seed", type=shared.seed, metavar="N", help="deal the same cards again")
    parser.add_argument("--force", action="store_true", help="replace an existing file")


def run(options: argparse.Namespace) -> int:
    word_list = None if options.words is None else read_word_list(options.words)
    try:
        deck = Deck.deal(
            options.count,
            words=word_list.entries if word_list else None,
            size=options.size,
            free_centre=not options.no_free,
            letters=options.letters,
            title=options.title,
            seed=options.seed,
        )
    except FormatError as error:
        layout = f" (read as {word_list.layout})" if word_list else ""
        raise FormatError(error.cause + layout, options.words) from None
    try:
        deck.save(options.out, overwrite=options.force)
    except ExistsError as error:
        raise ExistsError(
            f"{error}, and people may hold cards printed from it: --force replaces it"
        ) from None

    if word_list:
        entries = word_list.entries
        say(
            f"Read {options.words} as {word_list.layout}: {len(entries):,} entries,"
            f" from {quoted(entries[0])} to {quoted(entries[-1])}.",
            *(f"Note: {note}." for note in word_list.notes),
        )
    say(f"Dealt {counted(len(deck), 'card')} to {options.out} (deck {deck.id}).")
    return 0
