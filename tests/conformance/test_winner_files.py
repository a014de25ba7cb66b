"""Two winners' files mean a tie, so word bingo says when one of them is old."""

from helpers.support import bingo


def test_an_earlier_winners_file_is_noted_even_into_a_pipe(tmp_path):
    alone = bingo("words", cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["winningBingoCard2.dat"]
    assert alone.stderr == ""

    (tmp_path / "winningBingoCard1.dat").write_text("kept")
    beside = bingo("words", cwd=tmp_path)
    assert beside.stderr == "Note: winningBingoCard1.dat is from an earlier game.\n"
    assert (beside.returncode, beside.stdout) == (0, alone.stdout)
    assert (tmp_path / "winningBingoCard1.dat").read_text() == "kept"
