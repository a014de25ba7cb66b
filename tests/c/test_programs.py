"""Runs each C test program under AddressSanitizer and UndefinedBehaviorSanitizer."""

import os

import pytest

from helpers.support import ROOT, run, succeed

CSRC = ROOT / "csrc"
CORE = [path for path in CSRC.glob("*.c") if path.stem not in ("A2", "example_driver")]
COMPILER = os.environ.get("CC", "gcc")
FLAGS = ["-std=c99", "-g", "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


@pytest.fixture(scope="module")
def objects(tmp_path_factory):
    folder = tmp_path_factory.mktemp("objects")
    if run(COMPILER, *FLAGS, "-xc", "-", stdin="int main(void){}", cwd=folder).returncode:
        pytest.skip(f"{COMPILER} has no sanitiser libraries")
    succeed(COMPILER, *FLAGS, "-c", *CORE, cwd=folder)
    return list(folder.glob("*.o"))


@pytest.mark.parametrize("source", sorted(ROOT.glob("tests/c/test_*.c")), ids=lambda p: p.stem)
def test_under_sanitisers(source, objects, tmp_path):
    succeed(COMPILER, *FLAGS, "-I", CSRC, source, *objects, "-lm", "-o", tmp_path / "test")
    done = run(tmp_path / "test")
    assert (done.returncode, done.stderr) == (0, "")


def test_the_core_has_no_variables_and_never_exits(tmp_path):
    succeed(COMPILER, "-c", *CORE, cwd=tmp_path)
    symbols = [
        line.split()[-2:] for line in succeed("nm", "-A", *tmp_path.glob("*.o")).stdout.splitlines()
    ]
    assert [name for kind, name in symbols if kind in "BbCDd"] == []
    assert not {"exit", "abort", "__assert_fail"} & {name for _, name in symbols}


def test_the_checker_needs_only_c99(tmp_path):
    """The compiler's own extensions are hidden once the system's headers have had them."""
    hidden = tmp_path / "plain.h"
    headers = (f"#include <{name}.h>\n" for name in ("math", "stdio", "stdlib", "string"))
    hidden.write_text("".join(headers) + "#undef __GNUC__\n#pragma GCC poison __attribute__\n")
    sources = [CSRC / f"{name}.c" for name in ("batch", "ticket", "simulate", "odds", "win")]
    flags = ["-std=c99", "-O1", "-include", hidden, "-I", CSRC]
    succeed(COMPILER, *flags, "-c", *sources, cwd=tmp_path)
    for name in ("test_batch", "test_odds"):
        program = [ROOT / f"tests/c/{name}.c", *tmp_path.glob("*.o")]
        succeed(COMPILER, *flags, *program, "-lm", "-o", tmp_path / name)
        succeed(tmp_path / name)
