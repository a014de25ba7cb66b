"""The shapes of what the board and the phones are told. The scripts know them as `View.Name`."""

from typing import Literal, NotRequired, TypedDict

from bingo.host.night.claims import Status
from bingo.host.night.room import Departure
from bingo.model.variant import Label


class Look(TypedDict):
    """What it takes to draw a card."""

    title: str
    rows: int
    columns: int
    letters: list[str]
    pools: list[list[int]] | None  # each column's first and last ball
    blanks: bool
    item_count: int
    has_clues: bool
    captions: bool
    strip: int
    pictures: dict[str, str]  # addresses, by label


class Rules(TypedDict):
    pace: int
    play: str
    late_claims_good: bool
    traditional_calls: bool
    door_open: bool
    needs_code: bool
    most_cards: int
    hide_calls: bool
    auto_mark: bool
    own_names: bool


class Night(Look):
    build: str
    deck: str
    has_nicknames: bool
    join_url: str | None
    qr: str | None
    rules: Rules
    has_calls: bool
    allows_auto_mark: bool
    closed: Literal["ended", "stopped"] | None


class Game(TypedDict):
    number: int
    name: str
    colour: str
    count: int
    calls: list[Label]
    answers: list[Label | None]
    say: str
    nickname: str
    auto_call: bool


class Prize(TypedDict):
    name: str
    title: str
    description: str
    shapes: list[list[int]]
    reward: str


class Prizes(TypedDict):
    current: int
    list: list[Prize]


class Card(TypedDict):
    number: int
    cells: list[Label | None]
    marks: list[int]
    winning: list[int]


class ClaimedCard(Card):
    name: str | None


class Winner(TypedDict):
    card: int
    name: str | None


class Win(TypedDict):
    """One place for one prize."""

    game: str  # its title, if it is not the one being played
    prize: int | None
    title: str
    reward: str
    place: int | None
    call: int | None
    late: bool
    count: int
    winners: list[Winner]
    who: str  # the winners, as `sentence` names them
    sentence: str  # with no full stop


class Wins(TypedDict):
    waiting: int
    checking: bool
    fresh: bool
    latest: int | None
    cards: NotRequired[list[ClaimedCard]]  # not for phones
    list: list[Win]


class OwnCard(Card):
    own: list[int]  # the marks that the guest made


class PhoneNotice(TypedDict):
    tone: Literal["won", "news"]
    headline: str
    detail: str
    card: int


class Claimed(TypedDict):
    notice: PhoneNotice


class OwnClaim(PhoneNotice):
    prize: int
    status: Status
    place: int | None


class You(TypedDict, total=False):
    """Someone with no cards is told only `cards` and `gone`."""

    cards: list[OwnCard]
    gone: Departure | None
    name: str
    code: str
    auto_mark: bool
    to_claim: list[int]
    notice: PhoneNotice | None
    claims: list[OwnClaim]
