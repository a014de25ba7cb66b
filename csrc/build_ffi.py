"""Describes the C core to cffi. setup.py compiles it into `bingo._native`."""

import re
import sysconfig
from pathlib import Path

from cffi import FFI

MODULES = ["list", "card", "win", "classic", "batch", "ticket", "deal", "simulate", "odds"]
INLINE_HEADERS = ["compiler", "lanes", "rng", "shuffle"]
HEADERS = [f"csrc/{module}.h" for module in MODULES]
ROOT = Path(__file__).resolve().parent.parent
IS_MSVC = sysconfig.get_platform().startswith("win")

FROM_THE_C_LIBRARY = "void srand(unsigned seed); int rand(void); void buffer_stdout(void);"
# PYTHONUNBUFFERED takes away C's buffer too, and a screen would then go out a number at a time.
BUFFER_STDOUT = """
#include <stdio.h>

static void buffer_stdout(void)
{
    static char buffer[1024];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
}
"""


def declarations(header: str) -> str:
    """The header without its preprocessor lines, which cffi cannot read."""
    return re.sub(r"(?m)^#.*$", "", (ROOT / header).read_text(encoding="utf-8"))


builder = FFI()
builder.cdef("".join(map(declarations, HEADERS)) + FROM_THE_C_LIBRARY)
builder.set_source(
    "bingo._native",
    "".join(f'#include "{module}.h"\n' for module in MODULES) + BUFFER_STDOUT,
    sources=[f"csrc/{module}.c" for module in MODULES],
    depends=[*HEADERS, *(f"csrc/{name}.h" for name in INLINE_HEADERS)],
    include_dirs=["csrc"],
    libraries=[] if IS_MSVC else ["m"],
    extra_compile_args=["/std:c11"] if IS_MSVC else ["-std=c11", "-O3", "-fvisibility=hidden"],
    py_limited_api=not sysconfig.get_config_var("Py_GIL_DISABLED"),
)
