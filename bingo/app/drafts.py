"""Cards before they are dealt: what was pasted or dropped, and how a card would look."""

import base64
import hashlib
import io
import threading
from collections.abc import Mapping
from dataclasses import replace
from typing import NotRequired, TypedDict, cast

from bingo.app.fields import Fields, Note, note, objects, optional, required
from bingo.errors import Message, UsageError
from bingo.formats import pictures
from bingo.formats.textfile import Opener
from bingo.formats.wordlists import AmbiguousError, Choice, Reading, Table, read_word_list
from bingo.host.pages import public, views
from bingo.language import tr
from bingo.model.deck import Deck
from bingo.model.look import Look
from bingo.model.variant import (
    MAX_PICTURES,
    WORD_SIZES,
    Song,
    Variant,
    ball_variant,
    label_key,
    music_variant,
    picture_variant,
    word_variant,
)
from bingo.text import quoted, tidy_spaces

LETTERS = "BINGO"


class DraftSong(TypedDict):
    file: str
    title: str
    artist: str
    seconds: float
    start: float | None


class DraftItem(TypedDict):
    name: str
    clue: NotRequired[str]
    picture: NotRequired[int]
    song: NotRequired[DraftSong]


class CardsDraft(TypedDict):
    title: str
    letters: str
    free_centre: bool
    colour: str
    logo: int | None
    free_text: str
    free_picture: int | None
    footer: str
    language: str
    captions: NotRequired[bool]
    balls: NotRequired[int]
    items: NotRequired[list[DraftItem]]
    size: NotRequired[int]
    music_folder: NotRequired[str]


class Thumbnail(TypedDict):
    url: str


class KeptPicture(Thumbnail):
    picture: int


class NamedPicture(KeptPicture):
    name: str


class Sample(TypedDict):
    format: views.CardFormat
    card: views.Card


class ListChoice(TypedDict, total=False):
    column: str | None
    split: str | None
    clues: str | None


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


class Drafts:
    """Keeps the latest pictures that were dropped, each by a number that follows from it."""

    def __init__(self) -> None:
        self._pictures: dict[int, bytes] = {}  # the latest last
        self._lock = threading.Lock()  # One picture at a time bounds the memory that they take.

    def add_item(self, data: bytes, filename: str) -> NamedPicture:
        (name,) = pictures.item_names([filename], filename)
        return {**self.add_picture(data, filename), "name": name}

    def add_picture(self, data: bytes, filename: str) -> KeptPicture:
        with self._lock:
            jpeg = pictures.prepared(io.BytesIO(data), filename)
            return {"picture": self._keep(jpeg), "url": _data_url(jpeg)}

    def _keep(self, jpeg: bytes) -> int:
        number = int.from_bytes(hashlib.sha256(jpeg).digest()[:6])
        self._pictures[number] = self._pictures.pop(number, jpeg)
        if len(self._pictures) > 4 * MAX_PICTURES:
            del self._pictures[next(iter(self._pictures))]
        return number

    def of(self, deck: Deck) -> CardsDraft:
        """The draft that would make cards like these."""
        variant, look = deck.variant, deck.look
        with self._lock:
            draft = CardsDraft(
                title=deck.title,
                letters=deck.letters,
                free_centre=deck.has_free_centre or variant.centre is None,
                colour=look.colour,
                logo=self._keep(look.logo) if look.logo else None,
                free_text=look.free_text,
                free_picture=self._keep(look.free_picture) if look.free_picture else None,
                footer=look.footer,
                language=look.language,
            )
        if deck.balls:
            return {**draft, "balls": deck.balls}
        if variant.songs:
            songs, folder = song_items(variant.songs), variant.music_folder
            return {**draft, "items": songs, "size": deck.size, "music_folder": folder}
        items: list[DraftItem] = [
            {"name": word, "clue": clue}
            for word in deck.words
            for clue in variant.clues_for.get(word, [""])
        ]
        with self._lock:
            for item in items if deck.pictures else ():
                item["picture"] = self._keep(deck.pictures[item["name"]])
        return {**draft, "items": items, "size": deck.size, "captions": variant.has_captions}

    def thumbnail(self, item: Fields) -> Thumbnail:
        return {"url": _data_url(self._picture(item))}

    def deal(self, draft: Fields, count: int, seed: int | None = None) -> Deck:
        variant = self.variant(draft)
        letters = optional(draft, "letters", str)
        is_free = draft.get("free_centre") is not False and variant.centre is not None
        return Deck.of(
            variant,
            count,
            free_centre=is_free,
            letters=letters or (LETTERS if variant.letters else None),
            title=optional(draft, "title", str) or "",
            seed=seed,
            look=self._look(draft, is_free),
        )

    def _look(self, draft: Fields, has_free_square: bool) -> Look:
        """A draft remembers its free square while the cards have none."""

        def text(name: str) -> str:
            return tidy_spaces(optional(draft, name, str) or "")

        def picture(name: str) -> bytes:
            return self._picture(draft, name) if draft.get(name) else b""

        look = Look(
            text("colour"), picture("logo"), footer=text("footer"), language=text("language")
        )
        if not has_free_square:
            return look
        return replace(look, free_text=text("free_text"), free_picture=picture("free_picture"))

    def variant(self, draft: Fields) -> Variant:
        if balls := optional(draft, "balls", int):
            return ball_variant(balls)
        items = objects(draft, "items")
        names = [tidy_spaces(optional(item, "name", str) or "") for item in items]
        size = optional(draft, "size", int) or _size_for(len(set(map(label_key, names))))
        if any("picture" in item for item in items):
            if "" in names:
                raise UsageError(
                    tr(
                        "picture {number} has no name: type one under it",
                        number=names.index("") + 1,
                    )
                )
            word_variant(size, names)
            named = dict(zip(names, map(self._picture, items), strict=True))
            return picture_variant(size, named, has_captions=draft.get("captions") is True)
        if any("song" in item for item in items):
            if "" in names:
                raise UsageError(
                    tr(
                        "song {number} has no name: type one, or remove it",
                        number=names.index("") + 1,
                    )
                )
            word_variant(size, names)
            songs = dict(zip(names, map(_song, items), strict=True))
            folder = optional(draft, "music_folder", str) or ""
            return music_variant(size, songs, folder)
        clues = [tidy_spaces(optional(item, "clue", str) or "") for item in items]
        pairs = [(clue, name) for clue, name in zip(clues, names, strict=True) if clue]
        for clue, name in pairs:
            if not name:
                raise UsageError(
                    tr("the clue {clue} has no answer: type one beside it", clue=quoted(clue))
                )
        answers = dict.fromkeys(name for _, name in pairs)  # Only clues may share an entry.
        unclued = [name for clue, name in zip(clues, names, strict=True) if name and not clue]
        return word_variant(size, [*answers, *unclued], pairs)

    def _picture(self, fields: Fields, name: str = "picture") -> bytes:
        jpeg = self._pictures.get(required(fields, name, int))
        if jpeg is None:
            raise UsageError(tr("bingo no longer has those pictures: drop them here again"))
        return jpeg


def song_items(songs: Mapping[str, Song]) -> list[DraftItem]:
    return [{"name": n, "song": cast(DraftSong, song._asdict())} for n, song in songs.items()]


def _song(item: Fields) -> Song:
    song = required(item, "song", dict)
    file, title, artist = (required(song, name, str) for name in ("file", "title", "artist"))
    seconds, start = song.get("seconds"), song.get("start")
    if not (isinstance(seconds, int | float) and isinstance(start, int | float | None)):
        raise UsageError("a song's times are numbers of seconds")
    return Song(file, title, artist, seconds, start)


def _size_for(entries: int) -> int:
    """The largest card that leaves some entries off, so that cards differ in what they hold."""
    return max((size for size in WORD_SIZES if size**2 < entries), default=WORD_SIZES[0])


def sample(deck: Deck) -> Sample:
    """What the pages need to draw the deck's first card."""
    variant, card = deck.variant, deck[1]
    urls = {name: _data_url(jpeg) for name, jpeg in variant.pictures.items() if name in card.cells}
    return {
        "format": public.card_format(
            variant, deck.title, urls, views.look_view(deck.look, _data_url)
        ),
        "card": public.card(variant, 1, card, (), (), deck.look.language),
    }


def read_list(data: bytes, name: str, options: Fields) -> ReadList | AmbiguousList:
    """The list's items and how they were read; or else the readings to choose from."""
    notes: list[Message] = []
    opener = Opener(optional(options, "encoding", str), notes.append)
    choice = Choice(*(optional(options, field, str) for field in Choice._fields))
    if finds_clues := bool(options.get("clued")) and choice.clues is None:
        choice = choice._replace(clues="1")
    try:
        found = read_word_list(io.BytesIO(data), name, opener, choice, finds_clues=finds_clues)
    except AmbiguousError as error:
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


def _data_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
