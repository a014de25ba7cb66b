"""Word bingo: two contestants listen to Beatrice and BoJack."""

from collections.abc import Mapping
from typing import NamedTuple

from bingo._core import linux
from bingo.formats.textfile import Opener
from bingo.model.game import Game
from bingo.model.variant import label_key
from bingo.words.gamefiles import GameFiles, pick_prizes, pick_sayings, read_card
from bingo.words.matcher import Matcher
from bingo.words.sanitiser import Sanitiser

DEFAULT_SEED = 1522258756
DEFAULT_PLAYERS = ("Todd", "Mr. Peanutbutter")
MAX_ROUNDS = 20


class Round(NamedTuple):
    beatrice: str
    bojack: str
    marks: list[list[str]]  # each contestant's newly marked words


class Winner(NamedTuple):
    contestant: int  # 1 or 2
    card: list[str]  # as lines, with the winning words in brackets
    prize: str


class PhoneCall(NamedTuple):
    rounds: list[Round]
    winners: list[Winner]


def play(files: GameFiles, seed: int, replacements: Mapping[str, str], opener: Opener) -> PhoneCall:
    # Round r takes draws 2r and 2r + 1, and the prizes take the next ones. Knowing them
    # all at once lets one pass over a file both check it and pick from it.
    draws = linux.rand_values(seed, 2 * MAX_ROUNDS + 2)
    cards = [read_card(files.first_card, opener), read_card(files.second_card, opener)]
    beatrice = pick_sayings(files.beatrice, draws[0:-2:2], opener)
    bojack = pick_sayings(files.bojack, draws[1:-2:2], opener)
    prizes = pick_prizes(files.prizes, draws, opener)

    game = Game(cards, "line")
    sanitiser = Sanitiser(replacements)
    words = [{label_key(c): str(c) for c in card.cells if c} for card in cards]
    matcher = Matcher(str(key) for card in words for key in card)
    rounds = []
    for sayings in zip(beatrice, bojack, strict=True):
        said = [sanitiser.clean(saying) for saying in sayings]
        heard = [key for text in said for mention in matcher.hear(text) for key in mention.entries]
        game.call_together(heard)
        marks = [[card[key] for key in heard if key in card] for card in words]
        rounds.append(Round(said[0], said[1], marks))
        if game.winners():
            break

    winners = [
        Winner(win.card, cards[win.card - 1].lines(bracketed=win.cells), prize)
        for win, prize in zip(game.winners(), prizes[2 * len(rounds) :], strict=False)
    ]
    return PhoneCall(rounds, winners)
