import json
import signal
import subprocess

import pytest

from bingo import Deck

from helpers.support import BINGO, ENVIRONMENT, TESTFILES, Terminal, assert_refused, bingo, lines_of

MEETING = TESTFILES / "transcripts/planning.vtt"
ENTRIES = (TESTFILES / "words/buzzwords.txt").read_text().splitlines()
SAID = [
    "Can You Hear Me",
    "Next Slide",
    "Big Picture",
    "Hard Stop",
    "R&D",
    "Low-Hanging Fruit",
    "Quick Win",
    "Boil the Ocean",
    "Take It Offline",
    "Synergy",
]
DECK = Deck.deal(60, words=ENTRIES, size=3, seed=1)


@pytest.fixture
def deck(tmp_path):
    DECK.save(tmp_path / "deck")
    return tmp_path / "deck"


@pytest.mark.parametrize(
    "resave",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\n\n").encode(),
    ],
)
def test_what_was_heard_and_who_won_first(deck, tmp_path, resave):
    (tmp_path / "meeting").write_bytes(resave(MEETING.read_text()))

    def winners(count):
        def has_line(rows):
            return any(map({None, *SAID[:count]}.issuperset, lines_of(rows)))

        return [number for number in range(11, 61) if has_line(DECK[number].rows)]

    result = json.loads(
        bingo("listen", deck, tmp_path / "meeting", "--only", "11-60", "--json").stdout
    )
    assert result["heard"] == SAID
    assert result["winners"] == next(filter(None, map(winners, range(11))))


def test_a_single_card_is_drawn_with_its_win_or_what_it_lacked(tmp_path):
    (tmp_path / "card").write_text(
        "Big Picture,R&D,*,quick win,take it offline\n" + "k,b,c,d,silo\n" * 4
    )
    output = bingo("listen", tmp_path / "card", MEETING).stdout
    assert (
        '0:05  Big Picture  "...Next slide, please. This is the big picture, as I said, and I..."'
        in output
    )
    assert "BINGO! Card 1 won at 1:18, on take it offline." in output
    assert "[Big Picture] [R&D] [**]" in output
    done = bingo("listen", tmp_path / "card", MEETING, "--pattern", "corners")
    assert done.returncode == 0
    assert "Card 1 lacked k and silo." in done.stdout
    assert "Never said: k, b, c, d and silo." in done.stdout


def test_a_shown_card_can_listen(deck, tmp_path):
    number = next(n for n, card in DECK.items() if "Big Picture" in card.rows[0])
    (tmp_path / "card").write_text(bingo("show", deck, number).stdout)
    assert (
        "Big Picture"
        in json.loads(bingo("listen", tmp_path / "card", MEETING, "--json").stdout)["heard"]
    )


def test_standard_input_is_followed_live_and_ctrl_c_gives_the_result(deck):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        [*BINGO, "listen", deck, "-"], env=ENVIRONMENT, text=True, **pipes
    ) as run:
        print("We should circle\nback \x1b[2J", file=run.stdin, flush=True)
        assert run.stdout.readline() == '   line 2  Circle Back  "We should circle back ?[2J"\n'
        run.send_signal(signal.SIGINT)
        assert "Heard 1 of 50 entries." in run.stdout.read()
        assert (run.wait(), run.stderr.read()) == (130, "")


def test_typing_at_a_terminal_works(deck):
    with Terminal(*BINGO, "listen", deck, "-") as terminal:
        terminal.type("AI\n")
        terminal.wait_for("line 1")
        terminal.type("\x04")
        assert terminal.finish() == 0


def test_the_export_is_named_and_can_be_overridden(deck, tmp_path):
    path = tmp_path / "table"
    path.write_text("speaker,text\nSynergy,a quick win\n")
    done = bingo("listen", deck, path)
    assert f"Read {path} as a table." in done.stdout
    assert 'heard column "text", and left out "speaker"' in done.stderr
    for options, expected in (
        ([], ("table", ["Quick Win"])),
        (["--format", "text"], ("text", ["Synergy", "Quick Win"])),
    ):
        result = json.loads(bingo("listen", deck, path, "--json", *options).stdout)
        assert (result["format"], result["heard"]) == expected


def test_the_cards_may_come_from_a_pipe(deck):
    for cards in (deck.read_text(), "Synergy,b,c\nd,*,e\nf,g,h\n"):
        done = bingo("listen", "/dev/stdin", MEETING, "--json", stdin=cards)
        assert "Synergy" in json.loads(done.stdout)["heard"]


@pytest.mark.parametrize(
    ("options", "heard"),
    [
        ([], ["Silo"]),
        (["--forms"], ["Synergy", "Circle Back", "Action Item", "KPI", "MVPs", "Silo"]),
        (["--language", "German"], ["Action Item", "KPI", "MVPs", "Silo", "Lösung"]),
    ],
)
def test_forms_are_heard_only_on_request(tmp_path, options, heard):
    card, talk = tmp_path / "card", tmp_path / "talk"
    card.write_text("Synergy,Circle Back,Action Item\nKPI,*,MVPs\nSilo,Lösung,Wind\n")
    talk.write_text(
        "synergies, circling\nback on action items, KPIs, an MVP's silo; Lösungen, winter"
    )
    found = json.loads(bingo("listen", *options, card, talk, "--json").stdout)["heard"]
    assert found == heard
    assert ("Add --forms" in bingo("listen", card, talk, *options).stdout) == (not options)


def test_refusals(deck, tmp_path):
    assert_refused(bingo("listen", deck, "/dev/zero"), 4, "binary file")
    assert_refused(bingo("listen", deck, "-", stdin="x " * 600_000), 4, "line is over the limit")
    assert_refused(bingo("listen", deck, MEETING, "--language", "elvish"), 1, "french")
    assert_refused(bingo("listen", deck, "missing"), 3, "missing")
    Deck.deal(1).save(tmp_path / "numbers")
    assert_refused(bingo("listen", tmp_path / "numbers", MEETING), 1, "number deck")
