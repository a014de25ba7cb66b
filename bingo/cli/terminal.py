"""Writing to the terminal. Every line passes through `printable` on its way out."""

import contextlib
import sys

from bingo.text import printable


def say(*lines: str) -> None:
    """Print results, a line for each argument; with none, an empty line."""
    sys.stdout.write("\n".join(map(printable, lines)) + "\n")


def note(message: str) -> None:
    """Tell the user something without disturbing a result that is piped on."""
    if sys.stderr:
        with contextlib.suppress(OSError):
            if sys.stdout:
                sys.stdout.flush()
        with contextlib.suppress(OSError):
            print(printable(message), file=sys.stderr)


def complain(message: str) -> None:
    note(f"bingo: {message}")
