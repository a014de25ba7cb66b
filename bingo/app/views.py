"""What the set-up page is told about a bingo."""

from typing import TypedDict

from bingo.app import drafts, just_call, music, plans
from bingo.app.bingos import DECK, Bingo, Contents
from bingo.app.orders import UsualLayout, usual_layout
from bingo.app.paper import union
from bingo.app.ready import ReadyProgramme, ready_programmes
from bingo.app.sessions import ListedSession, damage
from bingo.app.starters import StarterList
from bingo.errors import BingoError
from bingo.formats.gametables import GameTable, table_of
from bingo.host.pages import editor
from bingo.language import tr, tr_count
from bingo.model.deck import DEFAULT_TITLE, Deck
from bingo.model.ranges import Ranges


class BingoSummary(TypedDict):
    bingo_id: str
    date: str
    deck: str
    title: str
    kind: str
    cards: int
    revision: float
    faults: list[str]
    can_open: bool
    is_just_calling: bool


class ListedBingo(BingoSummary):
    sessions: list[ListedSession]


class AppLimits(TypedDict):
    pictures: int
    guests: int


class Shelf(TypedDict):
    bingos: list[ListedBingo]
    folder: str
    paper: str
    limits: AppLimits
    starters: list[StarterList]
    times_tables: list[int]


class CardChoices(TypedDict):
    sample: drafts.Sample
    has_centre: bool
    choices: editor.ProgrammeChoices
    ready: list[ReadyProgramme]


class ListedRun(TypedDict):
    run: str
    text: str
    faults: list[str]


class OpenBingo(ListedBingo, CardChoices):
    guests: int
    paper: str
    games: list[GameTable]
    books: int
    to_print: str
    is_printed: bool  # for every guest, and still right
    handed_out: str
    spares: str
    usual_layout: UsualLayout
    runs: list[ListedRun]
    songs: music.SongsFound | None


class Imported(OpenBingo):
    brought: list[str]


class Drafted(TypedDict):
    draft: drafts.CardsDraft


class WrittenReport(TypedDict):
    text: str
    filename: str


def summary(bingo: Bingo) -> BingoSummary:
    """One whose cards are damaged is still listed, so that it can be mended or deleted."""
    try:
        contents = bingo.contents()
        deck, revision, faults = contents.deck, contents.revision, list(contents.faults.values())
    except BingoError as error:
        deck, revision, faults = None, 0, [damage(bingo.folder / DECK, error)]
    is_just_calling = deck is not None and just_call.is_just_calling(deck)
    untitled = tr("Just call") if is_just_calling else DEFAULT_TITLE
    return {
        "bingo_id": bingo.id,
        "date": bingo.date,
        "deck": deck.id if deck else bingo.id,
        "title": (deck.title or untitled) if deck else tr("Deck {deck}", deck=bingo.id),
        "kind": _kind(deck) if deck else "",
        "cards": len(deck or ()),
        "revision": revision,
        "faults": faults,
        "can_open": deck is not None,
        "is_just_calling": is_just_calling,
    }


def _kind(deck: Deck) -> str:
    if deck.variant.songs:
        return tr_count("{count:,} song", "{count:,} songs", len(deck.variant.songs))
    if deck.clues:
        return tr_count("{count:,} clue", "{count:,} clues", len(deck.clues))
    if deck.pictures:
        return tr_count("{count:,} picture", "{count:,} pictures", len(deck.pictures))
    if deck.balls:
        return tr("{balls}-ball", balls=deck.balls)
    return tr_count("{count:,} word", "{count:,} words", len(deck.words))


def listed(bingo: Bingo, about: BingoSummary) -> ListedBingo:
    return {**about, "sessions": [session.listed() for session in bingo.sessions()]}


def imported(bingo: Bingo, brought: list[str]) -> Imported:
    return {**whole(bingo), "brought": brought}


def whole(bingo: Bingo) -> OpenBingo:
    contents = bingo.contents()
    deck, plan, wrong = contents.deck, contents.plan, contents.contradictions
    faulty = {each.run for each in wrong}
    right = union(run.books or run.loose for run in contents.runs if run.id not in faulty)
    return {
        **listed(bingo, summary(bingo)),
        **choices(deck),
        "guests": plan.guests,
        "paper": plan.paper,
        "games": list(map(table_of, plan.games)),
        "books": contents.programme.books,
        "to_print": str(plan.share - right or _for_a_latecomer(contents, right) or plan.share),
        "is_printed": not plan.share - right and all(run.time for run in contents.runs),
        "handed_out": str(_playable(contents)),
        "spares": _advice(contents, right, any(session.is_running for session in bingo.sessions())),
        "songs": music.whereabouts(deck.variant),
        "usual_layout": usual_layout(deck, plan),
        "runs": [
            {
                "run": run.id,
                "text": " ".join([f"{run}.", *run.respellings(deck)]),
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


def _numbered(contents: Contents) -> Ranges:
    """The plan's books, or else its cards, with the spares."""
    if contents.plan.paper == "books":
        return Ranges.up_to(contents.programme.books)
    return union([contents.plan.games[0].cards])


def _for_a_latecomer(contents: Contents, printed: Ranges) -> Ranges | None:
    """Paper may be printed again, but a file that has been sent must not go to a second guest."""
    if not any(run.medium == "files" and run.cards for run in contents.runs):
        return None
    count = 1 if contents.plan.paper == "books" else contents.plan.games[0].per_book
    beyond = Ranges.up_to(printed.last + count).slice(printed.last, count)
    return (_numbered(contents) - printed or beyond).slice(0, count)


def _advice(contents: Contents, printed: Ranges, is_running: bool) -> str:
    """What is left to print."""
    share = contents.plan.share
    lacking, spare = share - printed, _numbered(contents) - share - printed
    sentences = []
    if printed and lacking:
        sentences.append(
            tr(
                "Your guests need these too, and they are not printed yet: {numbers}.",
                numbers=lacking,
            )
        )
    if spare:
        sentences.append(
            tr("These are spare, so print a few of them for latecomers: {numbers}.", numbers=spare)
        )
    if is_running:
        sentences.append(tr("When you hand any out, sell them on the caller's page, under Door."))
    return " ".join(sentences)


def choices(deck: Deck) -> CardChoices:
    return {
        "sample": drafts.sample(deck),
        "has_centre": deck.variant.centre is not None,
        "choices": plans.programme_choices(deck.variant),
        "ready": ready_programmes(deck.variant, deck.look.language),
    }
