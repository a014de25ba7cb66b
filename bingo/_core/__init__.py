"""The C core as Python values. Nothing outside this package touches `ffi` or `lib`."""

from bingo.errors import MissingError

try:
    from bingo._native import ffi, lib
except ImportError as error:
    raise MissingError(
        f"the C core is not built for this Python ({error}): run make in the checkout"
    ) from error

__all__ = ["ffi", "lib"]
