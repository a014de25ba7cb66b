"""The text of a Word document, which is how Teams, Meet and Otter save a transcript."""

import io
from collections.abc import Iterator
from typing import Any

from bingo.errors import BingoError, FormatError
from bingo.formats.archive import unpacked
from bingo.formats.files import MIB, blocks

MAX_BYTES = 32 * MIB  # both as saved and unpacked
MAX_MARKUP = 1_000_000  # tags and attributes

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_TEXT = {_WORD + tag for tag in ("t", "tab", "ptab", "br", "cr", "noBreakHyphen")}
_INLINE = {*_TEXT, _WORD + "r", _WORD + "hyperlink"}
_MOST_COLUMNS = 63  # in Word


def read_text(stream: io.BufferedIOBase, source: str) -> str:
    data = b"".join(blocks(stream, source, MAX_BYTES))
    try:
        file = unpacked(data, source, MAX_BYTES)
        if sum(map(file.getvalue().count, b"<=")) > MAX_MARKUP:
            raise FormatError("this document is too long; save it as plain text", source)
        return "\n".join(_lines(file))
    except (BingoError, ImportError):
        raise
    except Exception as error:  # zipfile, lxml and python-docx have no kind in common.
        cause = "this is not a Word document, or is damaged; save it as .docx or plain text"
        raise FormatError(cause, source) from error


def _lines(file: io.BytesIO) -> Iterator[str]:
    """Going by python-docx's own rows, cells and paragraphs can take quadratic time."""
    import docx

    for block in docx.Document(file).element.body:
        if block.tag == _WORD + "p":
            yield _text(block)
        elif block.tag == _WORD + "tbl":
            yield from ("\t".join(map(_cell, row.tc_lst)) for row in block.tr_lst)


def _cell(cell: Any) -> str:
    """A merged one is said once, in its last column."""
    padding = "\t" * (min(cell.grid_span, _MOST_COLUMNS) - 1) if len(cell) > 1 else ""
    return padding + " ".join(" ".join(map(_text, cell)).split())


def _text(node: Any) -> str:
    parts = (child for child in node if child.tag in _INLINE)
    return str(node) if node.tag in _TEXT else "".join(map(_text, parts))
