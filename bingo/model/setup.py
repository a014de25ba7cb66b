"""Everything about a bingo that its organiser decides. An edit makes a new one."""

from dataclasses import dataclass
from typing import Literal

from bingo.model.deck import Deck
from bingo.model.programme import PlannedGame, Programme
from bingo.model.ranges import Ranges

MAX_GUESTS = 5000
USUAL_GUESTS = 30
Paper = Literal["cards", "books", "none"]  # the same for every game; a sheet for each; phones alone


@dataclass(frozen=True, eq=False)
class Setup:
    deck: Deck  # with the title, the look, the spellings and the songs' starts
    games: tuple[PlannedGame, ...] = ()  # Without any, the caller makes them up in turn.
    guests: int = USUAL_GUESTS
    paper: Paper = "none"

    @property
    def programme(self) -> Programme:
        return Programme(self.deck, self.games)

    @property
    def share(self) -> Ranges:
        """The books, or else the cards, that its guests need."""
        books = range(1, self.guests + 1)
        return Ranges((books,)) if self.paper == "books" else self.games[0].sheets(books)
