"""`bingo deal`: make a deck."""

import argparse

from bingo.cli import options as shared
from bingo.cli.terminal import say
from bingo.errors import ExistsError, FormatError, UsageError
from bingo.formats.files import reading
from bingo.formats.wordlists import SPLITS, Choice, WordList, read_word_list
from bingo.model.deck import Deck
from bingo.model.variant import WORD_SIZES, ball_variant
from bingo.text import counted, quoted

EXAMPLES = [
    'bingo deal 360 -o night.deck --letters BINGO --title "Spring Fair"',
    "bingo deal 240 -o afternoon.deck --balls 90",
    "bingo deal 30 -o lesson.deck --words sight-words.txt --size 4",
    'bingo deal 60 -o music.deck --words playlist.csv --column "Track Name"',
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("count", type=shared.whole_number, metavar="COUNT", help="up to 100,000")
    parser.add_argument("-o", "--out", required=True, metavar="DECK", help="the file to write")
    kind = parser.add_mutually_exclusive_group()
    shared.add_balls(kind)
    kind.add_argument("--words", metavar="LIST", help="a file of words or phrases to deal from")
    layout = parser.add_mutually_exclusive_group()
    layout.add_argument(
        "--column", metavar="NAME|N", help="the list's column that holds the entries"
    )
    layout.add_argument("--split", choices=SPLITS, help="what separates the list's entries")
    parser.add_argument(
        "--size", type=int, choices=WORD_SIZES, help="rows on a word card (default: 5)"
    )
    parser.add_argument("--no-free", action="store_true", help="leave out the free centre")
    parser.add_argument(
        "--letters", help="column letters (default: LINUX with 75 balls, else none)"
    )
    parser.add_argument("--title", default="", metavar="T", help="printed on every card")
    parser.add_argument("--seed", type=shared.seed, metavar="N", help="deal the same cards again")
    parser.add_argument("--force", action="store_true", help="replace an existing file")
    shared.add_encoding(parser)


def run(options: argparse.Namespace) -> int:
    if options.balls:
        ball_variant(options.balls, options.size)
    word_list = _word_list(options)
    try:
        deck = Deck.deal(
            options.count,
            words=word_list.entries if word_list else None,
            balls=options.balls,
            size=options.size or 5,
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
    if len(deck) % (strip := deck.variant.strip):
        say(f"Note: the last strip is short. Deal a multiple of {strip} for whole strips.")
    return 0


def _word_list(options: argparse.Namespace) -> WordList | None:
    choice = Choice(options.column, options.split)
    if options.words is None:
        if choice != Choice():
            raise UsageError(f"{choice.option} is for a list: give one with --words")
        return None
    with reading(options.words) as file:
        return read_word_list(file, options.words, options.opener, choice)
