"""A message and its remedies, as the set-up page is told them."""

from typing import TypedDict

from bingo.errors import Message


class Remedy(TypedDict):
    label: str
    option: str
    value: str | bool | None


class Note(TypedDict):
    text: str
    remedies: list[Remedy]


def note(message: Message) -> Note:
    remedies = [Remedy(label=r.label, option=r.option, value=r.value) for r in message.remedies]
    return Note(text=str(message), remedies=remedies)
