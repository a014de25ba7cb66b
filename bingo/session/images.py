"""A session's file as bytes, read with no lock and no writing, so on any disk and while hosted.

SQLite can read a -wal file only where it may write, so its pages are put in place here.
The format is in https://sqlite.org/fileformat2.html#walformat.
"""

import os
import struct
from typing import NamedTuple, Self

from bingo.errors import UnreadableError
from bingo.formats.files import system_cause

WAL = "-wal"  # SQLite keeps the latest changes in a file named so, beside the main one.
_HEADER, _FRAME_HEADER = 32, 24


class Image(NamedTuple):
    data: bytes
    modified: float

    @classmethod
    def of_file(cls, path: str) -> Self:
        """The two files agree unless a host moved one into the other meanwhile: then try again."""
        try:
            while True:
                before = os.stat(path)
                data, wal = _read(path), _read(path + WAL) if os.path.isfile(path + WAL) else b""
                if os.stat(path).st_mtime_ns == before.st_mtime_ns:
                    return cls(_with_wal(data, wal), before.st_mtime)
        except OSError as error:
            raise UnreadableError(path, system_cause(error)) from error

    def for_memory(self) -> bytes:
        """SQLite will not take an image whose header says that it has a -wal file."""
        return self.data[:18] + b"\1\1" + self.data[20:]


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _with_wal(data: bytes, wal: bytes) -> bytes:
    """Only frames whose checksums hold, up to the last that ends a transaction, count."""
    if len(wal) < _HEADER:
        return data
    magic, size = struct.unpack_from(">I4xI", wal)
    words, image = struct.Struct(">II" if magic & 1 else "<II"), bytearray(data)
    pages: dict[int, bytes] = {}

    def summed(sums: tuple[int, int], chunk: bytes) -> tuple[int, int]:
        first, second = sums
        for one, other in words.iter_unpack(chunk):
            first = (first + one + second) & 0xFFFFFFFF
            second = (second + other + first) & 0xFFFFFFFF
        return first, second

    if (sums := summed((0, 0), wal[:24])) != struct.unpack_from(">II", wal, 24) or size % 8:
        return data
    for start in range(_HEADER, len(wal) - size - _FRAME_HEADER + 1, size + _FRAME_HEADER):
        number, total, salts, *stated = struct.unpack_from(">II8sII", wal, start)
        page = wal[start + _FRAME_HEADER : start + _FRAME_HEADER + size]
        sums = summed(sums, wal[start : start + 8] + page)
        if salts != wal[16:24] or [*sums] != stated or total * size > len(data) + len(wal):
            break
        pages[number] = page
        if total:
            image += bytes(max(0, total * size - len(image)))
            for number, page in pages.items():
                image[(number - 1) * size : number * size] = page
            del image[total * size :]
            pages.clear()
    return bytes(image)
