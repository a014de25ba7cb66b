"""Which cards each game takes. A number that has been given out is never moved, only added to."""

import math
from collections.abc import Sequence
from dataclasses import replace

from bingo.app.paper import PrintRun, union
from bingo.app.plans import Plan
from bingo.errors import UsageError
from bingo.language import tr
from bingo.model.deck import MAX_CARDS
from bingo.model.programme import PlannedGame, cards_needed
from bingo.model.ranges import Ranges

FEWEST_SPARES = 10


def numbered(
    wanted: Plan,
    strip: int,
    saved: Plan | None = None,
    runs: Sequence[PrintRun] = (),
    on_phones: Ranges | None = None,
) -> Plan:
    """With paper for its guests, some spares, and all that `runs` has."""
    games = _with_kept_cards(wanted, saved)
    if wanted.paper == "none":
        games = [replace(game, cards=None) for game in games]
    elif wanted.paper == "cards":
        cards = union([games[0].cards, *(run.loose for run in runs)])
        (first,) = _extended([replace(games[0], cards=cards)], wanted.guests, 0, strip, on_phones)
        games = [replace(game, cards=first.cards, per_book=first.per_book) for game in games]
    else:
        last_book = max((run.books.last for run in runs), default=0)
        used = union([on_phones, *(run.cards for run in runs)])
        games = _extended(games, wanted.guests, last_book, strip, used)
    if (needed := cards_needed(games)) > MAX_CARDS:
        raise UsageError(
            tr(
                "that needs {needed:,} cards, and a deck has at most {most:,}",
                needed=needed,
                most=MAX_CARDS,
            )
        )
    return wanted._replace(games=games)


def _with_kept_cards(wanted: Plan, saved: Plan | None) -> list[PlannedGame]:
    """A game keeps its cards while they suit it. A new one has those left at its place, if any."""
    if saved is None:
        return wanted.games
    sizes = {game.cards: game.per_book for game in saved.games}
    named = {game.cards for game in wanted.games}

    def kept(index: int, game: PlannedGame) -> Ranges | None:
        left = [was.cards for was in saved.games[index : index + 1] if was.cards not in named]
        cards = game.cards or next(iter(left), None)
        if cards not in sizes:
            return cards
        if wanted.paper != saved.paper:
            return None
        return cards if wanted.paper == "cards" or sizes[cards] == game.per_book else None

    games = [replace(game, cards=kept(i, game)) for i, game in enumerate(wanted.games)]
    if wanted.paper == saved.paper == "cards" and not games[0].cards:
        games[0] = replace(games[0], cards=saved.games[0].cards)
    return games


def _extended(
    games: list[PlannedGame], guests: int, last_book: int, strip: int, used: Ranges | None
) -> list[PlannedGame]:
    """Later books have higher numbers, so that adding some changes none that came before."""
    last = union([used, *(game.cards for game in games)]).last
    books = min((len(game.cards) // game.per_book for game in games if game.cards), default=0)
    if books < guests:
        most = (MAX_CARDS - last - strip * len(games)) // sum(game.per_book for game in games)
        books = max(guests, min(guests + max(FEWEST_SPARES, guests // 3), books + most))
    extended = []
    for game in games:
        if (lacking := max(books, last_book) * game.per_book - len(game.cards or ())) > 0:
            # Skip to a multiple of this, so that no sheet spans two strips.
            alignment = math.gcd(game.per_book, strip)
            first = 1 + alignment * math.ceil(last / alignment)
            last = first + lacking - 1
            game = replace(game, cards=union([game.cards, Ranges((range(first, last + 1),))]))
        extended.append(game)
    return extended
