"""What the set-up page is told about a bingo."""

from bingo.app import drafts, plans
from bingo.app.bingos import DECK, Bingo, Contents
from bingo.app.fields import Fields
from bingo.app.nights import damage
from bingo.app.paper import union
from bingo.errors import BingoError
from bingo.formats.programmefile import game_fields
from bingo.model.deck import DEFAULT_TITLE, Deck
from bingo.model.ranges import Ranges
from bingo.text import counted


def summary(bingo: Bingo) -> Fields:
    """One whose cards are damaged is still listed, so that it can be mended or deleted."""
    known = {"event": bingo.id, "date": bingo.date, "deck": bingo.id}
    try:
        contents = bingo.contents()
    except BingoError as error:
        about = {"title": f"Deck {bingo.id}", "kind": "", "cards": 0, "revision": 0}
        return known | about | {"faults": [damage(bingo.folder / DECK, error)], "can_open": False}
    deck = contents.deck
    noun = "picture" if deck.pictures else "clue" if deck.clues else "word"
    kind = f"{deck.balls}-ball" if deck.balls else counted(len(deck.clues or deck.words), noun)
    return known | {
        "title": deck.title or DEFAULT_TITLE,
        "kind": kind,
        "cards": len(deck),
        "deck": deck.id,
        "revision": contents.revision,
        "faults": list(contents.faults.values()),
        "can_open": True,
    }


def nights(bingo: Bingo) -> Fields:
    return {"nights": [night.fields() for night in bingo.nights()]}


def whole(bingo: Bingo) -> Fields:
    contents = bingo.contents()
    deck, plan, wrong = contents.deck, contents.plan, contents.contradictions
    faulty = {each.run for each in wrong}
    right = union(run.books or run.loose for run in contents.runs if run.id not in faulty)
    return {
        **summary(bingo),
        **nights(bingo),
        **choices(deck),
        "guests": plan.guests,
        "paper": plan.paper,
        "games": list(map(game_fields, plan.games)),
        "books": contents.programme.books,
        "to_print": str(plan.share - right or plan.share),
        "handed_out": str(_playable(contents)),
        "spares": _advice(contents, right, any(night.is_running for night in bingo.nights())),
        "runs": [
            {
                "run": run.id,
                "text": f"{run}.{run.respellings(deck)}",
                "faults": [each.why for each in wrong if each.run == run.id],
            }
            for run in contents.runs
            if run.cards
        ],
    }


def _playable(contents: Contents) -> Ranges:
    """The printed books, or cards, that the games take."""
    games, runs = contents.plan.games, contents.runs
    taken = union(game.cards for game in games)
    if contents.plan.paper == "books":
        books = union(run.books for run in runs if run.cards & taken)
        return books & Ranges.up_to(contents.programme.books)
    loose = union(run.loose for run in runs)
    return loose & taken if taken else loose


def _advice(contents: Contents, printed: Ranges, is_running: bool) -> str:
    """What is left to print."""
    plan, is_books = contents.plan, contents.plan.paper == "books"
    numbered = Ranges.up_to(contents.programme.books) if is_books else union([plan.games[0].cards])
    lacking, spare = plan.share - printed, numbered - plan.share - printed
    sentences = []
    if printed and lacking:
        sentences.append(f"Your guests need these too, and they are not printed yet: {lacking}.")
    if spare:
        sentences.append(f"These are spare, so print a few of them for latecomers: {spare}.")
    if is_running:
        sentences.append("When you hand any out, sell them on the caller's page, under Door.")
    return " ".join(sentences)


def choices(deck: Deck) -> Fields:
    return {
        "sample": drafts.sample(deck),
        "has_centre": deck.variant.centre is not None,
        "patterns": plans.pattern_choices(deck.variant),
        "ready": plans.ready_programmes(deck.variant),
    }
