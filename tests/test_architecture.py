import ast
import sys

import pytest

from support import ROOT, SPEC_CARD, succeed

PACKAGE = ROOT / "bingo"
MODULES = sorted(PACKAGE.rglob("*.py"))
LAYERS = {"_native": 0, "errors": 0, "_core": 1, "words": 3, "printing": 3, "host": 3, "cli": 4}
MODEL = 2


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("path", MODULES, ids=lambda path: str(path.relative_to(PACKAGE)))
def test_imports_point_one_way_and_only_the_cli_prints(path):
    part = path.relative_to(PACKAGE).parts[0].removesuffix(".py").replace("__main__", "cli")
    layer = LAYERS.get(part, MODEL)
    used = {name.split(".")[1] for name in imported_by(path) if name.startswith("bingo.")} - {part}
    assert all(
        LAYERS.get(other, MODEL) < layer or LAYERS.get(other, MODEL) == layer == MODEL
        for other in used
    )
    assert "_native" not in used or part == "_core"
    calls = {
        ast.unparse(n.func)
        for n in ast.walk(ast.parse(path.read_text()))
        if isinstance(n, ast.Call)
    }
    assert part == "cli" or not calls & {"print", "input", "exit", "sys.exit"}


def test_the_linux_game_imports_nothing_heavy(tmp_path):
    def imports(*arguments):
        log = succeed(sys.executable, "-X", "importtime", "-m", *arguments, cwd=tmp_path).stderr
        return {line.split("|")[-1].strip() for line in log.splitlines()}

    (tmp_path / "empty.py").touch()
    extra = imports("bingo", 1063, SPEC_CARD) - imports("empty")
    assert {name for name in extra if not name.startswith("bingo")} == {"_cffi_backend"}
