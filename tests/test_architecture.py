import ast
import itertools
import re
import sys

from helpers.support import ROOT, SPEC_CARD, succeed

PACKAGE = ROOT / "bingo"
MODULES = sorted(PACKAGE.rglob("*.py"))
# A part may import only those on earlier lines.
LAYERS = [
    {"errors", "language", "text"},
    {"_native"},
    {"_core", "extras"},
    {"model"},
    {"formats"},
    {"words", "printing", "session"},
    {"report"},
    {"host"},
    {"app"},
    {"cli"},
    {"__init__", "__main__"},
]
# The public methods through which the model's classes reach their files.
FILE_METHODS = {"deal", "load", "parse", "save"}
TERMINAL = {"print", "input", "exit", "quit", "os.write", "os.read", "os.system"}
TERMINAL |= {f"sys.{name}" for name in ("stdin", "stdout", "stderr", "exit", "argv")}


def nodes(path):
    return list(ast.walk(ast.parse(path.read_text())))


def imported_by(nodes):
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def part_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def test_imports_point_one_way():
    for path in MODULES:
        part, tree = part_of(path), nodes(path)
        if part == "model":
            methods = [n for n in tree if isinstance(n, ast.FunctionDef) and n.name in FILE_METHODS]
            tree = set(tree).difference(*map(ast.walk, methods))
        earlier = itertools.takewhile(lambda layer, part=part: part not in layer, LAYERS)
        allowed = {part, "__version__", *LAYERS[0]}.union(*earlier) - (
            {"_native"} if part != "_core" else set()
        )
        names = [name.split(".") for name in imported_by(tree) if name.startswith("bingo.")]
        assert {name[1] for name in names} <= allowed, path
        assert part == "_core" or not {name[-1] for name in names} & {"ffi", "lib"}, path


def test_only_the_command_line_touches_the_terminal():
    for path in MODULES:
        tree = nodes(path)
        names = (n for n in tree if isinstance(n, ast.Name | ast.Attribute))
        named = {ast.unparse(n) for n in names if isinstance(n.ctx, ast.Load)}
        assert part_of(path) == "cli" or not TERMINAL & {*named, *imported_by(tree)}, path


def test_no_module_reaches_into_anothers_private_members():
    def private(names):
        return {name for name in names if re.fullmatch("_[^_].*", name)}

    for path in MODULES:
        tree = nodes(path)
        attributes = [n for n in tree if isinstance(n, ast.Attribute)]
        own = {n.attr for n in attributes if ast.unparse(n.value) in ("self", "cls")}
        own |= {
            "_replace",
            "_asdict",
            "_fields",
            "_make",
            "_ActionsContainer",
        }  # Public, despite their names.
        own |= {"_sheet_visibility"}  # xlrd's only other way is to load every sheet.
        assert private(n.attr for n in attributes) <= own, path
        imported = [name for name in imported_by(tree) if name.startswith("bingo.")]
        assert not private(name.rpartition(".")[2] for name in imported), path


def test_the_linux_game_imports_nothing_heavy(tmp_path):
    def imports(*arguments):
        log = succeed(sys.executable, "-X", "importtime", "-m", *arguments, cwd=tmp_path).stderr
        return {line.split("|")[-1].strip() for line in log.splitlines()}

    (tmp_path / "empty.py").touch()
    extra = imports("bingo", 1063, SPEC_CARD) - imports("empty")
    assert {name for name in extra if not name.startswith("bingo")} == {"_cffi_backend"}
