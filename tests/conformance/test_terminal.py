"""The LINUX game on a pseudo-terminal."""

import re
import signal

import pytest

from helpers.support import BINGO, SPEC_CARD, TESTFILES, Terminal

PROMPT = "(q to quit): "
HINT = "For the other games and commands, run: bingo --help\n"
BAD_CARD = TESTFILES / "cards/bad-wrong-column"


def test_the_screen_is_cleared_before_every_screen(game):
    with Terminal(*game, 1063, SPEC_CARD) as terminal:
        terminal.wait_for(PROMPT)
        terminal.type("\n\nxé\n")
        terminal.wait_for(PROMPT, 3)
        terminal.type("q\n")
        assert terminal.finish() == 0
    cleared = re.findall(r"\x1b\[H\x1b\[2J(?:\x1b\[3J)?(CallList:.*)", terminal.text)
    assert cleared == ["CallList:", "CallList: I22", "CallList: I22 U55"]


def test_a_win_ends_the_game(game):
    with Terminal(*game, 1063, SPEC_CARD) as terminal:
        terminal.wait_for(PROMPT)
        terminal.type("x" * 60 + "\n")
        assert terminal.finish() == 0
    assert terminal.text.endswith("\nWINNER\n")


def test_ctrl_d_quits(game):
    with Terminal(*game, 1063, SPEC_CARD) as terminal:
        terminal.wait_for(PROMPT)
        terminal.type("\x04")
        assert terminal.finish() == 0
    assert terminal.text.endswith(f"{PROMPT}\n")


def test_ctrl_c_ends_quietly(game):
    with Terminal(*game, 1063, SPEC_CARD) as terminal:
        terminal.wait_for(PROMPT)
        terminal.type("\x03")
        assert terminal.finish() in (130, -signal.SIGINT)
    assert terminal.text.rpartition(PROMPT)[2].strip() in ("^C", "")


@pytest.mark.parametrize(
    ("arguments", "exit_code", "message", "advice"),
    [
        ([], 1, "Usage: {name} seed cardFile\n", HINT),
        (["x", SPEC_CARD], 2, "Expected integer seed, but got x\n", HINT),
        ([1, "missing"], 3, "missing is nonexistent or unreadable\n", ""),
        ([1, BAD_CARD], 4, "{card} has bad format\n", "line 2, column 1: 18 is not in 01-15\n"),
    ],
)
def test_only_the_python_game_adds_advice(front_end, arguments, exit_code, message, advice):
    with Terminal(*front_end.command, *arguments) as terminal:
        assert terminal.finish() == exit_code
    specified = message.format(name=front_end.name, card=BAD_CARD)
    assert terminal.text == specified + (advice if front_end.command == BINGO else "")


def test_only_the_python_game_hides_control_characters(front_end):
    seed = "é\x1b[2J\x9b"
    with Terminal(*front_end.command, seed, SPEC_CARD) as terminal:
        assert terminal.finish() == 2
    shown = "é?[2J?" if front_end.command == BINGO else seed
    assert terminal.text.startswith(f"Expected integer seed, but got {shown}\n")
