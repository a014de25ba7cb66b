"""What earlier releases stored, as today's records. Nothing else in the app knows of them."""

from typing import Any

from bingo.app.records import Manifest, Party, PrintRun, converted, fields_in
from bingo.errors import FormatError, UsageError
from bingo.formats import deckfile
from bingo.formats.gametables import GameReader, table_of
from bingo.formats.ranges import read_ranges
from bingo.model.deck import MAX_CARDS, Deck
from bingo.model.programme import PlannedGame, Programme
from bingo.model.ranges import Ranges
from bingo.model.setup import MAX_GUESTS, Setup


def deck(data: bytes, source: str) -> Deck:
    """Just call used to have a deck of one card, which only said what such cards are like."""
    found = deckfile.decode(data, source, Deck, may_be_empty=True)
    if found.balls and len(found) == 1 and found.id == Deck.without_cards(found.balls).id:
        return Deck.without_cards(found.balls).revised(found.variant, found.title, found.look)
    return found


def party(data: bytes, programme: Programme) -> tuple[Party, bool]:
    """And whether its folder has a record of all that was printed, which version 1 has not."""
    fields = fields_in(data)
    if is_first := fields.get("version") == 1:
        fields = {"paper": Setup.of(programme).paper, **fields}
    if fields.get("version") in (1, 2) and type(guests := fields.get("guests")) is int:
        fields["guests"] = min(max(guests, 1), MAX_GUESTS)
    return converted(fields, Party), not is_first


def manifest(data: bytes) -> Manifest:
    fields = fields_in(data)
    if fields.get("version") == 1:
        fields = {**fields, "dates": fields.get("nights")}
    return converted(fields, Manifest)


def print_run(data: bytes, programme: Programme) -> PrintRun:
    fields = fields_in(data)
    try:
        fields = _print_run_2(fields, programme) if fields.get("version") == 1 else fields
    except (UsageError, LookupError, TypeError, AttributeError) as error:
        raise FormatError(str(error)) from error
    return converted(fields, PrintRun)


def _print_run_2(fields: dict[str, Any], programme: Programme) -> dict[str, Any]:
    variant, games = programme.deck.variant, {}
    for sheet in fields["sheets"]:
        number, printed = sheet.pop("game"), GameReader(variant).game(sheet)
        books = read_ranges(fields["books"], MAX_CARDS)
        game = _with_all_its_books(printed, books, programme.games[number - 1 : number])
        games[str(number)] = table_of(game, is_literal=True)
    return {
        **fields,
        "version": 2,
        "choices": {"collate": "game" if fields.get("medium") == "tinted" else "guest"},
        "grid": list(variant.grid),
        "face": "",
        "numbers": fields["books"] if games else fields["cards"],
        "games": games,
    }


def _with_all_its_books(
    printed: PlannedGame, books: Ranges, planned: tuple[PlannedGame, ...]
) -> PlannedGame:
    """Version 1 has only the cards that were printed. The books between them are numbered as in
    the programme if that agrees, and otherwise with the cards just before the next that is known.
    """
    for game in (printed.taking(each.cards) for each in planned):
        if game.in_books(books) == printed.cards:
            return printed.taking(game.in_books(Ranges.up_to(books.last)))
    spans, last, cards = [], 0, printed.cards or Ranges()
    for run in books.runs:
        known = cards.slice(books.index(run[0]) * printed.per_book, len(run) * printed.per_book)
        first = known.runs[0][0]
        spans += [range(first - (run[0] - last - 1) * printed.per_book, first), *known.runs]
        last = run[-1]
    return printed.taking(Ranges.merged(spans))
