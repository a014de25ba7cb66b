"""The text of a Word document, which is how Teams, Meet and Otter save a transcript."""

import io
from collections.abc import Iterator

from bingo.errors import BingoError, FormatError
from bingo.formats.archive import unpacked
from bingo.formats.files import MIB, blocks

MAX_BYTES = 32 * MIB  # both as saved and unpacked


def read_text(stream: io.BufferedIOBase, source: str) -> str:
    data = b"".join(blocks(stream, source, MAX_BYTES))
    try:
        return "\n".join(_lines(unpacked(data, source, MAX_BYTES)))
    except (BingoError, ImportError):
        raise
    except Exception as error:  # zipfile, lxml and python-docx have no kind in common.
        cause = "this is not a Word document, or is damaged; save it as .docx or plain text"
        raise FormatError(cause, source) from error


def _lines(file: io.BytesIO) -> Iterator[str]:
    import docx
    from docx.table import Table

    for block in docx.Document(file).iter_inner_content():
        if isinstance(block, Table):
            for row in block.rows:
                yield "\t".join(" ".join(cell.text.split()) for cell in row.cells)
        else:
            yield block.text
