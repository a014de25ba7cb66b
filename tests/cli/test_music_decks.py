"""A pub's music deck, from dealing to paper and a checked win."""

import json

import pytest

from bingo import Deck

from helpers.songs import song_folder, write_song
from helpers.support import assert_refused, bingo

pytest.importorskip("tinytag", reason="the music extra is not installed")


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    folder = song_folder(tmp_path_factory.mktemp("music"), 6, seconds=1)
    write_song(folder / "a.mp3", "Hello - Remastered", "Adele")
    write_song(folder / "b.mp3", "Hello", "Lionel Richie")
    done = bingo("deal", 1, "-o", folder / "pub.deck", "--music", folder, "--size", 3)
    assert "as a folder of songs: 8 entries" in done.stdout
    assert 'trimmed: "Hello - Remastered"' in done.stdout
    return folder / "pub.deck"


def test_a_song_is_called_by_its_title_with_or_without_its_artist(deck):
    assert "Hello – Adele" in bingo("show", deck, 1).stdout
    calls = "song 1, Song 2 - Artist 2, Artist 3 - Song 3, Song 4, Song 5, Song 6, hello - adele"
    done = bingo("verify", deck, 1, "--calls", calls, "--pattern", "blackout", "--json")
    assert json.loads(done.stdout)["needs"] == ["Hello – Lionel Richie"]
    assert_refused(bingo("verify", deck, "--calls", "Hello"), 4, '"Hello – Adele" or')


@pytest.mark.parametrize("caller", ["checklist", "sheet", "slips"])
def test_paper_has_artists_in_smaller_type_and_the_caller_has_them_all(deck, tmp_path, caller):
    pdfium = pytest.importorskip("pypdfium2", reason="the print extra is not installed")
    from helpers.pdfs import text_of

    assert bingo("print", deck, "-o", tmp_path / "a.pdf", "--caller", caller).returncode == 0
    card, callers = pdfium.PdfDocument(tmp_path / "a.pdf")
    assert "Adele" in text_of(card) and "Artist" not in text_of(card)
    assert all(f"Artist {n}" in text_of(callers) for n in range(1, 7))
    text = card.get_textpage()
    title, artist = (
        pdfium.raw.FPDFText_GetFontSize(text, text.search(word).get_next()[0])
        for word in ("Hello", "Adele")
    )
    assert artist < 0.8 * title


def test_a_new_look_keeps_the_songs(deck, tmp_path):
    bingo("deal", "--from", deck, "-o", tmp_path / "b.deck", "--footer", "The Crown")
    assert Deck.load(tmp_path / "b.deck").variant.songs["Hello – Adele"].file == "a.mp3"


def test_a_typed_list_is_asked_about_and_then_dealt(tmp_path):
    (tmp_path / "a.txt").write_text("".join(f"Band {n} - Tune {n}\n" for n in range(9)))
    deal = ("deal", 1, "-o", tmp_path / "a.deck", "--size", 3, "--music", tmp_path / "a.txt")
    assert_refused(bingo(*deal), 4, '("Tune 0", "Tune 1"): --column 2')
    assert 'from "Tune 0" to "Tune 8"' in bingo(*deal, "--column", 2).stdout


def test_artists_need_music(tmp_path):
    assert_refused(bingo("deal", 1, "-o", tmp_path / "a", "--artists"), 1, "goes with --music")
