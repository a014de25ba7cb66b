"""What the suites share: paths, running the program, and expected values worked out apart."""

import contextlib
import ctypes
import os
import pty
import select
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TESTFILES = ROOT / "testfiles"
SPEC_CARD = TESTFILES / "goodInput"
BINGO = [sys.executable, "-m", "bingo"]
_INHERITED = ("MAKEFLAGS", "MAKELEVEL", "PYTHON", "PYTHONPATH", "PYTHONUNBUFFERED")
USERS_ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in _INHERITED}
ENVIRONMENT = {
    **USERS_ENVIRONMENT,
    "PYTHONPATH": str(ROOT),
    "TERM": "xterm",
    "NO_COLOR": "",
}
PATIENCE = 60


def run(*command, stdin="", **options):
    options = {"env": ENVIRONMENT, "timeout": PATIENCE, **options}
    done = subprocess.run(
        list(map(str, command)),
        input=stdin if isinstance(stdin, bytes) else stdin.encode(),
        capture_output=True,
        **options,
    )
    done.stdout = done.stdout.decode(errors="surrogateescape")
    done.stderr = done.stderr.decode(errors="surrogateescape")
    return done


def succeed(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def bingo(*arguments, **options):
    return run(*BINGO, *arguments, **options)


def assert_refused(done, exit_code, *phrases):
    """One line on stderr, nothing on stdout."""
    assert (done.returncode, done.stdout) == (exit_code, ""), done.stderr
    assert done.stderr.startswith("bingo: ") and done.stderr.count("\n") == 1, done.stderr
    for phrase in phrases:
        assert phrase in done.stderr


def libc_rand(seed):
    """The C library's own stream, reached without the code under test."""
    libc = ctypes.CDLL(None)
    libc.srand(ctypes.c_uint(seed % 2**32))
    return [libc.rand() for _ in range(3000)]


def expected_calls(seed):
    return list(dict.fromkeys(number % 75 + 1 for number in libc_rand(seed)))


def lines_of(rows):
    """The rows, columns and diagonals of a square."""
    diagonals = [[row[i] for i, row in enumerate(square)] for square in (rows, rows[::-1])]
    return [*rows, *zip(*rows, strict=True), *diagonals]


class Terminal(contextlib.AbstractContextManager):
    """A program on a real pseudo-terminal."""

    def __init__(self, *command, env=ENVIRONMENT, **options):
        self.keyboard, device = pty.openpty()
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=device,
            stdout=device,
            stderr=device,
            env=env,
            preexec_fn=lambda: os.login_tty(0),
            **options,
        )
        os.close(device)
        self.received = b""

    @property
    def text(self):
        return self.received.decode(errors="replace").replace("\r\n", "\n")

    def type(self, keys):
        os.write(self.keyboard, keys.encode())

    def wait_for(self, text, times=1):
        deadline = time.monotonic() + PATIENCE
        while self.text.count(text) < times:
            assert self._read(deadline), f"{text!r} never came:\n{self.text}"

    def finish(self):
        deadline = time.monotonic() + PATIENCE
        while self._read(deadline):
            pass
        return self.process.wait(PATIENCE)

    def _read(self, deadline):
        if not select.select([self.keyboard], [], [], max(0, deadline - time.monotonic()))[0]:
            return False
        try:
            data = os.read(self.keyboard, 65536)
        except OSError:
            return False
        self.received += data
        return bool(data)

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)


def with_progress(you, progress):
    """A guest's two views as one, as their page draws them."""
    if not you["cards"]:
        return you
    pairs = zip(you["cards"], progress["marks"], strict=True)
    cards = [card | {"marks": marks} for card, marks in pairs]
    return you | {"cards": cards, "to_claim": progress["to_claim"], "notice": progress["notice"]}
