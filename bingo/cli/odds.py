"""`bingo odds`: how long will it take, and will there be a tie?"""

import argparse
import math
import os

from bingo.cli import options as shared
from bingo.cli.terminal import BOLD, progress, say, say_json, say_styled
from bingo.deck import Deck
from bingo.errors import UsageError
from bingo.grid import SIDE
from bingo.odds import Odds, exact_odds, simulated_odds
from bingo.text import counted

EXAMPLES = [
    "bingo odds --cards 120 --pattern blackout --pace 8",
    "bingo odds --deck night.deck --only 1-120 --pattern two-lines",
]
_SIMULATION_OPTIONS = ("only", "games", "seed", "threads")
_CHART_ROWS = 28
_CHART_WIDTH = 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    number = shared.whole_number
    parser.add_argument(
        "--cards", type=number, metavar="N", help="exact odds for N random cards (default: 1)"
    )
    parser.add_argument("--deck", help="simulated odds for the cards of this deck")
    shared.add_pattern(parser)
    parser.add_argument(
        "--pace", type=_seconds, default=10, metavar="SECONDS", help="between calls (default: 10)"
    )
    shared.add_json(parser)
    simulation = parser.add_argument_group("with --deck")
    shared.add_only(simulation)
    simulation.add_argument(
        "--games", type=number, metavar="G", help="(default: 100,000; fewer for a huge deck)"
    )
    simulation.add_argument("--seed", type=shared.seed, metavar="N", help="repeat a simulation")
    simulation.add_argument("--threads", type=number, metavar="T", help="(default: every core)")


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) <= 3600:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError("expected a number of seconds, above 0 and up to 3600")


def run(options: argparse.Namespace) -> int:
    odds, facts, heading = _exact(options) if options.deck is None else _simulated(options)
    if options.json:
        say_json({**_figures(odds, options.pace), **facts, "won_by": odds.won_by})
    else:
        say_styled([(heading, BOLD)])
        _show_figures(odds, options.pace)
        _show_chart(odds)
    return 0


def _exact(options: argparse.Namespace) -> tuple[Odds, dict[str, object], str]:
    for name in _SIMULATION_OPTIONS:
        if getattr(options, name) is not None:
            raise UsageError(f"--{name} goes with --deck")
    count = 1 if options.cards is None else options.cards
    pattern = shared.pattern(options.pattern, SIDE)
    heading = f"{counted(count, 'random card')}, playing for {pattern.name} (exact)"
    return exact_odds(count, pattern), {"cards": count, "pattern": pattern.name}, heading


def _simulated(options: argparse.Namespace) -> tuple[Odds, dict[str, object], str]:
    if options.cards is not None:
        raise UsageError("--cards is for random cards: with --deck, choose them with --only")
    deck = Deck.load(options.deck)
    cards = shared.only(deck, options.only)
    pattern = shared.pattern(options.pattern, deck.size)
    games = min(100_000, 10**9 // len(cards)) if options.games is None else options.games
    seed = int.from_bytes(os.urandom(4)) if options.seed is None else options.seed
    with progress("Simulating games", games) as report:
        odds = simulated_odds(
            cards, pattern, games=games, seed=seed, threads=options.threads, progress=report
        )
    heading = (
        f"{counted(len(cards), 'card')} of deck {deck.id}, playing for {pattern.name}"
        f" ({counted(games, 'simulated game')}, --seed {seed})"
    )
    return odds, {"cards": len(cards), "pattern": pattern.name, "seed": seed}, heading


def _figures(odds: Odds, pace: float) -> dict[str, object]:
    return {
        "mean_calls": odds.mean_calls,
        "median_calls": odds.calls_for(0.5),
        "p90_calls": odds.calls_for(0.9),
        "mean_minutes": odds.mean_calls * pace / 60,
        "mean_winners": odds.mean_winners,
        "tie_probability": odds.tie_probability,
        "mean_calls_margin": odds.mean_calls_margin,
        "mean_winners_margin": odds.mean_winners_margin,
        "tie_probability_margin": odds.tie_probability_margin,
        "games": odds.games,
    }


def _show_figures(odds: Odds, pace: float) -> None:
    def estimate(value: float, margin: float, style: str) -> str:
        return f"{value:{style}}" + (f" ± {margin:{style}}" if odds.games else "")

    def length(name: str, calls: float, shown: object) -> str:
        return f"{name:<18}{f'{shown} calls':<20}{calls * pace / 60:5.1f} minutes"

    median, most = odds.calls_for(0.5), odds.calls_for(0.9)
    say(
        "",
        length("Mean", odds.mean_calls, estimate(odds.mean_calls, odds.mean_calls_margin, ".2f"))
        + f" at {pace:g} seconds a call",
        length("Median", median, median),
        length("90% are over by", most, most),
        f"{'Expected winners':<18}{estimate(odds.mean_winners, odds.mean_winners_margin, '.3f')}",
        f"{'Chance of a tie':<18}"
        + estimate(odds.tie_probability, odds.tie_probability_margin, ".1%"),
    )
    if odds.games:
        say("± gives a 95% confidence interval.")


def _show_chart(odds: Odds) -> None:
    first, last = odds.calls_for(0.002), odds.calls_for(0.998)
    step = math.ceil((last - first + 1) / _CHART_ROWS)
    spans = [
        (call, min(call + step, len(odds.won_by)) - 1) for call in range(first, last + 1, step)
    ]
    chances = [odds.won_by[end] - odds.won_by[start - 1] for start, end in spans]
    say("", f"{'Call':>9}  Won by  Chance that the first win comes then")
    for (start, end), chance in zip(spans, chances, strict=True):
        calls = f"{start}-{end}" if end > start else str(start)
        bar = "█" * round(_CHART_WIDTH * chance / max(chances))
        say(f"{calls:>9}  {odds.won_by[end]:6.1%}  {f'{bar} {chance:.1%}'.strip()}")
