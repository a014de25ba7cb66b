"""Reading the fields of a page's request."""

import contextlib
import json
from pathlib import Path
from typing import Any, TypedDict, TypeVar

from bingo.errors import Message, UsageError

Fields = dict[str, Any]
_T = TypeVar("_T")


class Remedy(TypedDict):
    label: str
    option: str
    value: str | bool | None


class Note(TypedDict):
    text: str
    remedies: list[Remedy]


def remedies(message: Message) -> list[Remedy]:
    return [Remedy(label=r.label, option=r.option, value=r.value) for r in message.remedies]


def note(message: Message) -> Note:
    return Note(text=str(message), remedies=remedies(message))


def optional(fields: Fields, name: str, kind: type[_T]) -> _T | None:
    return None if fields.get(name) in (None, "") else required(fields, name, kind)


def required(fields: Fields, name: str, kind: type[_T]) -> _T:
    value = fields.get(name)
    if not isinstance(value, kind):
        raise UsageError(f"the request's {name} is missing or of the wrong type")
    return value


def objects(fields: Fields, name: str) -> list[Fields]:
    return [required({name: item}, name, dict) for item in optional(fields, name, list) or ()]


def json_in(path: Path) -> object:
    with contextlib.suppress(OSError, ValueError):
        return json.loads(path.read_bytes())
    return None
