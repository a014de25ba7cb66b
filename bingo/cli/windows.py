"""Windows' console, which has to be asked for what a terminal does by itself."""

import ctypes
import sys

assert sys.platform == "win32"

import msvcrt  # noqa: E402

_PROCESSED_OUTPUT = 0x1
_VIRTUAL_TERMINAL_PROCESSING = 0x4


def enable_escapes() -> None:
    for descriptor in (1, 2):
        if (mode := _mode(descriptor)) is not None:
            mode |= _PROCESSED_OUTPUT | _VIRTUAL_TERMINAL_PROCESSING
            ctypes.windll.kernel32.SetConsoleMode(_handle(descriptor), mode)


def is_console(descriptor: int) -> bool:
    """`os.isatty` also says so of NUL."""
    return _mode(descriptor) is not None


def _mode(descriptor: int) -> int | None:
    mode = ctypes.c_ulong()
    try:
        has_mode = ctypes.windll.kernel32.GetConsoleMode(_handle(descriptor), ctypes.byref(mode))
    except OSError:  # The descriptor is closed.
        return None
    return mode.value if has_mode else None


def _handle(descriptor: int) -> ctypes.c_void_p:
    return ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
