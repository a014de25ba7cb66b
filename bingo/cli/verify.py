"""`bingo verify`: has this card won?"""

import argparse

from bingo.cli import options as shared
from bingo.cli.drawing import cards_named, show_card, show_legend
from bingo.cli.terminal import BOLD, GOOD, say, say_json, say_styled
from bingo.errors import FormatError, UsageError
from bingo.formats import calls, patternfile, programmefile
from bingo.formats.ranges import read_books
from bingo.formats.textfile import Opener, Text
from bingo.model.deck import Deck
from bingo.model.game import Game, Win, replayed
from bingo.model.programme import Prize, turned_away
from bingo.model.ranges import Ranges, existing
from bingo.model.table import CardTable
from bingo.model.variant import Label
from bingo.text import counted, quoted

EXAMPLES = [
    'bingo verify night.deck 217 --calls "I22 U55 7 b-03"',
    "bingo verify night.deck --calls @calls.txt --only 1-120 --pattern blackout",
    "bingo verify night.deck 217 --calls @calls.txt --programme night.toml --game 2",
]
NO_WIN = 5
_MOST_CARDS_DRAWN = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared.add_deck(parser)
    parser.add_argument(
        "number",
        nargs="?",
        type=shared.whole_number,
        metavar="NUMBER",
        help="the card to check (default: find the first winners)",
    )
    parser.add_argument(
        "--calls", required=True, metavar="CALLS|@FILE", help="every call so far, in order"
    )
    goal = parser.add_mutually_exclusive_group()
    shared.add_pattern(goal)
    shared.add_programme(goal)
    shared.add_only(parser)
    planned = parser.add_argument_group("with --programme")
    planned.add_argument("--game", type=shared.whole_number, metavar="N", help="whose cards count")
    planned.add_argument("--prize", type=shared.whole_number, metavar="N", help="(default: 1)")
    shared.add_books(planned, "just the cards of these books")
    shared.add_json(parser)
    shared.add_encoding(parser)


def run(options: argparse.Namespace) -> int:
    deck = Deck.load(options.deck)
    cards, (*earlier, prize) = _in_play(deck, options)
    number = options.number
    if number is not None and existing("card", number, len(deck)) not in cards:
        raise UsageError(
            f"card {number} is not in play: the cards are {quoted(str(Ranges.of(cards)))}"
        )
    labels = _read_calls(options.calls, deck, options.opener)
    game = replayed(cards, prize.pattern, labels)
    for _ in (other for other in earlier if other.pattern == prize.pattern):
        taken = {win.card for win in game.winners()}
        if number in taken:
            raise UsageError(f"card {number} won an earlier {prize.title}, so it cannot have this")
        cards = deck.select([card for card in cards if card not in taken])
        game = replayed(cards, prize.pattern, labels)

    first = game.winners()
    wins = first if number is None else tuple(filter(None, [game.win(number)]))
    if options.json:
        _show_json(deck, game, prize, wins, first, number)
    elif number is None:
        _show_first_winners(deck, game, first)
    else:
        _show_verdict(deck, game, first, number)
    if wins and wins[0] in first and prize.within and not options.json:
        say(_jackpot_verdict(prize, prize.within, wins[0].call))
    return 0 if wins else NO_WIN


def _jackpot_verdict(prize: Prize, within: int, call: int) -> str:
    calls, reward = counted(within, "call"), prize.reward_on(call)
    verdict = (
        f"That is within {calls}, so it wins the jackpot."
        if call <= within
        else f"That is not within {calls}, so it misses the jackpot."
    )
    return f"{verdict} The reward is {reward}." if reward else verdict


def _in_play(deck: Deck, options: argparse.Namespace) -> tuple[CardTable, list[Prize]]:
    """The cards, and the game's prizes up to the one that is asked about."""
    cards = shared.only(deck, options.only)
    if options.programme is None:
        if (options.game, options.prize, options.books) != (None, None, None):
            raise UsageError("--game, --prize and --books go with --programme")
        return cards, [Prize(patternfile.find(options.pattern, deck.variant, options.opener))]
    if options.game is None:
        raise UsageError("--programme needs --game, to say which game this is")
    programme = programmefile.load(options.programme, deck, options.opener)
    sold: Deck | Ranges = deck
    if options.books is not None:
        sold = programme.cards_in(read_books(options.books, programme))
    planned, prize = programme.planned(options.game), 1 if options.prize is None else options.prize
    if options.number is not None and not planned.admits(
        existing("card", options.number, len(deck))
    ):
        refusal = (
            f"card {options.number} is not in game {options.game}, which takes {planned.cards}"
        )
        raise UsageError(turned_away(refusal, programme.games, options.number))
    valid = [number for number in cards if planned.admits(number) and number in sold]
    return deck.select(valid), [*planned.prizes[: prize - 1], programme.prize(options.game, prize)]


def _read_calls(given: str, deck: Deck, opener: Opener) -> list[Label]:
    reader = calls.reader_for(deck.variant)
    if given.startswith("@"):
        with opener.open(given[1:], calls.MAX_BYTES) as text:
            return reader.read(text)
    try:
        return reader.read(Text.of(given, "--calls", opener))
    except FormatError as error:
        raise FormatError(error.cause, error.source) from None


def _show_json(
    deck: Deck,
    game: Game,
    prize: Prize,
    wins: tuple[Win, ...],
    first: tuple[Win, ...],
    number: int | None,
) -> None:
    result: dict[str, object] = {
        "call": wins[0].call if wins else None,
        "winners": [win.card for win in wins],
        "deck": deck.id,
        "pattern": game.pattern.name,
        "calls_made": len(game.calls),
    }
    if prize.within:
        won = wins[0].call if wins and wins[0] in first else None
        result["within"] = prize.within
        result["jackpot"] = won is not None and won <= prize.within
        result["reward"] = None if won is None else prize.reward_on(won)
    if number is not None:
        result["needs"] = game.needs(number)
        result["first_call"] = first[0].call if first else None
        result["first_winners"] = [win.card for win in first]
    say_json(result)


def _show_first_winners(deck: Deck, game: Game, first: tuple[Win, ...]) -> None:
    if not first:
        say(f"No card has won after {counted(len(game.calls), 'call')} ({game.pattern.name}).")
        return
    for win in first[:_MOST_CARDS_DRAWN]:
        _draw(deck, game, win.card)
        say()
    show_legend()
    verb = "won" if len(first) == 1 else "tied"
    winners = cards_named([win.card for win in first]).capitalize()
    say_styled([(f"BINGO! {winners} {verb} on {_call_named(deck, game, first[0])}.", GOOD)])


def _show_verdict(deck: Deck, game: Game, first: tuple[Win, ...], number: int) -> None:
    _draw(deck, game, number)
    say()
    show_legend()
    win = game.win(number)
    if win:
        say_styled([(f"BINGO! Card {number} won on {_call_named(deck, game, win)}.", GOOD)])
    else:
        needs = game.pattern.lacking(
            [deck.variant.call_name(label) for label in game.needs(number)], 25
        )
        after = counted(len(game.calls), "call")
        say_styled([(f"Card {number} has not won after {after}. It needs {needs}.", BOLD)])
    others = cards_named([other.card for other in first if other.card != number])
    if first and win not in first:
        say(f"{others.capitalize()} won earlier, on {_call_named(deck, game, first[0])}.")
    elif len(first) > 1:
        say(f"It tied with {others}.")


def _draw(deck: Deck, game: Game, number: int) -> None:
    win = game.win(number)
    say(f"Card {number} of deck {deck.id}, playing for {game.pattern.name}")
    show_card(deck[number], game.marked(number), win.cells if win else frozenset())


def _call_named(deck: Deck, game: Game, win: Win) -> str:
    (label,) = game.calls[win.call - 1]
    name = deck.variant.call_name(label)
    called = f"number {name}" if name.isdigit() else name
    return f"call {win.call} of {len(game.calls)}, {called}"
