"""The LINUX game on a pseudo-terminal."""

import re
import signal

from support import SPEC_CARD, TESTFILES, Terminal

PROMPT = "(q to quit): "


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


def test_a_terminal_is_told_why_the_card_is_bad(game):
    path = TESTFILES / "cards/bad-wrong-column"
    with Terminal(*game, 1063, path) as terminal:
        assert terminal.finish() == 4
    assert terminal.text == f"{path} has bad format\nline 2, column 1: 18 is not in 01-15\n"


def test_control_characters_in_arguments_do_not_reach_a_terminal(game):
    with Terminal(*game, "é\x1b[2J\x9b", SPEC_CARD) as terminal:
        assert terminal.finish() == 2
    assert terminal.text == "Expected integer seed, but got é?[2J?\n"
