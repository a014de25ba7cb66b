"""Word lists to start from. Each file has a name, an empty line, and then one entry a line."""

from importlib import resources
from typing import TypedDict

from bingo.language import speaking, spoken_language, tr


class StarterList(TypedDict):
    name: str
    text: str


def starter_lists(language: str | None) -> list[StarterList]:
    """In the bingo's language if that is known, or else in the page's."""
    files = (file for file in resources.files(__name__).iterdir() if file.name.endswith(".dat"))
    with speaking(language or spoken_language()):
        parts = sorted(tr(file.read_text("utf-8")).partition("\n") for file in files)
    return [StarterList(name=name, text=text.lstrip()) for name, _, text in parts]
