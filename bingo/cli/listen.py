"""`bingo listen`: word cards against real speech."""

import argparse
import heapq
import sys
from collections.abc import Iterator, Mapping, Sequence

from bingo.cli import options as shared
from bingo.cli.drawing import cards_named, show_card, show_legend
from bingo.cli.terminal import BOLD, GOOD, PLAIN, say, say_json, say_styled, say_wrapped
from bingo.errors import UnreadableError, UsageError
from bingo.formats import deckfile, patternfile
from bingo.formats.textfile import Opener, Text
from bingo.model.card import Card
from bingo.model.deck import Deck
from bingo.model.game import Game
from bingo.model.table import CardTable, tabulate
from bingo.model.variant import MAX_WORD_LENGTH, WORD_SIZES
from bingo.text import listed
from bingo.words import cardfile, transcript
from bingo.words.cardfile import Rules, read_word_card
from bingo.words.listener import Mark, listen

EXAMPLES = [
    "bingo listen office.deck meeting.vtt --only 1-12",
    "tail -f captions.txt | bingo listen bingoCard1.dat -",
]
_MOST_WINNERS_DRAWN = 10
_CLOSEST_DRAWN = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cards", metavar="CARDS", help="a word deck, or one word-bingo card file")
    parser.add_argument(
        "transcript", metavar="TRANSCRIPT", help="text, WebVTT or SRT; - follows standard input"
    )
    shared.add_pattern(parser)
    shared.add_only(parser)
    shared.add_json(parser)
    shared.add_encoding(parser)


def run(options: argparse.Namespace) -> int:
    cards = shared.only(_load_cards(options.cards, options.opener), options.only)
    entries = cards.variant.words
    game = Game(cards, patternfile.find(options.pattern, cards.variant, options.opener))
    marks: list[Mark] = []
    try:
        for mark in listen(
            game, entries, transcript.speech(_lines(options.transcript, options.opener))
        ):
            marks.append(mark)
            if not options.json:
                _announce(mark, len(marks), game)
    except KeyboardInterrupt:
        # Ctrl-C is how a live meeting ends, and the result is still wanted.
        if options.transcript == "-":
            if len(game.calls) > len(marks):  # It came between a call and its mark.
                game.undo()
            _show_result(game, cards, entries, marks, options.json)
        raise
    _show_result(game, cards, entries, marks, options.json)
    return 0


def _load_cards(path: str, opener: Opener) -> CardTable:
    if deckfile.could_be_deck(path):
        deck = Deck.load(path)
        if not deck.words:
            raise UsageError(f"{path} is a number deck: deal one with --words")
        return deck
    with opener.open(path, cardfile.MAX_BYTES) as text:
        card = read_word_card(text, Rules(WORD_SIZES, MAX_WORD_LENGTH, allows_phrases=True))
    return tabulate([card])


def _lines(path: str, opener: Opener) -> Iterator[str]:
    if path != "-":
        with opener.open(path, transcript.MAX_BYTES) as text:
            yield from text.lines()
        return
    try:
        with open(0, "rb", closefd=False) as stream:
            yield from Text(stream, "standard input", transcript.MAX_BYTES, opener).lines()
    except OSError as error:
        raise UnreadableError("standard input", str(error.strerror)) from error


def _place(mark: Mark) -> str:
    return mark.time or f"line {mark.line}"


def _announce(mark: Mark, call: int, game: Game) -> None:
    for entry in mark.entries:
        say_styled([(f"{_place(mark):>9}  ", PLAIN), (entry, BOLD), (f'  "{mark.quote}"', PLAIN)])
    winners = game.winners()
    if winners and winners[0].call == call:
        say_styled([(f"{'':>9}  BINGO for {cards_named([win.card for win in winners])}!", GOOD)])
    sys.stdout.flush()


def _show_result(
    game: Game, cards: Mapping[int, Card], entries: Sequence[str], marks: list[Mark], as_json: bool
) -> None:
    heard = [entry for mark in marks for entry in mark.entries]
    said = set(heard)
    unsaid = [entry for entry in entries if entry not in said]
    winners = game.winners()
    if as_json:
        say_json(
            {
                "heard": heard,
                "winners": [win.card for win in winners],
                "never_said": unsaid,
                "marks": [
                    {
                        "entry": entry,
                        "line": mark.line,
                        "time": mark.time or None,
                        "quote": mark.quote,
                    }
                    for mark in marks
                    for entry in mark.entries
                ],
            }
        )
        return
    if marks:
        say()
    if winners:
        mark = marks[winners[0].call - 1]
        names = cards_named([win.card for win in winners]).capitalize()
        say_styled([(f"BINGO! {names} won at {_place(mark)}, on {listed(mark.entries)}.", GOOD)])
        for win in winners[:_MOST_WINNERS_DRAWN]:
            say("", f"Card {win.card}")
            show_card(cards[win.card], game.marked(win.card), win.cells)
    else:
        say_styled([(f"No card won ({game.pattern.name}). The closest:", BOLD)])
        for number in heapq.nsmallest(_CLOSEST_DRAWN, cards, key=lambda n: len(game.needs(n))):
            say("", f"Card {number} lacked {listed(game.needs(number), 25)}.")
            show_card(cards[number], game.marked(number))
    say()
    show_legend()
    say(f"Heard {len(heard):,} of {len(entries):,} entries.")
    if unsaid:
        say_wrapped(f"Never said: {listed(unsaid, 200)}.")
