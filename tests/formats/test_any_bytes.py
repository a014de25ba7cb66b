"""Whatever a reader is given, it returns a usable result or raises a BingoError naming the file."""

import io
import os

import pytest

from bingo import BingoError, Card, Deck, Game, Pattern
from bingo.formats.calls import reader_for
from bingo.formats.files import MIB
from bingo.formats.textfile import Opener, Text
from bingo.formats.tidy import read_loose_card
from bingo.formats.transcripts import Transcript
from bingo.formats.wordlists import AmbiguousError, read_word_list
from bingo.words import gamefiles
from bingo.words.listener import listen
from bingo.words.replacementfile import read_replacements
from bingo.words.sanitiser import Sanitiser

from helpers.mutation import mutations
from helpers.support import ROOT, SPEC_CARD, TESTFILES

CASES = int(os.environ.get("BINGO_TEST_CASES", "600"))
WORDS = ["circle back", "yes", "we", "R&D", "猫", "a", "b", "c"]
SAMPLE = gamefiles.SAMPLE_FOLDER


def text_of(path):
    return Text(io.BytesIO(path.read_bytes()), str(path), MIB)


def deal_from(path, choice=None):
    try:
        entries = read_word_list(io.BytesIO(path.read_bytes()), str(path), None, choice).entries
    except AmbiguousError as error:
        assert choice is None
        for reading in error.readings:
            deal_from(path, reading.choice)
        return
    assert entries
    assert len(entries) < 8 or Deck.deal(1, words=entries, size=3).words == tuple(entries)


def play_deck(path):
    deck = Deck.load(path)
    assert Game(deck).needs(1)
    assert str(deck[1])


def hear(path):
    game = Game(Deck.deal(1, words=WORDS, size=3))
    with path.open("rb") as file:
        marks = list(listen(game, WORDS, Transcript(str(path)).speech(file)))
    assert len(marks) == len(game.calls)


def sanitise_sayings(path):
    for saying in gamefiles.pick_sayings(path, range(16), Opener()):
        assert Sanitiser({}).clean(saying) == saying


def read_calls(words):
    variant = (
        Deck.deal(1, words=[*words, *"stuvwxyz"], size=3).variant if words else Deck.deal(1).variant
    )
    return lambda path: reader_for(variant).read(text_of(path))


READERS = {
    "strict card": (Card.load, SPEC_CARD),
    "loose card": (
        lambda path: read_loose_card(text_of(path)),
        TESTFILES / "cards/bad-spreadsheet.csv",
    ),
    "word card": (lambda path: gamefiles.read_card(path, Opener()), SAMPLE / "bingoCard1.dat"),
    "sayings": (sanitise_sayings, SAMPLE / "BojackSayings.dat"),
    "prizes": (
        lambda path: gamefiles.pick_prizes(path, [3, 99], Opener()),
        SAMPLE / "WinnersPrize.dat",
    ),
    "replacements": (
        lambda path: Sanitiser(read_replacements(text_of(path))).clean("Rats, oh DRAT it"),
        b"bad,good\nrats,oh dear\nDrat it,Bother\n",
    ),
    "list of lines": (deal_from, TESTFILES / "words/buzzwords.txt"),
    "list on one line": (deal_from, TESTFILES / "words/sight-words.txt"),
    "list in a sheet": (
        deal_from,
        b"n,word\n" + b"".join(b'%d,"w%d"\n' % (n, n) for n in range(9)),
    ),
    "list in JSON": (deal_from, b'{"title": "T", "goals": [{"name": "a", "n": [1]}, "b", ["c"]]}'),
    "list in Markdown": (deal_from, b"# T\n\n- **a**\n  b\n- [c](d)\n1.e\n"),
    "Markdown table": (deal_from, b"| Word | N |\n|---|---|\n| a | 1 |\n| b | 2 |\n"),
    "Anki notes": (deal_from, b'#separator:tab\n#html:true\n<b>a</b>\t"b\nc"\nd\te\n'),
    "number deck": (play_deck, ROOT / "tests/released/numbers-v1.deck"),
    "word deck": (play_deck, ROOT / "tests/released/words-v1.deck"),
    "pattern": (Pattern.load, b"Title\nX.X\n.X.\nX..\n\nXXX\n...\n...\n"),
    "pattern in a sheet": (Pattern.load, b"X,,X\n,X,\n,,\n"),
    "numbered calls": (read_calls([]), b"Call,Ball\n1,24\n2,B 7,19:05\n3,75\n4,\n"),
    "ball calls": (read_calls([]), b"B7, i-22\nN 41 55\n"),
    "word calls": (read_calls(WORDS), b'circle back we\n"R&D", yes\n'),
    **{path.name: (hear, path) for path in sorted(TESTFILES.glob("transcripts/styles/*"))},
}


@pytest.mark.parametrize("name", READERS)
def test_any_bytes_give_a_result_or_a_clean_error(name, tmp_path):
    read, sample = READERS[name]
    sample = sample if isinstance(sample, bytes) else sample.read_bytes()
    path = tmp_path / "input"
    path.write_bytes(sample)
    read(path)
    for data in mutations(sample, CASES):
        path.write_bytes(data)
        try:
            read(path)
        except BingoError as error:
            assert str(error).startswith(str(path)), data
            assert len(str(error)) < 400, data
