"""After any edits that were accepted without a question, paper is judged as its sheet says."""

import contextlib
import tempfile
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bingo.errors import UsageError
from bingo.session import calling
from bingo.session.refusals import UnconfirmedError

from helpers.apps import LocalDesk

WORDS = [f"{animal} {place}" for animal in ("badger", "otter", "heron") for place in range(4)]
DRAFTS = [{"balls": 75}, {"balls": 90}, {"items": [{"name": word} for word in WORDS], "size": 3}]
PAPERS = ["books", "cards", "none"]


def heading(game, number):
    prizes = [(prize.pattern.masks, prize.reward) for prize in game.prizes]
    return game.title(number), game.colour, prizes


def face(deck, card):
    return [cell and deck.variant.labels.index(cell) for cell in card.cells]


class Organiser:
    """Each step takes a small number, to choose with. A question is always answered with no."""

    def __init__(self, desk, draft, paper):
        self.desk, self.jobs, self.is_running = desk, [], False
        self.made = desk.create(draft, paper=paper, games=[{}, {"colour": "pink"}, {"name": "End"}])

    def edit(self, **changes):
        with contextlib.suppress(UnconfirmedError):
            self.made = self.desk.edit(self.made, **changes)

    def now(self, name):
        return self.desk.do("open", self.made)[name]

    def change_game(self, n, **changes):
        games = self.now("games")
        games[n % len(games)] |= changes
        self.edit(games=games)

    def raise_guests(self, n):
        self.desk.edit(self.made, guests=self.now("guests") + 1 + 4 * n)

    def lower_guests(self, n):
        self.edit(guests=max(1, self.now("guests") // (n + 2)))

    def move_game(self, n):
        games = self.now("games")
        games.insert(n // 3, games.pop(n % len(games)))
        self.edit(games=games)

    def add_game(self, n):
        games = self.now("games")
        self.edit(games=[*games[:n], {}, *games[n:]])

    def remove_game(self, n):
        games = self.now("games")
        del games[n % len(games)]
        self.edit(games=games or [{}])

    def rename(self, n):
        self.change_game(n, name=f"Game {n}")

    def recolour(self, n):
        self.change_game(n, colour=["", "pink", "blue"][n // 3])

    def change_prize(self, n):
        pattern = self.now("choices")["patterns"][n // 3]["name"]
        self.change_game(n, prizes=[{"pattern": pattern, "reward": "Jam" * (n % 2)}])

    def change_per_book(self, n):
        self.change_game(n, per_book=[1, 2, 3, 4, 6][n % 5])

    def change_paper(self, n):
        self.edit(paper=PAPERS[n % 3])

    def choose_ready(self, n):
        ready = self.now("ready")
        self.edit(games=ready[n % len(ready)]["games"])

    def respell(self, n):
        draft = self.desk.do("draft", self.made)["draft"]
        for item in draft.get("items", [])[n : n + 1]:
            item["name"] += "s"
        self.edit(draft=draft | {"title": f"Fair {n}"}, answer="respelt")

    def print(self, n):
        only = f"{1 + 3 * (n - 1)}-{5 * n}" if n else None
        try:
            self.jobs.append(self.desk.print(self.made, only=only))
        except UsageError as error:
            assert "phones" in str(error) or self.now("paper") == "none"

    def seat_phones(self, n):
        if not self.is_running:
            self.desk.start(self.made)
        self.is_running = True
        for _ in range(n):
            self.desk.join()

    def next_game(self, n):
        self.seat_phones(n % 2)
        if self.desk.room.upcoming:
            self.desk.in_session(calling.next_game, None, is_sure=True)

    def check(self):
        """Against the session itself, which is what judges a claim."""
        self.seat_phones(3)
        room = self.desk.room
        games, over = room.programme.games, room.game.number - 1
        for job in self.jobs:
            assert job.deck.id == room.deck.id
            assert not job.games or len(job.games) == len(self.now("games"))
            for page in job.pages:
                if page.game > over:
                    game = games[page.game - 1]
                    assert heading(job.games[page.game], page.game) == heading(game, page.game)
                    assert game.sheet(page.book) == page.cards
                for card in page.cards:
                    assert page.game or all(game.admits(card) for game in games[over:])
                    assert card not in room.hands.cards
                    assert face(job.deck, job.deck[card]) == face(room.deck, room.card(card))


STEPS = """print raise_guests seat_phones lower_guests move_game add_game remove_game rename
    recolour change_prize change_per_book change_paper choose_ready respell next_game""".split()  # noqa: SIM905


@settings(
    max_examples=40,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(
    st.sampled_from(DRAFTS),
    st.sampled_from(PAPERS),
    st.lists(st.tuples(st.sampled_from(STEPS), st.integers(0, 8)), max_size=3),
    st.lists(st.tuples(st.sampled_from(STEPS), st.integers(0, 8)), min_size=3, max_size=8),
)
def test_every_printed_card_is_judged_as_its_sheet_says(draft, paper, before, after):
    with tempfile.TemporaryDirectory() as folder, LocalDesk(Path(folder)) as desk:
        organiser = Organiser(desk, draft, paper)
        for step, n in [*before, ("print", 0), *after]:
            getattr(organiser, step)(n)
        organiser.check()
