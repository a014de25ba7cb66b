"""Stopping a session, starting it again, and starting next week's."""

import datetime
import json
import os
import resource
import shutil
import signal
import socket

import pytest

from helpers.hosting import Host, converse
from helpers.support import ROOT, assert_refused, bingo


async def call_seven(clients):
    await clients.phone("Ann")
    await (await clients.caller_page()).call_labels([7])


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def calls_in(folder, name):
    games = json.loads(bingo("report", name, "--json", cwd=folder).stdout)["games"]
    return [call["label"] for call in games[0]["calls"]]


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM])
def test_a_closed_terminal_leaves_the_session_in_one_file(tmp_path, number):
    def as_on_a_terminal():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    with Host(tmp_path, "--state", "night", preexec_fn=as_on_a_terminal) as host:
        converse(host, call_seven)
        host.process.send_signal(number)
        assert (host.process.communicate()[1], host.process.returncode) == ("", 128 + number)
    assert (os.listdir(tmp_path), calls_in(tmp_path, "night")) == (["night"], [7])


def test_the_main_file_has_each_finished_game_and_an_orphaned_wal_is_kept(tmp_path):
    async def finish_game(clients):
        await (await clients.caller_page()).do("next_game", sure=True)
        await call_seven(clients)

    with Host(tmp_path, "--state", "night") as host:
        converse(host, call_seven)
        converse(host, finish_game)
    (tmp_path / "night").rename(tmp_path / "moved")
    assert calls_in(tmp_path, "moved") == [7]
    before = (tmp_path / "night-wal").read_bytes()
    for flags in ([], ["--new"]):
        done = bingo("host", "--state", "night", "--port", 0, *flags, cwd=tmp_path)
        assert_refused(done, 8, "night-wal")
    assert (tmp_path / "night-wal").read_bytes() == before


def test_an_old_session_says_so_and_new_files_it_under_its_date(tmp_path):
    shutil.copy(ROOT / "tests/released/night-v1.sqlite", tmp_path / "night.state")
    moment = datetime.datetime(2025, 3, 14, 20).timestamp()
    os.utime(tmp_path / "night.state", (moment, moment))
    (tmp_path / "night.2025-03-14.state").write_text("another night")
    with Host(tmp_path, "--state", "night.state", "--port", free_port()) as host:
        assert "the session of 2025-03-14" in host.banner and "--new" in host.banner
    with Host(tmp_path, "--state", "night.state", "--new") as host:
        assert "Filed the last session as night.2025-03-14-2.state" in host.banner
    assert calls_in(tmp_path, "night.2025-03-14-2.state") == [5, 20, 35, 46, 72]
    assert calls_in(tmp_path, "night.state") == []


def test_an_old_session_takes_changes_only_with_follow(tmp_path):
    shutil.copy(ROOT / "tests/released/night-v1.sqlite", tmp_path / "old")
    command = ["--state", "old", "--port", free_port(), "--letters", "HAPPY"]
    for flags, letters in [([], "BINGO"), ([], "BINGO"), (["--follow"], "HAPPY")]:
        with Host(tmp_path, *command, *flags) as host:
            assert ("add --follow" in host.banner) == (not flags)
            assert converse(host, lambda clients: clients.caller()).night["letters"] == letters


def test_a_refused_start_changes_nothing_and_a_new_address_gets_advice(tmp_path, deck):
    with Host(tmp_path, "deck") as host:
        converse(host, call_seven)
        first = host.url
    changes = ["--port", free_port(), "--letters", "HAPPY"]
    assert_refused(bingo("host", "deck", *changes, "--sold", "20", cwd=tmp_path), 1, "on phones")
    with Host(tmp_path, "deck") as host:
        assert (host.url, "changed" in host.banner) == (first, False)
        assert converse(host, lambda clients: clients.caller()).night["letters"] == "BINGO"
    with Host(tmp_path, "deck", *changes) as host:
        assert f"phones joined at {first}" in host.banner
        assert converse(host, lambda clients: clients.caller()).night["letters"] == "HAPPY"


def test_an_edited_title_and_another_pattern_are_not_ignored(tmp_path, deck):
    Host(tmp_path, "deck").kill()
    text = (tmp_path / "deck").read_text()
    (tmp_path / "deck").write_text(text.replace('"title": ""', '"title": "Gala"'))
    with Host(tmp_path, "deck", "--pattern", "x") as host:
        caller = converse(host, lambda clients: clients.caller())
        assert (caller.night["title"], caller.round["pattern"]["name"]) == ("Gala", "x")
        converse(host, call_seven)
    with Host(tmp_path, "deck", "--pattern", "frame") as host:
        assert "Game 1 stays on x: to play for frame" in host.banner


def test_a_new_session_refused_by_a_full_disk_does_not_file_the_last(tmp_path, deck):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    with Host(tmp_path, "deck") as host:
        converse(host, call_seven)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    refused = bingo("host", "deck", "--new", "--port", 0, cwd=tmp_path, preexec_fn=fill_disk)
    assert_refused(refused, 6, "the disk is full")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
