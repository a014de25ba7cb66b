"""A `Game` on 100,000 cards: making a call, and asking who has won."""

import random
import statistics
import time

from bingo import Deck, Game

CARDS, GAMES = 100_000, 10


def call_milliseconds(deck: Deck, pattern: str, seed: int) -> list[float]:
    """Processor time for each call, up to the one that wins."""
    game, times = Game(deck, pattern), []
    for label in random.Random(seed).sample(deck.variant.labels, len(deck.variant.labels)):
        start = time.process_time()
        game.call(label)
        winners = game.winners()
        times.append(1000 * (time.process_time() - start))
        if winners:
            break
    return times


def main() -> None:
    for balls, pattern in [(75, "line"), (75, "blackout"), (90, "line")]:
        deck = Deck.deal(CARDS, balls=balls, seed=1)
        games = [call_milliseconds(deck, pattern, seed) for seed in range(GAMES)]
        print(
            f"{balls}-ball {pattern}:"
            f" {statistics.median(each for game in games for each in game):.2f} ms a call,"
            f" {statistics.median(game[-1] for game in games):.2f} ms for the call that wins"
        )


if __name__ == "__main__":
    main()
