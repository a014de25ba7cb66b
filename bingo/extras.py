"""Saying how to get an optional extra that is missing."""

import contextlib
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from bingo.errors import MissingError
from bingo.language import tr


@contextlib.contextmanager
def needing(extra: str) -> Iterator[None]:
    """Wraps the imports that need `extra`."""
    try:
        yield
    except ImportError as error:
        checkout = Path(__file__).resolve().parents[1]
        python = shlex.quote(sys.executable)
        if sys.platform == "win32":  # It has no make, and its shells share only double quotes.
            command = f'python -m pip install "linux-bingo[{extra}]"'
        elif (checkout / "csrc").is_dir():
            where = "" if checkout == Path.cwd() else f" -C {shlex.quote(str(checkout))}"
            command = f"make extras{where} PYTHON={python}"
        else:
            command = f"{python} -m pip install 'linux-bingo[{extra}]'"
        raise MissingError(
            tr(
                "this needs the {name} extra ({detail}). Run: {command}",
                name=extra,
                detail=error,
                command=command,
            )
        ) from error
