"""The text of a Word document, which is how Teams, Meet and Otter save a transcript."""

import io
import zipfile
from collections.abc import Iterator

from bingo.errors import BingoError, FormatError
from bingo.formats.files import MIB, blocks

SIGNATURE = b"PK\x03\x04"
MAX_BYTES = 32 * MIB  # both as saved and unpacked


def read_text(stream: io.BufferedIOBase, source: str) -> str:
    data = b"".join(blocks(stream, source, MAX_BYTES))
    try:
        return "\n".join(_lines(_unpacked(data, source)))
    except (BingoError, ImportError):
        raise
    except Exception as error:  # zipfile, lxml and python-docx have no kind in common.
        cause = "this is not a Word document, or is damaged; save it as .docx or plain text"
        raise FormatError(cause, source) from error


def _unpacked(data: bytes, source: str) -> io.BytesIO:
    """A copy with nothing compressed, so that no part can swell past the size that it states."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as target:
        if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
            cause = f"unpacked, the document is over the limit of {MAX_BYTES // MIB} MiB"
            raise FormatError(cause, source)
        for part in {part.filename: part for part in archive.infolist()}.values():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(part.filename)
            with archive.open(part) as file:
                target.writestr(part.filename, file.read(part.file_size))
    return copy


def _lines(file: io.BytesIO) -> Iterator[str]:
    import docx
    from docx.table import Table

    for block in docx.Document(file).iter_inner_content():
        if isinstance(block, Table):
            for row in block.rows:
                yield "\t".join(" ".join(cell.text.split()) for cell in row.cells)
        else:
            yield block.text
