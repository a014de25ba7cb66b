"""Word lists to start from. Each file has a name, an empty line, and then one entry a line."""

from importlib import resources
from typing import TypedDict


class StarterList(TypedDict):
    name: str
    text: str


def starter_lists() -> list[StarterList]:
    files = (file for file in resources.files(__name__).iterdir() if file.name.endswith(".dat"))
    parts = sorted(file.read_text("utf-8").split("\n\n", 1) for file in files)
    return [StarterList(name=name, text=text) for name, text in parts]
