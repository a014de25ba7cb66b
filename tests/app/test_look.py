"""A bingo's look is kept wherever its cards go, and changing it leaves them alone."""

import base64
import io

import pytest

from bingo import BingoError, Deck
from bingo.language import speaking

from helpers.apps import LocalDesk, folder_of

Image = pytest.importorskip("PIL.Image")

WORDS = [{"name": f"word {letter}"} for letter in "abcdefghijklmnopq"]


@pytest.fixture
def desk(tmp_path):
    with LocalDesk(tmp_path / "here") as desk:
        yield desk


def picture(desk, size, name="crest.png"):
    Image.new("RGB", size, "orange").save(png := io.BytesIO(), "PNG")
    return desk.do("look_picture", name=name, data=png.getvalue())["picture"]


def dressed(desk, **changes):
    return {
        "balls": 75,
        "letters": "baby!",
        "colour": "#008080",
        "logo": picture(desk, (60, 40)),
        "free_text": " It's  a girl! ",
        "free_picture": picture(desk, (30, 30), "no ending, and a long name " * 9),
        "footer": "Thanks to Hill Bakery",
        "language": "es",
        **changes,
    }


def deck_of(desk, made):
    return Deck.load(folder_of(desk, made) / "cards.deck")


def size_of(jpeg):
    return Image.open(io.BytesIO(jpeg)).size


def assert_is_dressed(deck):
    look = deck.look
    assert (deck.letters, look.colour) == ("BABY!", "#008080")
    assert (look.free_text, look.footer) == ("It's a girl!", "Thanks to Hill Bakery")
    assert look.language == "es"
    assert (size_of(look.logo), size_of(look.free_picture)) == ((60, 40), (30, 30))


def test_the_sample_carries_its_pictures_with_it(desk):
    look = desk.do("preview", draft=dressed(desk))["sample"]["format"]["look"]
    assert (look["palette"]["fill"], look["footer"]) == ("#008080", "Thanks to Hill Bakery")
    assert size_of(base64.b64decode(look["logo"].partition(",")[2])) == (60, 40)


def test_it_outlasts_more_cards_a_restart_a_copy_and_dealing_again(desk):
    made = desk.create(dressed(desk))
    assert desk.edit(made, guests=90)["cards"] > made["cards"]
    assert_is_dressed(deck_of(desk, made))
    with LocalDesk(desk.folder) as restarted:
        copy = restarted.create(restarted.do("draft", made)["draft"])
        again = restarted.edit(made, deal_again=True)
    assert len({made["deck"], copy["deck"], again["deck"]}) == 3
    assert_is_dressed(deck_of(desk, copy))
    assert_is_dressed(deck_of(desk, again))


@pytest.mark.parametrize("file", ["bingo", "session"])
def test_it_goes_with_every_export(desk, tmp_path, file):
    made = desk.create(dressed(desk, colour="#ff0000"))
    session = desk.start(made)
    desk.edit(made, draft=dressed(desk))
    what = {"session": session} if file == "session" else {}
    with LocalDesk(tmp_path / "there") as other:
        assert_is_dressed(deck_of(other, other.upload(desk.do("export", made, **what).data)))


def test_a_change_keeps_the_cards_and_their_paper_and_reaches_the_session(desk):
    made = desk.create({"balls": 75, "letters": "BABY!"})
    before = deck_of(desk, made)
    desk.print(made)
    desk.start(made)
    changed = desk.edit(made, draft=dressed(desk))
    after = deck_of(desk, changed)
    assert (after.id, after.cells) == (before.id, before.cells)
    assert [run["faults"] for run in changed["runs"]] == [[]]
    assert_is_dressed(after)
    assert_is_dressed(desk.room.deck)
    desk.edit(made, draft={"balls": 75, "letters": "BABY!"})
    assert deck_of(desk, made).look == before.look
    assert desk.room.deck.look == before.look


def test_a_chosen_look_in_a_backup_reaches_the_session(desk, tmp_path):
    made = desk.create({"balls": 75, "letters": "BABY!"})
    with LocalDesk(tmp_path / "there") as other:
        other.upload(desk.do("export", made).data)
        other.edit(made, draft=dressed(other))
        backup = other.do("export", made).data
    desk.start(made)
    desk.upload(backup, answer="there")
    assert_is_dressed(desk.room.deck)


@pytest.mark.parametrize(
    "cards", [{"free_centre": False}, {"balls": 90}, {"balls": None, "items": WORDS, "size": 4}]
)
def test_cards_without_a_free_square_take_the_rest(desk, cards):
    look = deck_of(desk, desk.create(dressed(desk, letters="", **cards))).look
    assert (look.colour, look.free_text, look.free_picture) == ("#008080", "", b"")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"footer": "x" * 121}, "a footer is up to 120"),
        ({"free_text": "x" * 41}, "the free square's text is up to 40"),
        ({"colour": "url(x)"}, "is not a colour"),
        ({"logo": 7}, "no longer has those pictures"),
        ({"logo": "crest.png"}, "does not fit"),
    ],
)
def test_a_bad_look_is_refused_and_nothing_is_made(desk, fault, message):
    with pytest.raises(BingoError, match=message):
        desk.create(dressed(desk, **fault))
    assert desk.do("library")["bingos"] == []


def test_a_bad_picture_is_named(desk):
    with pytest.raises(BingoError, match=r"crest\.svg: this is not a PNG"):
        desk.do("look_picture", name="crest.svg", data=b"<svg/>")


def test_a_running_session_follows_a_change_of_language(desk):
    made = desk.create({"balls": 75, "language": "es"})
    desk.start(made)
    assert desk.room.language == "es"
    assert desk.edit(made, draft={"balls": 75, "language": "de"})["deck"] == made["deck"]
    assert desk.room.language == "de"


def test_a_running_session_follows_letters_that_are_changed_back(desk):
    made = desk.create({"balls": 80, "letters": "STAR"})
    desk.start(made)
    for letters in ("MOON", "STAR", ""):
        made = desk.edit(made, draft={"balls": 80, "letters": letters})
        assert desk.room.variant.letters == letters


def test_just_calling_is_in_the_language_of_the_page(desk):
    for language in ("fr", "en"):
        with speaking(language):
            desk.do("just_call", balls=90)
        assert desk.room.language == language
        desk.do("stop")
