import json

import pytest

from bingo import Deck

from helpers.support import BINGO, ENVIRONMENT, Terminal, assert_refused, bingo, expected_calls

DECK = Deck.deal(300, seed=11)
CALLS = expected_calls(1063)
WORDS = ["north", "star", "North Star", "Yes, and", "Circle Back", "AI", "007", "Größe"]


@pytest.fixture(scope="module")
def verify(tmp_path_factory):
    folder = tmp_path_factory.mktemp("decks")
    DECK.save(folder / "balls")
    Deck.deal(3, words=WORDS, size=3, seed=1).save(folder / "words")
    return lambda deck, *arguments: bingo("verify", folder / deck, *arguments)


def written(calls):
    return " ".join(map(str, calls))


def corners_call(number):
    rows = DECK[number].rows
    return max(CALLS.index(rows[r][c]) for r in (0, 4) for c in (0, 4)) + 1


def corners(verify, *arguments, calls=75):
    return verify("balls", *arguments, "--pattern", "corners", "--calls", written(CALLS[:calls]))


@pytest.mark.parametrize(
    ("only", "numbers"), [("1-300", range(1, 301)), ("200, 3 - 40,10-50", [*range(3, 51), 200])]
)
def test_the_first_winners_among_those_sold(verify, only, numbers):
    first = min(map(corners_call, numbers))
    done = corners(verify, "--only", only, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["call"]) == (0, first)
    assert result["winners"] == [n for n in numbers if corners_call(n) == first]
    done = corners(verify, "--only", only, "--json", calls=first - 1)
    assert (done.returncode, json.loads(done.stdout)["call"]) == (5, None)


def test_one_card_is_judged_alone_but_told_who_was_earlier(verify):
    result = json.loads(corners(verify, 217, "--json").stdout)
    assert (result["call"], result["winners"]) == (corners_call(217), [217])
    output = corners(verify, 217).stdout
    assert f"Card 217 won on call {corners_call(217)} of 75" in output
    assert f"won earlier, on call {min(map(corners_call, DECK))} " in output
    assert f"[{DECK[217].rows[4][4]}]\n" in output
    assert output.count("[") == 4 + 1  # and the legend


def test_a_tie_is_told(verify):
    first, second = [n for n in DECK if corners_call(n) == corners_call(217)][:2]
    assert (
        f"It tied with card {second}."
        in corners(verify, first, "--only", f"{first},{second}").stdout
    )


def test_a_card_that_has_not_won_says_what_it_needs(verify):
    first, *rest = DECK[9].rows[0]
    done = verify("balls", 9, "--calls", written(rest))
    assert done.returncode == 5
    assert f"It needs L{first:02}." in done.stdout
    assert f" {first:02}  ({rest[0]})" in done.stdout


def test_calls_are_taken_as_people_write_them(verify, tmp_path):
    expected = verify("balls", 1, "--calls", "7 22 41 55 61 3").stdout
    assert "after 6 calls" in expected
    assert verify("balls", 1, "--calls", "b-07,I 22; n41 G55,X61\n003").stdout == expected
    (tmp_path / "calls").write_bytes("L07\r\n\r\nI22,N41\r\n55\tO61 3".encode("utf-16"))
    assert verify("balls", 1, "--calls", f"@{tmp_path}/calls").stdout == expected


@pytest.mark.parametrize(
    "calls",
    ["circle back ai 007 GRÖSSE", "Circle Back, AI,007,Größe", "Circle Back\nAI\n007\nGröße"],
)
def test_called_words_are_read_however_they_are_written(verify, calls):
    result = json.loads(
        verify("words", 1, "--calls", calls, "--pattern", "blackout", "--json").stdout
    )
    assert (result["calls_made"], result["needs"]) == (4, WORDS[:4])


@pytest.mark.parametrize(
    ("deck", "calls", "message"),
    [
        ("balls", "1 76", 'call 2: "76" is not a ball'),
        ("balls", "0", '"0" is not a ball'),
        ("balls", "-7", '"-7" is not a ball'),
        ("balls", "7 9 B7", 'call 3: "L07" repeats call 1'),
        ("balls", "B22", '"B22" is impossible: 22 is I22'),
        ("words", "AI, synergy", 'call 2: "synergy" is not one of'),
        ("words", "ai cat 007", '"cat" is not one of'),
        ("words", "circle-back, Yes, and, yes, and", 'call 3: "Yes, and" repeats call 2'),
        ("words", "ai north star", "put commas between the calls"),
        ("words", "Yes, and\nyes, AND", "repeats call 1"),
    ],
)
def test_an_impossible_or_repeated_call_is_named(verify, deck, calls, message):
    assert_refused(verify(deck, "--calls", calls), 4, message)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["balls", 301], "no card 301"),
        (["balls", "--only", "1-999999999999"], "no card 999999999999"),
        (["balls", "--only", "9-3"], '"9-3" is not a card or a range'),
        (["balls", 200, "--only", "1-120"], "card 200 is not in play"),
        (["balls", 200, "--only", "1-5; 9;"], 'the cards are "1-5,9"'),
        (["words", "--pattern", "small-frame"], "does not fit a 3 by 3 card"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(verify, arguments, message):
    assert_refused(verify(*arguments, "--calls", ""), 1, message)


@pytest.mark.parametrize("no_color", ["", "1"])
def test_colour_is_for_terminals_that_want_it(tmp_path, no_color):
    DECK.save(tmp_path / "deck")
    command = [*BINGO, "verify", tmp_path / "deck", "--calls", written(CALLS)]
    with Terminal(*command, env={**ENVIRONMENT, "NO_COLOR": no_color}) as terminal:
        assert terminal.finish() == 0
    assert ("\x1b[" in terminal.text) == (not no_color)
