"""The one reader for text as people save it: any usual encoding, line ending or separator."""

import codecs
import contextlib
import csv
import io
import itertools
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bingo.errors import FormatError
from bingo.formats.files import FilePath, reading

KIB = 1024
MIB = 1024 * KIB
MAX_LINE_BYTES = MIB
SEPARATORS = {
    "\t": "tabs",
    ";": "semicolons",
    ",": "commas",
    "|": "bars",
    **dict.fromkeys("，、،", "commas"),
}

_BLOCK_BYTES = 16 * KIB
_WIDE_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DOCUMENTS = {
    b"PK\x03\x04": "a spreadsheet or word-processor document",
    b"\xd0\xcf\x11\xe0": "a spreadsheet or word-processor document",
    b"{\\rtf": "a rich text document",
    b"%PDF-": "a PDF",
}
# Western text has an accent here and there; other legacy encodings have little else.
_NOT_WESTERN = re.compile(rb"[\xc0-\xff][\xa1-\xff]{3}|(?:[\x81-\x83][\x40-\xfc]){3}")
# Windows-1252 such as "Spaß…" or "JOSÉ’S" is valid UTF-8 too, for something no one wrote.
_UTF8_BY_CHANCE = re.compile(rb"(?<=[A-Za-z])[\xc9-\xdf][\x85\x91-\x97\xa0\xab\xbb]")

Line = tuple[int, str]


class Row(NamedTuple):
    line: int
    cells: list[str]


class _UnreadableLine(Exception):
    """The line after the last one delivered cannot be read."""


def read_lines(path: FilePath, max_bytes: int) -> Iterator[Line]:
    """The number and stripped text of each line that is not blank."""
    for number, line in enumerate(read_all_lines(path, max_bytes), 1):
        if text := line.strip():
            yield number, text


def read_all_lines(path: FilePath, max_bytes: int) -> Iterator[str]:
    return itertools.chain.from_iterable(read_line_blocks(path, max_bytes))


def read_line_blocks(path: FilePath, max_bytes: int) -> Iterator[list[str]]:
    with reading(path) as file:
        yield from line_blocks(file, os.fspath(path), max_bytes)


def line_blocks(file: io.BufferedReader, source: str, max_bytes: int) -> Iterator[list[str]]:
    """Whole lines, without their endings, a few KiB at a time and as soon as they arrive."""
    count = 0
    try:
        blocks = _without_wide_encoding(_blocks(file, source, max_bytes))
        for lines in _decoded(_whole_lines(blocks)):
            count += len(lines)
            yield lines
    except _UnreadableLine as error:
        raise FormatError(str(error), source, count + 1) from None


def read_bytes(path: FilePath, max_bytes: int) -> bytes:
    with reading(path) as file:
        return b"".join(_blocks(file, os.fspath(path), max_bytes))


def read_rows(path: FilePath, max_bytes: int) -> list[Row]:
    """The rows of a small table, whatever separates its cells."""
    lines = list(read_lines(path, max_bytes))
    return split_rows(lines, find_separator(lines))


def find_separator(lines: Sequence[Line]) -> str | None:
    """The separator that most lines have outside quotes, or None if no line has one."""
    bare = [re.sub(r'"[^"]*"|(?<=[,;])\t+', "", text) for _, text in lines]

    def uses(separator: str) -> tuple[int, int]:
        counts = [text.count(separator) for text in bare]
        return sum(map(bool, counts)), sum(counts)

    best = max(SEPARATORS, key=uses)
    return best if uses(best)[0] else None


def split_rows(lines: Iterable[Line], separator: str | None) -> list[Row]:
    """Split at `separator`, or at spaces, dropping the empty rows and edges of a spreadsheet."""
    rows = [
        Row(number, split_cells(text, separator))
        for number, text in lines
        if not re.fullmatch("(?i)sep=.?", text)
    ]
    rows = [row for row in rows if row.cells]
    margin = min((next(i for i, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    return [Row(row.line, row.cells[margin:]) for row in rows]


def split_cells(text: str, separator: str | None) -> list[str]:
    if separator != "\t":
        text = text.replace("\t", " ")
    if '"' in text and len(text) < csv.field_size_limit():
        cells = next(csv.reader([text], delimiter=separator or " ", skipinitialspace=True))
    else:
        cells = text.split(separator)
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def unquoted(text: str) -> str:
    """The content of `text` if it is one quoted cell, or else `text`."""
    return text[1:-1].replace('""', '"') if re.fullmatch('"(?:[^"]|"")*+"', text) else text


def size_refusal(source: str, max_bytes: int) -> FormatError:
    limit = f"{max_bytes // MIB:,} MiB" if max_bytes >= MIB else f"{max_bytes // KIB} KiB"
    return FormatError(f"the file is over the limit of {limit}", source)


def _blocks(file: io.BufferedReader, source: str, max_bytes: int) -> Iterator[bytes]:
    total = 0
    stated_size = os.fstat(file.fileno()).st_size
    while block := file.read1(_BLOCK_BYTES):
        total += len(block)
        if max(total, stated_size) > max_bytes:
            raise size_refusal(source, max_bytes)
        yield block


def _without_wide_encoding(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """The same text, with UTF-16 and UTF-32 turned into UTF-8."""
    start = b""
    for block in blocks:
        start += block
        if len(start) >= 4 or b"\n" in start:
            break
    for signature, kind in _DOCUMENTS.items():
        if start.startswith(signature):
            raise _UnreadableLine(f"this is {kind}; save it as plain text or CSV")
    blocks = itertools.chain([start], blocks)
    encoding = _wide_encoding(start)
    if encoding is None:
        yield from blocks
        return
    try:
        yield from map(str.encode, codecs.iterdecode(blocks, encoding))
    except UnicodeError:
        raise _UnreadableLine(f"damaged {encoding.upper()} text from about here") from None


def _wide_encoding(start: bytes) -> str | None:
    for mark, encoding in _WIDE_MARKS.items():
        if start.startswith(mark):
            return encoding
    even, odd = start[0:256:2], start[1:256:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > len(high) / 2 and 0 not in low:
            return encoding
    return None


def _whole_lines(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Runs of whole lines, joined by LF, without the last line's ending."""
    partial = b""
    after_return = False
    for block in blocks:
        is_split_ending = after_return and block.startswith(b"\n")
        after_return = block.endswith(b"\r")
        text = partial + block[is_split_ending:].replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if len(text) > MAX_LINE_BYTES and text.find(b"\n", 0, MAX_LINE_BYTES + 1) < 0:
            _refuse_binary(block)
            raise _UnreadableLine(f"the line is over the limit of {MAX_LINE_BYTES // MIB} MiB")
        lines, ending, partial = text.rpartition(b"\n")
        if ending:
            yield lines
    if partial := partial.removesuffix(b"\x1a"):  # DOS ended its files with Ctrl-Z.
        yield partial


def _decoded(blocks: Iterator[bytes]) -> Iterator[list[str]]:
    """A block at a time while it is all UTF-8 text; after that, line by line."""
    for block in blocks:
        try:
            text = block.decode()
        except UnicodeDecodeError:
            break
        if "\0" in text:
            break
        yield text.replace("\ufeff", "").split("\n")
    else:
        return
    for later in itertools.chain([block], blocks):
        yield from ([_decode_line(line)] for line in later.split(b"\n"))


def _decode_line(line: bytes) -> str:
    _refuse_binary(line)
    with contextlib.suppress(UnicodeDecodeError):
        if not _UTF8_BY_CHANCE.sub(b"", line).isascii():
            return line.decode().replace("\ufeff", "")
    text = line.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    if "\ufffd" in text or _NOT_WESTERN.search(line):
        raise _UnreadableLine("this is not UTF-8, UTF-16 or Windows-1252 text; save it as UTF-8")
    return text


def _refuse_binary(data: bytes) -> None:
    if b"\0" in data:
        raise _UnreadableLine("a NUL byte: this is a binary file, not text")
