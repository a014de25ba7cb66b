"""A list that was typed or dropped in step 1: its items, or the readings to choose from."""

import io
from typing import TypedDict

from bingo.app.drafts import DraftItem
from bingo.app.notes import Note, note
from bingo.errors import Message
from bingo.formats.textfile import Opener
from bingo.formats.wordlists import AmbiguousError, Choice, Reading, Table, read_word_list
from bingo.language import tr
from bingo.model.variant import label_key


class ListChoice(TypedDict, total=False):
    column: str | None
    split: str | None
    clues: str | None
    sheet: str | None


class ListReading(TypedDict):
    choice: ListChoice
    name: str
    examples: list[str]


class ListColumn(TypedDict):
    column: str
    name: str
    example: str
    is_chosen: bool
    is_called: bool


class ReadList(TypedDict):
    items: list[DraftItem]
    layout: str
    notes: list[Note]
    other: ListReading | None
    columns: list[ListColumn]


class AmbiguousList(TypedDict):
    readings: list[ListReading]
    notes: list[Note]


def read_list(
    data: bytes, name: str, choice: Choice, encoding: str | None = None, *, is_clued: bool = False
) -> ReadList | AmbiguousList:
    notes: list[Message] = []
    opener = Opener(encoding, notes.append)
    if finds_clues := is_clued and choice.clues is None:
        choice = choice._replace(clues="1")
    try:
        found = read_word_list(io.BytesIO(data), name, opener, choice, finds_clues=finds_clues)
    except AmbiguousError as error:
        if sheets := [remedy for remedy in error.remedies if remedy.option == "sheet"]:
            notes.append(Message("", remedies=sheets))
        return {"readings": list(map(_reading, error.readings)), "notes": list(map(note, notes))}
    answered = set(map(label_key, found.clues.values()))
    items = [DraftItem(name=answer, clue=clue) for clue, answer in found.clues.items()]
    items += [
        {"name": entry, "clue": ""} for entry in found.entries if label_key(entry) not in answered
    ]
    return {
        "items": items,
        "layout": found.layout,
        "notes": list(map(note, notes + found.notes)),
        "other": _reading(found.other) if found.other else None,
        "columns": _columns(found.table) if found.table else [],
    }


def _reading(reading: Reading) -> ListReading:
    chosen = reading.choice
    choice = ListChoice(column=chosen.column, split=chosen.split, clues=chosen.clues)
    return ListReading(choice=choice, name=reading.name, examples=reading.examples)


def _columns(table: Table) -> list[ListColumn]:
    examples: dict[int, str] = {}
    for row in table.rows[:20]:
        examples = {index: cell for index, cell in enumerate(row.cells[:100]) if cell} | examples
    return [
        {
            "column": str(index + 1),
            "name": "".join(table.headings[index : index + 1])
            or tr("Column {number}", number=index + 1),
            "example": example[:40],
            "is_chosen": index == table.column,
            "is_called": index == table.clues,
        }
        for index, example in sorted(examples.items())
    ]
