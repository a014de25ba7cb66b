import csv
import io
import re
import resource
import shutil

import pytest

from bingo.words.gamefiles import SAMPLE_FOLDER

from helpers.support import BINGO, Terminal, assert_refused, bingo, libc_rand, lines_of


def card(prefix):
    return "".join(",".join(f"{prefix}{r}{c}" for c in range(5)) + "\n" for r in range(5))


@pytest.fixture
def folder(tmp_path):
    """Cards a00..a44 and b00..b44, and a call on which nothing is said."""
    (tmp_path / "bingoCard1.dat").write_text(card("a"))
    (tmp_path / "bingoCard2.dat").write_text(card("b"))
    (tmp_path / "WinnersPrize.dat").write_text("".join(f"prize {n}\n" for n in range(7)))
    script(tmp_path, ["Hm."], ["Oh."])
    return tmp_path


def script(folder, beatrice, bojack):
    for name, sayings in (("Beatrice", beatrice), ("Bojack", bojack)):
        (folder / f"{name}Sayings.dat").write_text("\n".join([str(len(sayings)), *sayings, ""]))


def play(folder, *arguments):
    done = bingo("words", *arguments, cwd=folder)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def as_csv(text, quoting):
    sheet = io.StringIO()
    csv.writer(sheet, quoting=quoting).writerows([line] for line in text.splitlines())
    return sheet.getvalue()


def written(folder):
    """The bracketed words of each winning card's file."""
    paths = sorted(folder.glob("winningBingoCard*.dat"))
    return {int(path.stem[-1]): re.findall(r"\[(.*?)\]", path.read_text()) for path in paths}


def test_the_sample_set_ends_in_a_win_and_shows_the_sanitising(tmp_path):
    output = play(tmp_path)
    assert "Darn it, this telephone" in output
    assert "Mr. Peanutbutter wins" in output
    assert (tmp_path / "winningBingoCard2.dat").read_text() in output
    assert output == play(tmp_path, "--seed", 1522258756, "--players", "Todd", "Mr. Peanutbutter")


@pytest.mark.parametrize(("seed", "winners"), [(15, []), (1, [1]), (3, [2]), (8, [1, 2])])
def test_the_four_endings(tmp_path, seed, winners):
    output = play(tmp_path, "--seed", seed)
    said = {*re.findall(r"\w+", " ".join(re.findall("(?m)^B\\w+: (.*)", output)).lower()), "*"}

    def has_line(number):
        rows = [
            r.split(",") for r in (SAMPLE_FOLDER / f"bingoCard{number}.dat").read_text().split()
        ]
        return any(map(said.issuperset, lines_of(rows)))

    assert [number for number in (1, 2) if has_line(number)] == winners == list(written(tmp_path))
    assert ["No one won", "wins after", "It is a tie"][len(winners)] in output
    assert output.count("'s prize: ") == len(winners)


def test_twenty_rounds_are_picked_by_rand_then_both_say_goodbye(folder):
    script(folder, [f"be {n}" for n in range(11)], [f"bo {n}" for n in range(13)])
    draws = libc_rand(1522258756)
    expected = []
    for first, second in zip(draws[0:40:2], draws[1:40:2], strict=True):
        expected += [f"Beatrice: be {first % 11}", f"BoJack: bo {second % 13}"]
    expected += ["Beatrice: Goodbye, BoJack.", "BoJack: Goodbye, Mother."]
    output = play(folder)
    assert re.findall("(?m)^B.*", output) == expected
    assert output.endswith("No one won: the call ended after 20 rounds.\n")


def test_wins_are_judged_after_the_round_and_prizes_drawn_in_order(folder):
    script(folder, ["b00 b10 b20 b30 b40"], ["a04 a13 a22 a31 a40"])
    output = play(folder, "--seed", "-9", "--players", "Ann", "Bo")
    first, second = (draw % 7 for draw in libc_rand(-9)[2:4])
    assert re.findall("(?m)^.*prize.*", output) == [
        f"Ann's prize: prize {first}",
        f"Bo's prize: prize {second}",
    ]
    assert "  Ann marks: a04, a13, a22, a31, a40\n" in output
    assert list(written(folder)) == [1, 2]


def test_every_completed_line_is_bracketed_and_nothing_else(folder):
    script(folder, ["a00 a01 a02 a03 a04 a34"], ["a10 a20 a30 a40"])
    play(folder)
    assert written(folder) == {1: ["a00", "a01", "a02", "a03", "a04", "a10", "a20", "a30", "a40"]}
    lines = (folder / "winningBingoCard1.dat").read_text().splitlines()
    assert [len(line.split()) for line in lines] == [5] * 5


def test_corners_do_not_win(folder):
    script(folder, ["a00 a04"], ["a40 a44"])
    assert "No one won" in play(folder)


def test_only_sanitised_words_count_and_a_repeated_word_marks_both_cells(folder):
    (folder / "bingoCard1.dat").write_text("dammit,*,*,*,*\n" + card("a")[20:])
    (folder / "bingoCard2.dat").write_text("darn,*,it,darn,*\n" + card("b")[20:])
    script(folder, ["Dammit!"], ["Oh."])
    assert "dammit" not in play(folder).lower()
    assert written(folder) == {2: ["darn", "*", "it", "darn", "*"]}


def test_a_line_of_free_cells_wins_in_round_one_and_can_be_tied(folder):
    (folder / "bingoCard1.dat").write_text("*,*,*,*,*\n" + card("a")[20:])
    script(folder, ["b00 b11 b22 b33 b44"], ["a10 a20 a30 a40"])
    assert "both win after 1 round." in play(folder)
    assert written(folder)[1] == [*"*****", "a10", "a20", "a30", "a40"]


def test_replacements_take_the_place_of_the_defaults(folder):
    (folder / "table.csv").write_bytes("Bad;Good\r\nRATS;GOOD GRIEF\r\n".encode("utf-16"))
    script(folder, ["Rats, damn rats."], ["Oh."])
    assert "Beatrice: Good grief, damn good grief.\n" in play(folder, "--replacements", "table.csv")


def test_a_fresh_game_prints_the_seed_that_replays_it(tmp_path):
    heading, _, game = play(tmp_path, "--seed", "time").partition("\n\n")
    assert play(tmp_path, "--seed", heading.split()[-1]) == game


def test_a_terminal_is_told_about_the_files(tmp_path):
    play(tmp_path, "--seed", 1)
    with Terminal(*BINGO, "words", cwd=tmp_path) as terminal:
        terminal.wait_for(
            "winningBingoCard1.dat is from an earlier game.\nWrote winningBingoCard2.dat"
        )


def test_an_unwritable_card_still_shows_the_result(folder):
    script(folder, ["a00 a01 a02 a03 a04"], ["b00 b01 b02 b03 b04"])
    (folder / "out/winningBingoCard1.dat").mkdir(parents=True)
    done = bingo("words", folder, "--out", folder / "out")
    assert (done.returncode, done.stdout.count("[a00]"), done.stderr.count("\n")) == (6, 1, 1)
    assert sorted(path.name[-5:] for path in (folder / "out").iterdir()) == ["1.dat", "2.dat"]


@pytest.mark.parametrize(
    "resave",
    [
        lambda name, text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda name, text: text.replace("\n", "\n\n").rstrip().encode("utf-16"),
        lambda name, text: (text.upper().replace(",", "; ") if "Card" in name else text).encode(),
        lambda name, text: (text.replace(",", ",\t") if "Card" in name else text).encode(),
        lambda name, text: (text.replace(",", "\t\t") if "Card" in name else text).encode(),
        lambda name, text: (text if "Card" in name else as_csv(text, csv.QUOTE_MINIMAL)).encode(),
        lambda name, text: (as_csv(text, csv.QUOTE_ALL) if "Say" in name else text).encode(),
        lambda name, text: text.replace("\n", ",,\n").encode(),
        lambda name, text: (text.replace(",", "\t") if "Card" in name else text).encode(),
        lambda name, text: (
            re.sub("[^,\n]+", r'"\g<0>"', text) if "Card" in name else text
        ).encode(),
    ],
)
def test_files_as_people_save_them_play_the_same_game(tmp_path, resave):
    expected = play(tmp_path, SAMPLE_FOLDER)
    (tmp_path / "saved").mkdir()
    for path in SAMPLE_FOLDER.iterdir():
        (tmp_path / "saved" / path.name.upper()).write_bytes(resave(path.name, path.read_text()))
    assert play(tmp_path, "saved") == expected


def test_the_longest_word_saying_and_prize_are_accepted(folder):
    (folder / "bingoCard1.dat").write_text(f"{'é' * 15},*,*,*,*\n" + card("a")[20:])
    (folder / "WinnersPrize.dat").write_text("p" * 100)
    script(folder, ["é" * 15], ["é" * 256])
    assert f"Todd's prize: {'p' * 100}\n" in play(folder)


def test_sayings_and_prizes_are_neither_held_nor_modified(folder):
    script(folder, ["a00 a01 a02 a03 a04".ljust(250, ".")] * 200_000, ["Oh."])
    (folder / "WinnersPrize.dat").write_text(("p" * 100 + "\n") * 500_000)
    before = {path: path.stat().st_mtime_ns for path in folder.iterdir()}

    def less_memory_than_either_file():
        resource.setrlimit(resource.RLIMIT_DATA, (45 * 10**6,) * 2)

    assert (
        "Todd's prize: p"
        in bingo("words", cwd=folder, preexec_fn=less_memory_than_either_file).stdout
    )
    assert before == {path: path.stat().st_mtime_ns for path in before}


def test_control_characters_are_not_printed(folder):
    script(folder, ["\x1b[2Jboo\x07"], ["Oh."])
    assert "Beatrice: ?[2Jboo?\n" in play(folder)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("bingoCard1.dat", card("a")[:80], "line 5: a card has 5 rows, not 4"),
        ("bingoCard1.dat", card("a") + "a,b,c,d,e", "line 6: a card has 5 rows, not 6"),
        ("bingoCard2.dat", card("b").replace("b12,", ""), "line 2: a row has 5 words, not 4"),
        ("bingoCard2.dat", card("b").replace("b12", ""), "line 2, column 3: the cell is empty"),
        ("bingoCard2.dat", card("b").replace("b12", "x" * 16), "over 15 characters"),
        ("bingoCard2.dat", card("b").replace("b12", "b 12"), "more than one word"),
        ("bingoCard2.dat", card("b").replace("b12", "?!"), '"?!" is not a word'),
        ("BojackSayings.dat", "", "line 1: the first line must be the count"),
        ("BojackSayings.dat", "Oh.\n", "line 1: the first line must be the count"),
        ("BojackSayings.dat", "0\n", "line 1: the count of sayings is zero"),
        ("BojackSayings.dat", "2\nOh.\n", "the count is 2, but the number of sayings is 1"),
        ("BojackSayings.dat", "1\nOh.\nAh.\n", "the count is 1, but the number of sayings is 2"),
        ("BeatriceSayings.dat", "1\n\n" + "x" * 257, "line 3: the saying is over 256 characters"),
        ("WinnersPrize.dat", "\n", "there are no prizes"),
        ("WinnersPrize.dat", "a\n" + "x" * 101, "line 2: the prize is over 100 characters"),
    ],
    ids=range(15),
)
def test_a_bad_file_is_named_before_the_call_starts(folder, name, text, cause):
    (folder / name).write_text(text)
    assert_refused(bingo("words", cwd=folder), 4, name, cause)


def test_one_file_here_means_this_folder_not_the_sample(tmp_path):
    shutil.copy(SAMPLE_FOLDER / "bingoCard1.dat", tmp_path)
    assert_refused(bingo("words", cwd=tmp_path), 3, "bingoCard2.dat is nonexistent")


def test_bad_options(folder):
    assert_refused(bingo("words", "--seed", "soon", cwd=folder), 2, '"soon"')
    assert_refused(bingo("words", "nowhere", cwd=folder), 3, "nowhere")
    assert_refused(bingo("words", "--players", "Ann", cwd=folder), 1, "--players")
    (folder / "table").write_text("rats,oh\ndrat\n")
    assert_refused(bingo("words", "--replacements", "table", cwd=folder), 4, "table: line 2")
