"""Each stated limit from both sides, with the program's memory capped."""

import resource
import shutil

import pytest

from bingo import Deck
from bingo.words.gamefiles import SAMPLE_FOLDER

from helpers.support import SPEC_CARD, assert_refused, bingo

KIB, MIB = 2**10, 2**20


def capped(megabytes):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes * MIB,) * 2)


@pytest.fixture
def run(tmp_path):
    shutil.copytree(SAMPLE_FOLDER, tmp_path, dirs_exist_ok=True)
    Deck.deal(2, seed=1).save(tmp_path / "deck")
    Deck.deal(2, words=list("abcdefgh"), size=3).save(tmp_path / "words")
    return lambda line, cap=500: bingo(*line.split(), cwd=tmp_path, preexec_fn=capped(cap))


@pytest.mark.parametrize(
    ("command", "name", "content", "limit"),
    [
        ("check --tidy file", "file", SPEC_CARD.read_bytes(), 64 * KIB),
        ("words", "bingoCard1.dat", b"a,b,c,d,e\n" * 5, 64 * KIB),
        ("words --replacements file", "file", b"a,b\n" * 200_000, MIB),
        (
            "deal 1 -o new --size 3 --words file",
            "file",
            b"a\nb\nc\nd\ne\nf\ng\nh\n" * 6_250,
            4 * MIB,
        ),
        ("patterns file", "file", b"X..\n...\n...\n" * 20_000, 256 * KIB),
        ("verify deck --pattern corners --calls @file", "file", b"9 67 14 66\n", MIB),
        ("show deck 1", "deck", None, 128 * MIB),
    ],
    ids=["tidy", "word card", "replacements", "list", "pattern", "calls", "deck"],
)
def test_a_file_may_reach_its_limit_but_not_pass_it(run, tmp_path, command, name, content, limit):
    path = tmp_path / name
    path.write_bytes((content or path.read_bytes()).ljust(limit, b"\n"))
    done = run(command)
    assert (done.returncode, done.stderr) == (0, "")
    with path.open("ab") as file:
        file.write(b"\n")
    assert_refused(run(command), 4, name, "over the limit")
    path.unlink()


@pytest.mark.parametrize(
    ("command", "name", "limit"),
    [
        ("words", "BojackSayings.dat", 1024 * MIB),
        ("words", "WinnersPrize.dat", 1024 * MIB),
        ("listen words file", "file", 16 * 1024 * MIB),
    ],
)
def test_the_largest_limits_are_checked_before_reading(run, tmp_path, command, name, limit):
    for size, cause in ((limit, "binary file"), (limit + 1, "over the limit")):
        with (tmp_path / name).open("wb") as sparse:
            sparse.truncate(size)
        assert_refused(run(command), 4, name, cause)


@pytest.mark.parametrize(
    "command",
    [
        "check --tidy /dev/zero",
        "show /dev/zero 1",
        "patterns /dev/urandom",
        "verify deck --calls @/dev/zero",
        "deal 1 -o new --words /dev/zero",
        "listen /dev/zero /dev/null",
    ],
)
def test_an_endless_file_is_refused(run, command):
    assert_refused(run(command), 4, "/dev/")


def test_the_largest_deck_can_be_saved_and_loaded(run, tmp_path):
    (tmp_path / "list").write_text("\n".join(f"entry {n}" for n in range(10_000)))
    assert run("deal 100000 -o big --words list").returncode == 0
    assert "entry" in run("show big 100000").stdout


def test_running_out_of_memory_is_one_line(run, tmp_path):
    (tmp_path / "deck").write_bytes(b'{"cards": [' + b'"ab",' * 2_900_000 + b"[]]}")
    assert_refused(run("show deck 1", cap=150), 9, "out of memory")


@pytest.mark.parametrize("card", [b"[],", b'"ab",', b'{"]":1},'])
def test_a_deck_with_more_values_than_any_can_have_is_not_parsed(run, tmp_path, card):
    (tmp_path / "deck").write_bytes(b'{"cards": [' + card * 5_000_000 + b"[]]}")
    assert_refused(run("show deck 1", cap=200), 4, "deck", "more than 100,000 cards")


def test_commas_and_brackets_in_entries_do_not_count_as_values(tmp_path):
    deck = Deck.deal(5_000, words=[f'{n} "[live]" \\{"a," * 30}' for n in range(30)])
    deck.save(tmp_path / "deck")
    assert Deck.load(tmp_path / "deck").checksum == deck.checksum


def test_a_pattern_may_have_up_to_a_thousand_shapes(run, tmp_path):
    def draw(count):
        cells = (f"{n:016b}" for n in range(1, count + 1))
        rows = (text[start : start + 4] for text in cells for start in range(0, 16, 4))
        (tmp_path / "file").write_text("\n".join(rows))
        return run("patterns file")

    assert "(1,000 shapes)" in draw(1000).stdout
    assert_refused(draw(1001), 4, "file", "1,000 shapes")
