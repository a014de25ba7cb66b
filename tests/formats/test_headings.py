"""Columns known by the words of their headings."""

import pytest

from bingo.formats.wordlists import headings


@pytest.mark.parametrize(
    ("names", "title", "artist"),
    [
        ("Track URI,Album Name,Track Name,Album Artist Name(s),Artist Name(s)", 2, 4),
        ("Track-URI,Track-Name,Künstler-URI(s),Künstlername(n),Album-Name", 1, 3),
        ("N.º,Título de la canción,Cantante,Año", 1, 2),
        ("Nom(s) de l\u2019artiste,Nom de l'album,Nom du titre", 2, 0),
        ("Nome da faixa,Nome do álbum,Nome(s) do artista", 0, 2),
        ("Track,Name,Künstler*in", 1, 2),
        ("artistName,track_name", 1, 0),
        ("Name,Songtitel", 1, None),
        ("Song 2,The Singer Not The Song,Playlist", None, None),
    ],
)
def test_songs_and_artists_are_found_by_their_words(names, title, artist):
    assert headings.title_column(names.split(",")) == title
    assert headings.artist_column(names.split(",")) == artist


@pytest.mark.parametrize(
    "name", ["Vocabulary", "Buzzwords", "Wortliste", "Liste de mots", "TÉRMINOS"]
)
def test_a_list_is_headed_in_any_language(name):
    assert headings.heads_a_list(name)


@pytest.mark.parametrize("entry", ["password", "key", "the word", "expression", "word for word"])
def test_an_entry_that_is_like_a_heading_stays_an_entry(entry):
    assert not headings.heads_a_list(entry)
