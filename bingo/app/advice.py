"""Rewording messages for the page, which has buttons where a command has options."""

import re

_ADVICE = re.compile(
    r"(?:, or|[;:]) (?:(?!, or )[^;:])*?--(column|clues|split|encoding|font|new)\b.*"
)
_LIST_CURES = {
    "encoding": ": open it, and paste its text here",
    "clues": ": to show only the answers, choose Clues above",
}


def without_options(message: str) -> str:
    return _ADVICE.sub("", message)


def about_a_list(message: str) -> str:
    return _ADVICE.sub(lambda advice: _LIST_CURES.get(advice[1], ""), message)
