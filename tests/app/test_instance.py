"""Starting the app in a data folder that a crash or a kill has left untidy."""

import contextlib
import os
import sqlite3
import tempfile
from pathlib import Path

import pytest

from bingo.errors import WriteError

platformdirs = pytest.importorskip("platformdirs", reason="the app extra is not installed")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "bingo"
    folder.mkdir()
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: folder)
    return folder


def started():
    from bingo.app.instance import Instance

    return contextlib.closing(Instance(None))


def put(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("something")


def contents(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")}


GARBLINGS = {
    "text": lambda database: b"not a database\n" * 100,
    "zeros": lambda database: bytes(len(database)),
    "cut short": lambda database: database[:110],
    "of a later SQLite": lambda database: database[:18] + b"\x09" + database[19:],
    "a bad page": lambda database: database[:100] + b"\xff" * (len(database) - 100),
}


@pytest.mark.parametrize("garbling", GARBLINGS)
def test_a_garbled_lock_lets_one_app_start_and_no_more(folder, garbling):
    lock = folder / "app.lock"
    with contextlib.closing(sqlite3.connect(lock)) as database:
        database.execute("CREATE TABLE anything (at_all)")
    lock.write_bytes(GARBLINGS[garbling](lock.read_bytes()))
    with started() as first, started() as second:
        assert first.listener
        assert (second.listener, second.url) == (None, first.url)


def test_a_lock_that_cannot_be_mended_is_named(folder, monkeypatch):
    def refuse(*_):
        raise PermissionError

    put(folder, "app.lock")
    monkeypatch.setattr(os, "truncate", refuse)
    with pytest.raises(WriteError, match=r"app\.lock: delete it"):
        started()


def test_temporary_files_are_in_a_private_folder_while_the_app_runs(folder):
    usual = tempfile.gettempdir()
    with started(), tempfile.TemporaryDirectory() as temporary:
        assert Path(temporary).parent == folder / ".scratch"
        assert os.name == "nt" or (folder / ".scratch").stat().st_mode & 0o077 == 0
    assert tempfile.gettempdir() == usual


def test_a_start_sweeps_what_a_kill_left_and_nothing_else(folder):
    put(folder, "fair/cards.deck", "fair/mine/.bingo-1.tmp", "notes.tmp", "tmp12345678")
    put(folder, "tmp/night", "tmp_lessons/cards.deck")
    kept = contents(folder)
    put(folder, ".scratch/tmpabcd1234/cards.pdf", "tmpab_d1234/night", "tmpab_d1234/night-wal")
    put(folder, ".bingo-1.tmp", ".bingo-2.tmp/cards.deck", ".bingo-2.tmp/.bingo-3.tmp")
    put(folder, "fair/.bingo-4.tmp", "fair/.bingo-5.tmp/night")
    with started():
        assert contents(folder) == kept | {".scratch", "app.json", "app.lock"}


def test_the_sweep_follows_no_link_out_of_the_folder(folder, tmp_path):
    elsewhere = tmp_path / "elsewhere"
    put(elsewhere, "session", ".bingo-1.tmp")
    for name in (".scratch", ".bingo-2.tmp", "tmpabcd1234", "fair"):
        (folder / name).symlink_to(elsewhere)
    (folder / "dangling").symlink_to(tmp_path / "gone")
    with started():
        assert not (folder / ".scratch").is_symlink()
    assert contents(elsewhere) == {"session", ".bingo-1.tmp"}


def test_a_second_start_leaves_the_running_apps_files_alone(folder):
    with started():
        put(folder, ".scratch/tmpabcd1234/cards.pdf", "fair/.bingo-1.tmp")
        in_use = contents(folder)
        with started():
            assert contents(folder) == in_use
        assert Path(tempfile.gettempdir()) == folder / ".scratch"
