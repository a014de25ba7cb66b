"""Calling for cards that the room already owns. The sessions of a ball game are one bingo."""

from dataclasses import replace

from bingo.app.bingos import Bingo
from bingo.app.drafts import LETTERS
from bingo.app.library import Library
from bingo.app.plans import USUAL_GUESTS, Plan
from bingo.language import ENGLISH, spoken_language
from bingo.model.deck import Deck
from bingo.model.programme import usual_game
from bingo.session.opening import just_calling


def is_just_calling(deck: Deck) -> bool:
    return bool(deck.balls) and deck.id == just_calling(deck.balls).deck.id


def bingo_for(shelf: Library, balls: int) -> Bingo:
    """It has no step 1, so it takes the language of the page that asks."""
    deck = just_calling(balls).deck
    if deck.letters:
        deck = deck.revised(deck.variant.lettered(LETTERS), deck.title)
    plan = Plan(USUAL_GUESTS, "none", [usual_game(deck.variant)])
    bingo = shelf.find(deck.id) or shelf.add(deck, plan)
    deck, language = bingo.deck(), spoken_language()
    if (deck.look.language or ENGLISH) != language:
        bingo.save_deck(
            deck.revised(deck.variant, deck.title, replace(deck.look, language=language))
        )
    return bingo
