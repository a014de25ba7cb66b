"""Starting the app in a data folder that a crash or a kill has left untidy."""

import contextlib

import pytest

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


def test_one_app_starts_and_no_more_whatever_is_in_its_lock_and_notice(folder):
    put(folder, "app.lock", "app.json")
    with started() as first, started() as second:
        assert first.listener
        assert (second.listener, second.url) == (None, first.url)


def test_it_starts_where_nothing_can_be_written(folder):
    folder.rmdir()
    folder.write_text("in the way")
    with started() as app:
        assert app.listener


def test_a_start_finishes_or_sweeps_what_a_kill_left_and_nothing_else(folder):
    put(folder, "fair/cards.deck", "fair/mine/.bingo-1.tmp", "notes.tmp")
    kept = contents(folder)
    put(folder, ".bingo-1.tmp", ".bingo-2.tmp/cards.deck", ".bingo-2.tmp/.bingo-3.tmp")
    put(folder, "fair/.bingo-4.tmp", "fair/.bingo-5.tmp/party.json", "fair/.step/programme.toml")
    with started():
        assert contents(folder) == kept | {"fair/programme.toml", "app.json", "app.lock"}


def test_the_sweep_follows_no_link_out_of_the_folder(folder, tmp_path):
    elsewhere = tmp_path / "elsewhere"
    put(elsewhere, "notes", ".bingo-1.tmp")
    for name in (".bingo-2.tmp", "fair"):
        (folder / name).symlink_to(elsewhere)
    (folder / "dangling").symlink_to(tmp_path / "gone")
    with started():
        assert contents(elsewhere) == {"notes", ".bingo-1.tmp"}


def test_a_second_start_leaves_the_running_apps_files_alone(folder):
    with started():
        put(folder, "fair/.bingo-1.tmp")
        in_use = contents(folder)
        with started():
            assert contents(folder) == in_use
