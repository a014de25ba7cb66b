"""A session is read from its two files as SQLite itself would recover them."""

import contextlib
import random
import shutil
import sqlite3

import pytest

from bingo.session.images import Image


def rows_in(database):
    with contextlib.closing(database):
        return database.execute("SELECT * FROM lines").fetchall()


@pytest.mark.parametrize("seed", range(12))
def test_a_wal_file_that_is_cut_spoilt_or_reused_gives_what_sqlite_recovers(tmp_path, seed):
    chance, crashed = random.Random(seed), tmp_path / "crashed"
    with contextlib.closing(sqlite3.connect(tmp_path / "live", isolation_level=None)) as live:
        live.executescript("CREATE TABLE lines (text); PRAGMA journal_mode = WAL")
        for number in range(60):
            live.execute("INSERT INTO lines VALUES (?)", ["x" * chance.randrange(9000)])
            if number == 40 and seed % 2:
                live.execute("PRAGMA wal_checkpoint")
        shutil.copy(tmp_path / "live", crashed)
        wal = bytearray((tmp_path / "live-wal").read_bytes())
    if seed % 3 == 1:
        del wal[chance.randrange(len(wal)) :]
    if seed % 3 == 2:
        wal[chance.randrange(len(wal))] ^= 1
    (tmp_path / "crashed-wal").write_bytes(wal)
    memory = sqlite3.connect(":memory:")
    memory.deserialize(Image.of_file(str(crashed)).for_memory())
    assert rows_in(memory) == rows_in(sqlite3.connect(crashed))
