"""Exits 1 to 4, with the specification's exact messages."""

import pytest

from helpers.support import SPEC_CARD, TESTFILES, run

CARDS = TESTFILES / "cards"


def outcome(*command):
    done = run(*command)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize("arguments", [[], ["1"], ["-h"], ["x", "missing", "extra"]])
def test_a_wrong_argument_count_exits_1(front_end, arguments):
    usage = f"Usage: {front_end.name} seed cardFile\n"
    assert outcome(*front_end.command, *arguments) == (1, "", usage)


@pytest.mark.parametrize(
    "seed",
    ["", "abc", "12x", "1.5", "1_000", " 7", "7\n", "-", "+-1", "0x1", "٣", "\udcff", "Check"],
)
def test_a_bad_seed_exits_2_before_the_file_is_tried(game, seed):
    assert outcome(*game, seed, "missing") == (2, "", f"Expected integer seed, but got {seed}\n")


@pytest.mark.parametrize("path", ["missing", "", TESTFILES, "n" * 5000, "caf\udce9"], ids=range(5))
def test_an_unreadable_file_exits_3(game, path):
    assert outcome(*game, 1, path) == (3, "", f"{path} is nonexistent or unreadable\n")


@pytest.mark.parametrize("path", sorted(CARDS.glob("bad-*")), ids=lambda path: path.name)
def test_a_bad_card_exits_4(game, path):
    assert outcome(*game, 1, path) == (4, "", f"{path} has bad format\n")


def test_endless_and_huge_files_exit_4(game, tmp_path):
    huge = tmp_path / "huge"
    with huge.open("wb") as file:
        file.write(SPEC_CARD.read_bytes())
        file.truncate(2**36)
    for path in ("/dev/zero", huge):
        assert outcome(*game, 1, path) == (4, "", f"{path} has bad format\n")


@pytest.mark.parametrize("name", ["good-crlf", "good-utf8-bom", "good-no-final-newline"])
def test_what_an_editor_adds_unseen_is_forgiven(game, name):
    result = outcome(*game, 1, CARDS / name)
    assert result == outcome(*game, 1, CARDS / "good-range-edges")
    assert "01  28  00m 53  75\n" in result[1]
