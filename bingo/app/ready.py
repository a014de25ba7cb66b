"""Programmes to start from. Each language has its own, since their words become the user's."""

import itertools
from dataclasses import replace
from typing import TypedDict

from bingo.formats.gametables import GameTable, table_of
from bingo.language import speaking, spoken_language, tr, tr_in
from bingo.model import colours
from bingo.model.pattern import fitted
from bingo.model.programme import PlannedGame, Prize, usual_game
from bingo.model.variant import Variant

_TAMBOLA = ("early-five", "corners", "top-line", "middle-line", "bottom-line", "full-house")


class ReadyProgramme(TypedDict):
    name: str
    games: list[GameTable]


def ready_programmes(variant: Variant, language: str) -> list[ReadyProgramme]:
    """The games are in the bingo's language if it has one. The names are for the page's buttons."""
    with speaking(language or spoken_language()):
        written = _games(variant)
    papers = colours.offered(language)

    def games(count: int) -> list[PlannedGame]:
        return [*itertools.islice(itertools.cycle(written[:-1] or written), count - 1), written[-1]]

    ready = {
        tr("One game"): written[:1],
        tr("Three games"): games(3),
        tr("Ten games"): [replace(g, colour=c) for g, c in zip(games(10), papers, strict=True)],
    }
    if variant.strip > 1:
        ready[tr("Three games in large print")] = [replace(g, per_book=1) for g in games(3)]
        prizes = tuple(Prize(fitted(name, variant)) for name in _TAMBOLA)
        ready[tr("Tambola")] = [PlannedGame(prizes, per_book=variant.strip, order="any")]
    return [{"name": name, "games": list(map(table_of, each))} for name, each in ready.items()]


def _games(variant: Variant) -> list[PlannedGame]:
    """Those of the language's that these cards can play."""
    games = []
    for line in _written(variant).splitlines():
        name, _, wanted = line.rpartition(":")
        parts = [each.partition("=") for each in wanted.split("+")]
        rewards = {pattern.strip(): reward.strip() for pattern, _, reward in parts}
        if all(pattern in variant.patterns for pattern in rewards):
            prizes = tuple(Prize(fitted(p, variant), reward) for p, reward in rewards.items())
            games.append(PlannedGame(prizes, name.strip(), per_book=variant.strip))
    return games or [usual_game(variant)]


def _written(variant: Variant) -> str:
    if variant.blanks:
        return tr_in(
            "Ready 90-ball games: write those usual in your country, one a line. They repeat, and"
            " the last line ends the session. Leave the patterns' names in English. A game may have"
            " a name, and a prize a reward, as in `Big game: line = A cake + full-house = A ham`.",
            "line + two-lines + full-house",
        )
    return tr_in(
        "Ready games on square cards: written like the ready 90-ball games, with the patterns usual"
        " in your country (see `bingo patterns`). The first line is also the programme One game.",
        "line\ncorners\nstamp\nx\ntwo-lines\nany-t\nframe\nany-l\nsix-pack\nblackout",
    )
