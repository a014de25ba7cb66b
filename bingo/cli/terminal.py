"""Writing to the terminal. Every line passes through `printable` on its way out."""

import contextlib
import itertools
import json
import os
import shutil
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Iterator, Sequence

from bingo.cli import CLEAR_SCREEN
from bingo.errors import Message, Remedy
from bingo.text import printable

PLAIN = ""
BOLD = "1"
GOOD = "1;32"
_BLACK_ON_WHITE = "38;5;16;48;5;231"

Span = tuple[str, str]  # text, and its style


def say(*lines: str) -> None:
    """Print results, a line for each argument; with none, an empty line."""
    sys.stdout.write("\n".join(map(printable, lines)) + "\n")


def say_wrapped(paragraph: str) -> None:
    say(*textwrap.wrap(paragraph, shutil.get_terminal_size().columns, break_on_hyphens=False))


def say_styled(spans: Iterable[Span]) -> None:
    """Print one line. Style is only ever an extra: the text must say everything."""
    has_colour = _is_capable(sys.stdout.fileno()) and not os.environ.get("NO_COLOR")
    sys.stdout.write(
        "".join(
            f"\x1b[{style}m{printable(text)}\x1b[0m" if style and has_colour else printable(text)
            for text, style in spans
        )
        + "\n"
    )


def say_black_on_white(dots: Sequence[Sequence[int]]) -> None:
    """A picture, two rows to a line, in its own colours whatever the terminal's theme."""
    for upper, lower in itertools.zip_longest(dots[::2], dots[1::2], fillvalue=[0] * len(dots[0])):
        pairs = zip(upper, lower, strict=True)
        line = "".join(" ▀▄█"[bool(top) + 2 * bool(bottom)] for top, bottom in pairs)
        say_styled([(line, _BLACK_ON_WHITE)])


def clear_screen() -> None:
    if sys.stdout.isatty():
        sys.stdout.write(CLEAR_SCREEN.decode())


def say_json(result: dict[str, object]) -> None:
    say(json.dumps(result))


def note(message: str) -> None:
    """Tell the user something without disturbing a result that is piped on."""
    if sys.stderr:
        with contextlib.suppress(OSError):
            if sys.stdout:
                sys.stdout.flush()
        with contextlib.suppress(OSError):
            print(printable(message), file=sys.stderr)


def complain(message: Message | str) -> None:
    note(f"bingo: {worded(message) if isinstance(message, Message) else message}")


def worded(message: Message) -> str:
    return ". ".join([str(message), *(f"{r.label}: {_flag(r)}" for r in message.remedies)])


def _flag(remedy: Remedy) -> str:
    if not isinstance(remedy.value, str):
        return f"--{remedy.option}"
    import shlex  # The LINUX game would start more slowly with it.

    return f"--{remedy.option} {shlex.quote(remedy.value)}"


@contextlib.contextmanager
def progress(activity: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to report how much is done. Only a terminal sees it."""
    next_update = time.monotonic() + 0.2 if _is_capable(2) else float("inf")
    is_shown = False

    def report(done: int) -> None:
        nonlocal next_update, is_shown
        if time.monotonic() >= next_update:
            next_update, is_shown = time.monotonic() + 0.1, True
            os.write(2, f"\r{activity}: {done:,} of {total:,} ({done / total:.0%})".encode())

    try:
        yield report
    finally:
        if is_shown:
            os.write(2, b"\r\x1b[K")


def is_terminal(descriptor: int) -> bool:
    if sys.platform == "win32":
        from bingo.cli import windows

        return windows.is_console(descriptor)
    return os.isatty(descriptor)


def _is_capable(descriptor: int) -> bool:
    return is_terminal(descriptor) and os.environ.get("TERM") != "dumb"
