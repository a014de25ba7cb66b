"""What the tests of the voice and the clips share."""

from bingo import Deck
from bingo.formats.music import read_music
from bingo.model.variant import music_variant


def music_deck(folder):
    music = read_music(folder, with_artists=False)
    return Deck.of(music_variant(3, music.songs, music.folder), 10, seed=1)
