"""Opening a user's file, and writing one whole or not at all."""

import contextlib
import io
import os
from collections.abc import Iterator

from bingo.errors import UnreadableError

FilePath = str | os.PathLike[str]


@contextlib.contextmanager
def reading(path: FilePath) -> Iterator[io.BufferedReader]:
    try:
        with open(path, "rb") as file:
            yield file
    except OSError as error:
        raise UnreadableError(os.fspath(path), error.strerror or str(error)) from error
