"""Opening a user's file, and writing one whole or not at all."""

import contextlib
import errno
import io
import os
from collections.abc import Iterator

from bingo.errors import ExistsError, FormatError, UnreadableError, WriteError
from bingo.language import numeral, tr, tr_later

FilePath = str | os.PathLike[str]
KIB = 1024
MIB = 1024 * KIB

_BLOCK_BYTES = 16 * KIB
_COMMON_CAUSES = (
    tr_later("No such file or directory"),
    tr_later("No space left on device"),
    tr_later("Permission denied"),
    tr_later("Read-only file system"),
)


def system_cause(error: OSError) -> str:
    """The system's own words, which are translated if they are common ones."""
    cause = error.strerror or str(error)
    return tr(cause) if cause in _COMMON_CAUSES else cause


@contextlib.contextmanager
def reading(path: FilePath) -> Iterator[io.BufferedReader]:
    try:
        with open(path, "rb") as file:
            yield file
    except OSError as error:
        raise UnreadableError(os.fspath(path), system_cause(error)) from error


def blocks(stream: io.BufferedIOBase, source: str, max_bytes: int) -> Iterator[bytes]:
    """The stream's bytes as they arrive, if there are not too many."""
    total = stated_size = 0
    with contextlib.suppress(io.UnsupportedOperation):
        stated_size = os.fstat(stream.fileno()).st_size
    while block := stream.read1(_BLOCK_BYTES):
        total += len(block)
        if max(total, stated_size) > max_bytes:
            raise size_refusal(source, max_bytes)
        yield block


def read_bytes(path: FilePath, max_bytes: int) -> bytes:
    with reading(path) as file:
        return b"".join(blocks(file, os.fspath(path), max_bytes))


def size_refusal(source: str, max_bytes: int) -> FormatError:
    limit = f"{numeral(max_bytes // MIB)} MiB" if max_bytes >= MIB else f"{max_bytes // KIB} KiB"
    return FormatError(tr("the file is over the limit of {size}", size=limit), source)


def write_whole(path: FilePath, data: bytes | bytearray, *, overwrite: bool = True) -> None:
    """Write `data` so that, whatever happens, the file is either as it was or complete."""
    if not os.fspath(path):
        raise WriteError("cannot write a file with an empty name")
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:
                device.write(data)
        else:
            _publish(os.path.realpath(path), data, overwrite)
    except BrokenPipeError:
        raise
    except FileExistsError as error:
        raise ExistsError(tr("{file} already exists", file=os.fspath(path))) from error
    except OSError as error:
        cause = system_cause(error)
        if os.name == "nt" and error.filename2:  # It will not replace a file that is open.
            cause = tr("{cause} (if another program has it open, close it there)", cause=cause)
        raise WriteError(
            tr("cannot write {file}: {cause}", file=os.fspath(path), cause=cause)
        ) from error


def _publish(path: str, data: bytes | bytearray, overwrite: bool) -> None:
    if overwrite and os.path.exists(path) and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    with draft_beside(path) as draft:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if overwrite or not _link(draft, path):
            os.replace(draft, path)


@contextlib.contextmanager
def draft_beside(path: str) -> Iterator[str]:
    """A free name for a file or folder. Whatever is left under it afterwards is removed."""
    folder, name = os.path.dirname(path), f".bingo-{os.urandom(6).hex()}.tmp"
    try:
        yield (draft := os.path.join(folder, name))
    finally:
        if os.path.isdir(draft):
            import shutil  # Word bingo would start more slowly with it.

            shutil.rmtree(draft, ignore_errors=True)
        for left in (draft, f"{draft}-wal", f"{draft}-journal"):  # SQLite's
            with contextlib.suppress(OSError):
                os.unlink(left)


def _link(draft: str, path: str) -> bool:
    """Take `path` only if it is free, in one step. False where there are no links, as on FAT."""
    try:
        os.link(draft, path)
    except OSError:
        if os.path.exists(path):
            raise FileExistsError from None
        return False
    return True
