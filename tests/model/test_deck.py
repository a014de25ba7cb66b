import collections
import dataclasses
import json
import resource

import pytest

from bingo import BingoError, Card, Deck
from bingo.formats import deckfile

from helpers.support import assert_refused, bingo

WORDS = ["no", "007", "R&D", "Circle Back", "Größe", "人工智能", 'say "hi"', "null"]


def splitmix64(state):
    while True:
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        bits = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        yield bits ^ bits >> 31


@pytest.fixture
def session(tmp_path):
    Deck.deal(20, seed=1).save(tmp_path / "night.deck")
    return tmp_path / "night.deck"


def test_a_seed_fixes_the_cards_by_arithmetic_alone():
    stream = splitmix64(1234567)
    columns = [list(range(15 * column + 1, 15 * column + 16)) for column in range(5)]
    expected = []
    for row in range(5):
        for column, balls in enumerate(columns):
            if (row, column) == (2, 2):
                expected.append(None)
                continue
            chosen = (next(stream) >> 32) * len(balls) >> 32
            balls[0], balls[chosen] = balls[chosen], balls[0]
            expected.append(balls.pop(0))
    assert list(sum(Deck.deal(3, seed=1234567)[1].rows, ())) == expected
    assert Deck.deal(3).id != Deck.deal(3).id


def test_every_cell_is_uniform_over_its_column():
    deck = Deck.deal(6000, seed=2, free_centre=False)
    counts = collections.Counter(
        pair for card in deck.values() for pair in enumerate(sum(card.rows, ()))
    )
    chi_squared = sum((count - 400) ** 2 / 400 for count in counts.values())
    assert len(counts) == 25 * 15
    assert 240 < chi_squared < 470  # 350 degrees of freedom, give or take four deviations


def test_cards_differ_even_when_every_possible_card_is_asked_for():
    deck = Deck.deal(40320, words=WORDS, size=3, seed=3)
    assert list(deck) == list(range(1, 40321))
    assert len(set(deck.values())) == 40320
    with pytest.raises(BingoError, match="only 40,320 different cards"):
        Deck.deal(40321, words=WORDS, size=3)


def test_a_saved_deck_holds_its_cards_literally_and_loads_whole(tmp_path):
    deck = Deck.deal(5, words=WORDS, size=3, letters="abc", title="Über", seed=4)
    deck.save(tmp_path / "deck")
    fields = json.loads((tmp_path / "deck").read_bytes())
    assert (fields["version"], fields["cards"][4]) == (4, list(sum(deck[5].rows, ())))
    loaded = Deck.load(tmp_path / "deck")
    assert (loaded.words, loaded.letters, loaded.title) == (tuple(WORDS), "ABC", "Über")
    assert (loaded.id, dict(loaded)) == (deck.id, dict(deck))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_deck_survives_an_editor(session, encoding):
    original = Deck.load(session)
    session.write_bytes(session.read_text().replace("\n", "\r\n").encode(encoding))
    assert Deck.load(session) == original


def changed(**fields):
    return lambda text: json.dumps({**json.loads(text), **fields})


def with_cards(change):
    return lambda text: changed(cards=change(json.loads(text)["cards"]))(text)


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda text: "", "not a deck"),
        (lambda text: "[" * 100_000, "not a deck"),
        (lambda text: '{"a":' * 5_000, "not a deck"),
        (lambda text: text[:500], "damaged"),
        (changed(version=5), "version 5, from a newer bingo"),
        (changed(version="1"), '"version" is missing or of the wrong type'),
        (changed(title="\x1b[2J"), "printable"),
        (changed(words=[1]), '"words"'),
        (with_cards(lambda cards: cards[1:]), "no longer match its ID"),
        (with_cards(lambda cards: [cards[0][::-1]]), "card 1: .* does not belong in column"),
        (with_cards(lambda cards: [cards[0], [99, *cards[1][1:]]]), "card 2 has a cell that"),
        (with_cards(lambda cards: [cards[0][1:]]), "card 1 does not have 25 cells"),
    ],
)
def test_a_damaged_or_newer_deck_is_refused_with_the_reason(session, damage, reason):
    session.write_text(damage(session.read_text()))
    with pytest.raises(BingoError, match=f"night.deck: .*{reason}"):
        Deck.load(session)


@pytest.mark.parametrize("balls", [30, 75, 80, 90])
def test_a_deck_without_cards_is_stored_but_is_no_deck_to_load(tmp_path, balls):
    Deck.without_cards(balls, title="Club").save(path := tmp_path / "deck")
    deck = deckfile.decode(path.read_bytes(), "deck", Deck, may_be_empty=True)
    assert (deck.has_cards, deck.balls, deck.title) == (False, balls, "Club")
    assert deck.id == Deck.deal(1, balls=balls, seed=0).id
    with pytest.raises(BingoError, match="has no cards"):
        Deck.load(path)


def test_a_deck_is_replaced_only_by_force(session):
    before = session.read_bytes()
    assert_refused(bingo("deal", 5, "-o", session), 6, "already exists", "--force")
    assert session.read_bytes() == before
    assert bingo("deal", 5, "-o", session, "--force").returncode == 0
    assert len(Deck.load(session)) == 5


def test_a_failed_write_leaves_the_old_deck_and_nothing_else(session):
    before = session.read_bytes()

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    assert_refused(bingo("deal", 500, "-o", session, "--force", preexec_fn=small_disk), 6, "write")
    assert [path.read_bytes() for path in session.parent.iterdir()] == [before]


def test_a_shown_card_plays_the_linux_game(session, tmp_path):
    (tmp_path / "card").write_text(bingo("show", session, 7).stdout)
    assert Card.load(tmp_path / "card") == Deck.load(session)[7]
    assert bingo(1063, tmp_path / "card", stdin="x" * 75).stdout.endswith("WINNER\n")
    assert_refused(bingo("show", session, 21), 1, "no card 21", "1 to 20")


@pytest.mark.parametrize(
    ("arguments", "exit_code", "message"),
    [
        ([0], 1, "from 1 to 100,000"),
        ([100_001], 1, "from 1 to 100,000"),
        (["many"], 1, "not a whole number"),
        ([5, "--size", 4], 1, "other sizes are for words"),
        ([5, "--letters", "BING"], 1, "5 letters"),
        ([5, "--seed", "x"], 2, "integer seed"),
        ([5, "--words", "missing"], 3, "missing"),
        (
            [5, "--words", "few", "--size", 4],
            4,
            "few: a 4 by 4 card needs 16 entries, and there are 3",
        ),
    ],
)
def test_a_deal_that_cannot_be_made_writes_nothing(tmp_path, arguments, exit_code, message):
    (tmp_path / "few").write_text("a b c")
    assert_refused(bingo("deal", *arguments, "-o", "deck", cwd=tmp_path), exit_code, message)
    assert not (tmp_path / "deck").exists()


def test_words_are_a_collection_and_a_set_deals_the_same_every_run():
    assert Deck.deal(1, words=set(WORDS), size=3).words == tuple(sorted(WORDS))
    with pytest.raises(TypeError):
        Deck.deal(1, words="wordz.csv", size=3)


@pytest.mark.parametrize("path", ["", ".", "missing/deck"])
def test_a_place_that_cannot_hold_a_deck(tmp_path, path):
    assert_refused(bingo("deal", 1, "-o", path, cwd=tmp_path), 6, "cannot write")


def test_a_respelt_deck_keeps_its_id_and_its_checksum_is_checked(tmp_path):
    deck, path = Deck.deal(5, words=WORDS, size=3, seed=1), tmp_path / "words.deck"
    deck.revised(dataclasses.replace(deck.variant, labels=("now", *WORDS[1:])), "Fair").save(path)
    loaded, text = Deck.load(path), path.read_text(encoding="utf-8")
    assert (loaded.id, loaded.cells, loaded.words[0]) == (deck.id, deck.cells, "now")
    path.write_text(text.replace('"now"', '"won"'), encoding="utf-8")
    with pytest.raises(BingoError, match="its cards have changed"):
        Deck.load(path)


@pytest.mark.parametrize("kind", [{"balls": 75}, {"balls": 90}, {"words": WORDS, "size": 3}])
@pytest.mark.parametrize("count", [6, 8])
def test_extending_in_one_step_or_two_gives_the_same_cards(tmp_path, kind, count):
    deck = Deck.deal(count, seed=1, **kind)
    deck.extended(15).save(tmp_path / "longer.deck")
    once, twice = deck.extended(600), Deck.load(tmp_path / "longer.deck").extended(600)
    assert (twice.id, twice.cells) == (deck.id, once.cells)
    assert once.cells[: len(deck.cells)] == deck.cells and len(set(once.values())) == 600


@pytest.mark.parametrize("count", [6, 8])
def test_the_strips_that_extend_a_deck_are_whole(count):
    deck = Deck.deal(count, balls=90, seed=1).extended(25)
    assert len(deck) == 30
    for first in (13, 19, 25):
        balls = [ball for number in range(first, first + 6) for ball in deck[number].cells if ball]
        assert sorted(balls) == list(range(1, 91))
