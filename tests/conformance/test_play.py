"""Playing the LINUX game through pipes."""

import os
import signal
import subprocess

import pytest

from helpers.support import ENVIRONMENT, SPEC_CARD, expected_calls, run

PROMPT = "enter any non-enter key for Call (q to quit): "
AFTER_FOUR_CALLS = f"""\
CallList: I22 U55 U52 L01

L   I   N   U   X
12  23  42  55m 74
04  19  34  46  72
07  17  00m 51  69
11  30  44  56  62
09  27  40  47  67
{PROMPT}
"""


def last_calls(output):
    return output.rpartition("CallList:")[2].split("\n")[0].split()


def write_card(path, placed):
    """A card with the balls `placed` by cell, and elsewhere those that seed 1063 calls last."""
    spare = [ball for ball in reversed(expected_calls(1063)) if ball not in placed.values()]
    columns = [iter([b for b in spare if (b - 1) // 15 == column]) for column in range(5)]
    cells = {**placed, (2, 2): 0}
    rows = [
        [cells[r, c] if (r, c) in cells else next(columns[c]) for c in range(5)] for r in range(5)
    ]
    path.write_text("".join(" ".join(f"{n:02}" for n in row) + "\n" for row in rows))


def called_first(cells):
    columns = [iter([b for b in expected_calls(1063) if (b - 1) // 15 == c]) for c in range(5)]
    return {cell: next(columns[cell[1]]) for cell in cells if cell != (2, 2)}


def test_the_first_screen_has_no_calls_and_only_the_centre_marked(game):
    done = run(*game, 1063, SPEC_CARD, stdin="q\n")
    assert done.stdout == AFTER_FOUR_CALLS.replace(" I22 U55 U52 L01", "").replace("55m", "55 ")
    assert (done.returncode, done.stderr) == (0, "")


def test_each_screen_starts_on_a_new_line_without_escape_codes(game):
    output = run(*game, 1063, SPEC_CARD, stdin="x\n" * 4).stdout
    assert output.endswith(f"{PROMPT}\n{AFTER_FOUR_CALLS}")
    assert output.count("\nCallList:") == 4
    assert "\x1b" not in output


def test_the_specifications_card_wins_on_call_47(game):
    done = run(*game, 1063, SPEC_CARD, stdin="x" * 100)
    calls = last_calls(done.stdout)
    assert (len(calls), calls[:5], calls[-1]) == (47, ["I22", "U55", "U52", "L01", "N41"], "I23")
    assert done.stdout.endswith("\nWINNER\n")
    assert done.stdout.count(PROMPT) == 47
    assert all(line == line.rstrip() or line == PROMPT for line in done.stdout.splitlines())
    assert done.returncode == 0


@pytest.mark.parametrize(
    "cells",
    [[(row, column) for column in range(5)] for row in range(5)]
    + [[(row, column) for row in range(5)] for column in range(5)]
    + [[(0, 0), (0, 4), (4, 0), (4, 4)]],
)
def test_every_row_every_column_and_the_corners_win(game, tmp_path, cells):
    placed = called_first(cells)
    write_card(tmp_path / "card", placed)
    output = run(*game, 1063, tmp_path / "card", stdin="x" * 75).stdout
    assert output.endswith("WINNER\n")
    assert len(last_calls(output)) == max(map(expected_calls(1063).index, placed.values())) + 1


@pytest.mark.parametrize("columns", [range(5), range(4, -1, -1)])
def test_a_diagonal_does_not_win(game, tmp_path, columns):
    placed = called_first(list(enumerate(columns)))
    write_card(tmp_path / "card", placed)
    keys = "x" * (max(map(expected_calls(1063).index, placed.values())) + 1)
    output = run(*game, 1063, tmp_path / "card", stdin=keys).stdout
    assert all(f"{ball:02}m" in output for ball in placed.values())
    assert "WINNER" not in output


@pytest.mark.parametrize(
    ("keys", "calls"),
    [
        (b"", 0),
        (b"\n" * 14, 0),
        (b"x\r\ny\r\n", 2),
        (b"xxqxx", 2),
        (b" Q\t\0", 4),
        ("é€🎱\n".encode(), 3),
        (b"\xa3\xe9x\xe9qx", 4),
    ],
)
def test_each_character_but_enter_is_one_call(game, keys, calls):
    done = run(*game, 1063, SPEC_CARD, stdin=keys)
    assert (done.returncode, len(last_calls(done.stdout))) == (0, calls)
    assert done.stdout.endswith(f"{PROMPT}\n")


@pytest.mark.parametrize(
    ("text", "seed"),
    [("0", 0), ("-5", -5), ("+7", 7), ("007", 7), (str(2**32 + 9), 9), ("9" * 5000, 10**5000 - 1)],
    ids=lambda value: "" if isinstance(value, int) else value[:12],
)
def test_calls_follow_rand_for_the_seed_modulo_two_to_the_32(game, text, seed):
    calls = last_calls(run(*game, text, SPEC_CARD, stdin="x" * 75).stdout)
    expected = [f"{'LINUX'[(ball - 1) // 15]}{ball:02}" for ball in expected_calls(seed)]
    assert len(calls) > 3
    assert calls == expected[: len(calls)]


def play_into(game, stdout, unbuffered=""):
    return subprocess.run(
        [*game, "1063", SPEC_CARD],
        input=b"x" * 75,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env={**ENVIRONMENT, "PYTHONUNBUFFERED": unbuffered},
    )


def test_a_closed_pipe_ends_quietly(game):
    reader, writer = os.pipe()
    os.close(reader)
    done = play_into(game, writer)
    os.close(writer)
    assert done.stderr == b""
    assert done.returncode in (141, -signal.SIGPIPE)


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_cannot_be_written_exits_6(game, unbuffered):
    with open("/dev/full", "wb") as full:
        done = play_into(game, full, unbuffered)
    assert done.returncode == 6
    assert done.stderr.endswith(b"cannot write the output: No space left on device\n")


def test_closed_input_quits(game):
    done = run("sh", "-c", '"$@" <&-', "sh", *game, 1063, SPEC_CARD)
    assert (done.returncode, done.stderr, last_calls(done.stdout)) == (0, "", [])
