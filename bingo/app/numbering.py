"""Which cards each game takes. A number that has been printed is never moved, only added to."""

import math
from collections.abc import Sequence
from dataclasses import replace

from bingo.app.records import PrintRun
from bingo.errors import UsageError
from bingo.language import tr
from bingo.model.deck import MAX_CARDS
from bingo.model.programme import PlannedGame, cards_needed
from bingo.model.ranges import Ranges
from bingo.model.setup import Setup

FEWEST_SPARES = 10


def numbered(
    wanted: Setup,
    saved: Setup | None = None,
    runs: Sequence[PrintRun] = (),
    on_phones: Ranges = Ranges(),
    also: Ranges = Ranges(),
) -> Setup:
    """With paper for its guests, some spares, all that `runs` has, and the books or cards `also`.

    Books that are out keep their games apart even when everyone else plays on phones.
    """
    games, strip = _with_kept_cards(wanted, saved), wanted.deck.variant.strip
    last_book = max((run.books.last for run in runs), default=0)
    used = Ranges.union([on_phones, *(run.cards for run in runs)])
    if wanted.paper == "cards":
        cards = Ranges.union([games[0].cards, also, *(run.loose for run in runs)])
        (first,) = _extended([games[0].taking(cards)], wanted.guests, 0, strip, on_phones)
        games = [replace(game, cards=first.cards, per_book=first.per_book) for game in games]
    elif wanted.paper == "books":
        last_book = max(last_book, also.last)
        games = _extended(_as_printed(games, runs), wanted.guests, last_book, strip, used)
    elif last_book:
        games = _extended(_as_printed(games, runs), 0, last_book, strip, used)
    else:
        games = [game.taking(None) for game in games]
    return with_enough_cards(replace(wanted, games=tuple(games)), max(used.last, also.last))


def with_enough_cards(setup: Setup, at_least: int = 0) -> Setup:
    """A deck that has to grow gets a card for each guest's phone as well."""
    needed, strip = cards_needed(setup.games), setup.deck.variant.strip
    if needed > MAX_CARDS:
        raise UsageError(
            tr(
                "that needs {needed:,} cards, and a deck has at most {most:,}",
                needed=needed,
                most=MAX_CARDS,
            )
        )
    if needed > len(setup.deck):
        at_least = max(at_least, deck_size(needed, setup.guests, strip))
    return replace(setup, deck=setup.deck.extended(min(at_least, MAX_CARDS)))


def deck_size(on_paper: int, guests: int, strip: int) -> int:
    wanted = max(on_paper, min(on_paper + guests * strip, MAX_CARDS - strip))
    return min(-(-wanted // strip) * strip, MAX_CARDS)


def _with_kept_cards(wanted: Setup, saved: Setup | None) -> list[PlannedGame]:
    """A game keeps its cards while they suit it. A new one has those left at its place, if any."""
    if saved is None:
        return [game.taking(None) for game in wanted.games]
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

    games = [game.taking(kept(index, game)) for index, game in enumerate(wanted.games)]
    if wanted.paper == saved.paper == "cards" and not games[0].cards:
        games[0] = games[0].taking(saved.games[0].cards)
    return games


def _as_printed(games: list[PlannedGame], runs: Sequence[PrintRun]) -> list[PlannedGame]:
    """Each game takes the numbering that its paper has, if it has no other."""
    games = games[:]
    for number, sheet in (each for run in reversed(runs) for each in run.games.items()):
        for game in games[number - 1 : number]:
            own, printed = game.cards or Ranges(), sheet.cards or Ranges()
            is_free = not (printed - own) & Ranges.union(each.cards for each in games)
            if is_free and game.per_book == sheet.per_book and printed.slice(0, len(own)) == own:
                games[number - 1] = game.taking(printed)
    return games


def _extended(
    games: Sequence[PlannedGame], guests: int, last_book: int, strip: int, used: Ranges | None
) -> list[PlannedGame]:
    """Later books have higher numbers, so that adding some changes none that came before."""
    last = Ranges.union([used, *(game.cards for game in games)]).last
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
            game = replace(
                game, cards=Ranges.union([game.cards, Ranges((range(first, last + 1),))])
            )
        extended.append(game)
    return extended
