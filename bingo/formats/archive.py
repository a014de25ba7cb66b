"""The zip archive that an .xlsx or a .docx is."""

import io
import zipfile

from bingo.errors import FormatError
from bingo.formats.files import MIB
from bingo.language import tr

SIGNATURE = b"PK\x03\x04"


def unpacked(data: bytes, source: str, max_bytes: int) -> io.BytesIO:
    """A copy with nothing compressed, so that no part can swell past the size that it states.

    For a damaged archive, raises whatever zipfile does.
    """
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as target:
        if sum(part.file_size for part in archive.infolist()) > max_bytes:
            raise FormatError(
                tr("unpacked, it is over the limit of {limit} MiB", limit=max_bytes // MIB), source
            )
        for part in {part.filename: part for part in archive.infolist()}.values():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(part.filename)
            with archive.open(part) as file:
                target.writestr(part.filename, file.read(part.file_size))
    return copy
