import random

import pytest

from bingo import Deck
from bingo.formats.textfile import Text
from bingo.words.matcher import Matcher
from bingo.words.replacementfile import read_replacements
from bingo.words.sanitiser import DEFAULT_REPLACEMENTS, Sanitiser


def heard(entries, text):
    return [entry for mention in Matcher(entries).hear(text) for entry in mention.entries]


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        ("horse", "A HORSE!"),
        ("horse", "(“horse”)"),
        ("horse", "'horse'"),
        ("horse", "Fine .Horse&cart"),
        ("AT&T", "ask AT&T"),
        ("horse", "the horse’s mouth"),
        ("horse", "well...horse--really"),
        ("horse's", "the horse’s mouth"),
        ("don't", "Don’t"),
        ("don’t", "DON'T"),
        ("well-known", "a well-known fact"),
        ("well", "a well-known fact"),
        ("known", "a well\u2011known fact"),
        ("straße", "STRASSE"),
        ("café", "CAFE\u0301"),
        ("ΟΔΟΣ", "οδος"),
        ("synergy", "Synergy™ and syn\u00adergy"),
        ("Data Driven", "data-driven"),
        ("Co-Sell", "co sell"),
        ("Yes, and", "yes and no"),
        ("Yes, and", "yes, and no"),
        ("hello!", "hello there"),
        ("C++", "we use C++."),
        ("C#", "c#, mostly"),
        (".NET", "on .NET 8"),
        ("R&D", "R&D's budget"),
        ("Q & A", "the Q&A"),
        ("CI/CD", "our ci/cd"),
        ("5G", "5G-ready"),
        ("AI", "我们用AI技术"),
        ("人工智能", "这是人工智能的时代"),
        ("ข้าว", "ฉันกินข้าวแล้ว"),
        ("भाषा", "हिन्दी भाषा है"),
        ("Internet of Things (IoT)", "the internet of things"),
        ("Internet of Things (IoT)", "an IoT kettle"),
    ],
)
def test_what_counts_as_said(entry, text):
    assert heard([entry], text) == [entry]


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        ("horse", "horses and seahorse"),
        ("don", "don't"),
        ("t", "don’t"),
        ("s", "the horse's"),
        ("horse's", "a horse"),
        ("cafe", "café"),
        ("AI", "said the main chair"),
        ("C", "C++ and C#"),
        ("C++", "C and C+"),
        (".NET", "the net. Net income"),
        ("R", "R&D"),
        ("at", "AT&T"),
        ("5G", "2.5G and 15G"),
        ("भाष", "भाषा"),
        ("circle back", "full circle. Back then"),
        ("circle back", "circle — back"),
        ("bank (river)", "the river"),
    ],
)
def test_what_does_not(entry, text):
    assert heard([entry], text) == []


def test_a_phrase_spans_pieces_only_when_they_continue():
    matcher = Matcher(["circle back", "north star"])
    assert matcher.hear("we circle") == matcher.hear("back to the north") == []
    assert [m.entries for m in matcher.hear("star", continues=True)] == [["north star"]]


def test_overlapping_phrases_agree_with_a_plain_search():
    rng = random.Random(2)
    for _ in range(300):
        entries = {" ".join(rng.choices("abc", k=rng.randint(1, 4))) for _ in range(8)}
        text = " ".join(rng.choices("abc", k=20))
        expected = {e: (text.find(e) + len(e)) // 2 for e in entries if e in text}
        assert {e: m.token for m in Matcher(entries).hear(text) for e in m.entries} == expected


@pytest.mark.parametrize(
    ("said", "clean"),
    [
        ("shit crap damn dammit bitch", "poop poopie hoot darn it mean person"),
        ("Dammit, a scrap of damnation!", "Darn it, a scrap of damnation!"),
        ("“DAMMIT”, (Crap)...damn-fool", "“DARN IT”, (Poopie)...hoot-fool"),
        ("the bitch’s  'crap'", "the mean person’s  'poopie'"),
        ("crapé", "crapé"),
        ("Fine .Damn it, crap&junk", "Fine .Hoot it, poopie&junk"),
    ],
)
def test_sanitising(said, clean):
    assert Sanitiser(DEFAULT_REPLACEMENTS).clean(said) == clean


def test_sanitising_is_one_pass_and_prefers_the_longest():
    sanitiser = Sanitiser({"cat": "dog", "dog": "cat", "hot dog": "lunch"})
    assert sanitiser.clean("Cat, dog, hot dog") == "Dog, cat, lunch"


def test_a_table_keeps_the_capitals_that_belong_to_its_words(tmp_path):
    (tmp_path / "table").write_text(
        "Heck,\tNew York\nRats,\tI say\nDrat,\tOh dear\ngah,\t'tis so\n"
    )
    sanitiser = Sanitiser(read_replacements(Text.of((tmp_path / "table").read_text(), "table")))
    assert sanitiser.clean("heck rats drat Gah") == "New York I say oh dear 'Tis so"


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        ("İşbirliği", "işbirliği"),
        ("işbirliği", "İŞBİRLİĞİ"),
        ("İŞBİRLİĞİ".lower(), "işbirliği"),
        ("Işık", "ışık"),
        ("IŞIK", "Işık"),
        ("ışık", "Işık"),
    ],
)
def test_turkish_capitals_match_their_lower_case(entry, text):
    assert heard([entry], text) == [entry]
    assert Sanitiser({"İnek": "kuzu"}).clean("inek İnek") == "kuzu Kuzu"


def test_turkish_keeps_its_two_small_letters_apart():
    assert heard(["kır", "sinir"], "kir sınır") == []


def test_a_deck_may_still_hold_both_turkish_spellings(tmp_path):
    Deck.deal(1, words=["İşbirliği", "işbirliği", *"abcdef"], size=3).save(tmp_path / "deck")
    assert len(Deck.load(tmp_path / "deck").words) == 8
