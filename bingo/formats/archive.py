"""The zip archive that a workbook, a document or a backup is."""

import io
import zipfile
from collections.abc import Mapping

from bingo.errors import FormatError
from bingo.formats.files import MIB
from bingo.language import tr

SIGNATURE = b"PK\x03\x04"


def unpacked(data: bytes, source: str, max_bytes: int) -> io.BytesIO:
    """A copy with nothing compressed. For a damaged archive, raises whatever zipfile does."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as target:
        limits = dict.fromkeys(archive.namelist(), max_bytes)
        for name, part in parts(archive, limits, source, max_bytes).items():
            target.writestr(name, part)
    return copy


def parts(
    archive: zipfile.ZipFile, limits: Mapping[str, int], source: str, max_bytes: int
) -> dict[str, bytes]:
    """Those that have `limits`. None can swell past the size that it states."""
    wanted, found = list(map(archive.getinfo, limits)), {}
    over = [limits[part.filename] for part in wanted if part.file_size > limits[part.filename]]
    if over or sum(part.file_size for part in wanted) > max_bytes:
        limit = min([*over, max_bytes]) // MIB
        raise FormatError(tr("unpacked, it is over the limit of {limit} MiB", limit=limit), source)
    for part in wanted:
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile(part.filename)
        with archive.open(part) as file:
            found[part.filename] = file.read(part.file_size)
    return found
