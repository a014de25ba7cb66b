"""The game as data: variants, cards, patterns, decks, games and odds."""
