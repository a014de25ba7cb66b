"""Prints the views' TypedDicts as TypeScript, so that tsc checks the pages against the Python."""

import dataclasses
import importlib
import json
import pkgutil
import types
import typing
from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any

from bingo.model.pattern import Pattern
from bingo.model.programme import PlannedGame, Prize
from bingo.model.ranges import Ranges

PACKAGES = ("bingo.formats", "bingo.host.pages", "bingo.app")
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", type(None): "null"}
PLAIN |= {Pattern: "string", Ranges: "string", PlannedGame: "PlannedGame", Prize: "PlannedPrize"}


def views() -> Iterator[type]:
    for package in map(importlib.import_module, PACKAGES):
        for found in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            members = vars(importlib.import_module(found.name)).values()
            yield from (m for m in members if typing.is_typeddict(m) and m.__module__ == found.name)


def written(kind: Any) -> str:
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if typing.is_typeddict(kind):
        return str(kind.__name__)
    if origin is typing.Annotated:
        return written(parts[1])
    if origin is None:
        return " | ".join(map(json.dumps, kind)) if issubclass(kind, Enum) else PLAIN[kind]
    if origin is typing.NotRequired:
        return written(parts[0])
    if origin is typing.Literal:
        return " | ".join(map(json.dumps, parts))
    if origin in (typing.Union, types.UnionType):
        return " | ".join(map(written, parts))
    if issubclass(origin, Mapping):
        return f"Record<string, {written(parts[1])}>"
    return f"({written(parts[0])})[]"


def main() -> None:
    names = [view.__name__ for view in views()]
    assert len(set(names)) == len(names), "tsc would merge two views of one name"
    print("declare namespace View {")
    for view in views():
        print(f"  interface {view.__name__} {{")
        for name, kind in typing.get_type_hints(view, include_extras=True).items():
            print(f"    {name}{'?' * (name in vars(view)['__optional_keys__'])}: {written(kind)};")
        print("  }")
    for table in (PlannedGame, Prize):
        keys = (f"{f.metadata['key']}?: {written(f.type)};" for f in dataclasses.fields(table))
        print(f"  interface {PLAIN[table]} {{", *keys, "}")
    print("}")


if __name__ == "__main__":
    main()
