"""The record of a session, as text, CSV or JSON. See docs/formats.md."""

import csv
import datetime
import io
import json
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from bingo.language import ENGLISH, catalogue, speaking, tr, tr_count, tr_later
from bingo.model.deck import DEFAULT_TITLE
from bingo.session.claims import Draw, HostedPrize
from bingo.session.games import HostedGame, Setting
from bingo.session.opening import date_of
from bingo.session.session import Session
from bingo.session.standings import Standing
from bingo.text import printable

if TYPE_CHECKING:
    from bingo.host.pages import views

VERSION = 1
FORMATS = {"text": "txt", "csv": "csv", "json": "json"}
Fields = dict[str, Any]

_COLUMNS = (
    "game name colour record time call label clue"
    " pattern reward card winner status place late cards book within otherwise among"
)
_OUTCOMES = {
    "won": (tr_later("{who}: won on call {call}"), tr_later("{who}: won")),
    "tie": (tr_later("{who}: won in a tie on call {call}"), tr_later("{who}: won in a tie")),
    "lost_draw": (
        tr_later("{who}: tied on call {call}, and lost the draw"),
        tr_later("{who}: tied, and lost the draw"),
    ),
    "on_hold": (
        tr_later("{who}: claimed on call {call}, but needs a call that was taken back"),
        tr_later("{who}: is on hold"),
    ),
    "good": (
        tr_later("{who}: came in place {place} on call {call}"),
        tr_later("{who}: came in place {place}"),
    ),
    "late": (
        tr_later("{who}: claimed too late on call {call}"),
        tr_later("{who}: claimed too late"),
    ),
    "waiting": (
        tr_later("{who}: claimed on call {call}, and is waiting"),
        tr_later("{who}: claimed, and is waiting"),
    ),
    "withdrawn": (
        tr_later("{who}: claimed on call {call}, and was withdrawn"),
        tr_later("{who}: claimed, and was turned down"),
    ),
}
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def written(session: Session, kind: str) -> str:
    if kind == "text":
        return "".join(f"{printable(line)}\n" for line in _lines(_session(session)))
    with speaking(ENGLISH):
        return (
            json.dumps(_session(session)) + "\n" if kind == "json" else _as_csv(_session(session))
        )


def page(session: Session) -> "views.Report":
    record = _session(session)
    games: list[views.ReportedGame] = []
    for hosted, game in zip(session.room.games, record["games"], strict=True):
        spoken = (hosted.setting or session.room.setting_now()).variant.spoken
        games.append(
            {
                "name": game["name"],
                "about": _colour_and_times(game) + [_cards_line(game)] * (not record["just_call"]),
                "prizes": list(map(_prize_on_page, game["prizes"])),
                "calls": [_with_clue(spoken(call["label"]), call) for call in game["calls"]],
            }
        )
    day = datetime.date.fromisoformat(record["date"])
    date = found.day(day) if (found := catalogue()) else f"{day.day} {day:%B %Y}"
    return {"title": record["title"], "date": date, "games": games}


def _prize_on_page(prize: Fields) -> "views.ReportedPrize":
    claims = prize["winners"] + prize["other_claims"]
    won = [claim for claim in claims if _outcome(claim, prize) in ("won", "tie")]
    name = _name_as_won(prize) if won else _prize_name(prize, prize["offer"])
    return {
        "name": name if won else tr("{prize}: not won", prize=name),
        "winners": [_claim_line(claim, prize) for claim in won],
        "notes": [_claim_line(claim, prize) for claim in claims if claim not in won]
        + list(map(_draw_line, prize["draws"])),
    }


def filename(session: Session, kind: str) -> str:
    return f"bingo-{date_of(session.started)}.{FORMATS[kind]}"


def _session(session: Session) -> Fields:
    room = session.room
    settings = [game.setting or room.setting_now() for game in room.games]
    has_books = len({game.cards for game in room.programme.games} - {None}) > 1
    played = [game.setting for game in room.games if game.setting and game.has_a_win]
    return {
        "version": VERSION,
        "title": (played or settings)[-1].title or DEFAULT_TITLE,
        "date": date_of(session.started),
        "deck": room.deck.id,
        "just_call": room.is_just_calling,
        "games": [_game(*each, has_books) for each in zip(room.games, settings, strict=True)],
    }


def _game(game: HostedGame, setting: Setting, has_books: bool) -> Fields:
    claims = (claim for prize in game.prizes for claim in prize.claims)
    times = [*(call.time for call in game.calls), *(claim.time for claim in claims)]
    return {
        "number": game.number,
        "name": game.title,
        "colour": game.planned.colour,
        "started": _time(times[0] if game.calls else None),
        "ended": _time(max(filter(None, times), default=None)),
        "cards_in_play": len(setting.paper | setting.phones),
        "paper_cards": str(setting.paper),
        "phone_cards": str(setting.phones),
        "calls": [
            {
                "label": call.label,
                "name": setting.variant.call_name(call.label),
                "clue": call.clue or None,
                "time": _time(call.time),
            }
            for call in game.calls
        ],
        "prizes": [_prize(game, prize, has_books) for prize in game.prizes],
    }


def _prize(game: HostedGame, prize: HostedPrize, has_books: bool) -> Fields:
    standings = game.standings(prize)
    others = (each for each in standings.by_card.values() if not each.place)
    return {
        "pattern": prize.pattern.name,
        "title": prize.title,
        "reward": prize.planned.reward,
        "offer": prize.planned.offer,
        "within": prize.planned.within,
        "otherwise": prize.planned.otherwise,
        "winners": [_claim(game, prize, each, has_books) for each in standings.wins],
        "other_claims": [_claim(game, prize, each, has_books) for each in others],
        "draws": [_draw(game, prize, draw, has_books) for draw in prize.draws],
    }


def _draw(game: HostedGame, prize: HostedPrize, draw: Draw, has_books: bool) -> Fields:
    latest = [each for each in prize.draws if each.among == draw.among][-1]
    return {
        "among": [_holder(game, number, has_books) for number in draw.among],
        "drawn": None if draw.card is None else _holder(game, draw.card, has_books),
        "stands": draw is latest and draw.among == game.tied(prize),
        "time": _time(draw.time),
    }


def _holder(game: HostedGame, number: int, has_books: bool) -> Fields:
    return {
        "card": None if number in game.read_backs else number,
        "book": game.planned.book_of(number) if has_books else None,
        "name": game.names[number],
    }


def _claim(game: HostedGame, prize: HostedPrize, standing: Standing, has_books: bool) -> Fields:
    is_rewarded = standing.place == 1 and game.drawn(prize) in (None, standing.number)
    return {
        **_holder(game, standing.number, has_books),
        "read_back": list(standing.claim.card.cells) if standing.is_read_back else None,
        "reward": game.reward_of(prize, standing) if is_rewarded else "",
        "status": standing.status,
        "place": standing.place,
        "call": standing.call or 0,
        "completed": None if standing.is_dormant else standing.completed or 0,
        "late": standing.is_late,
        "time": _time(standing.claim.time),
    }


def _time(moment: float | None) -> str | None:
    if moment is None:
        return None
    return datetime.datetime.fromtimestamp(moment).astimezone().isoformat(timespec="seconds")


def _lines(session: Fields) -> Iterator[str]:
    title, date = session["title"], _day(session["date"])
    if session["just_call"]:
        yield tr("{title}, {date} (the room's own cards)", title=title, date=date)
    else:
        yield tr("{title}, {date} (deck {deck})", title=title, date=date, deck=session["deck"])
    for game in session["games"]:
        yield ""
        yield ", ".join([f"{game['number']}. {game['name']}", *_colour_and_times(game)])
        if not session["just_call"]:
            yield "   " + _cards_line(game)
        yield from _call_lines(game["calls"])
        for prize in game["prizes"]:
            name = _prize_name(prize, prize["offer"])
            yield "   " + (
                tr("{prize}:", prize=name)
                if prize["winners"]
                else tr("{prize}: not won", prize=name)
            )
            for claim in prize["winners"] + prize["other_claims"]:
                yield "      " + _claim_line(claim, prize)
            yield from ("      " + _draw_line(draw) for draw in prize["draws"])
    if winners := list(_winner_lines(session["games"])):
        yield from ("", tr("Winners"), *winners)


def _winner_lines(games: list[Fields]) -> Iterator[str]:
    for game in games:
        for prize in game["prizes"]:
            if first := _came_first(prize):
                who = "; ".join(map(_who, first))
                if drawn := _drawn(prize):
                    who = tr("{who} (drawn from a tie)", who=_who(drawn))
                elif len(first) > 1:
                    who = tr("{winners} (a tie)", winners=who)
                name = _name_as_won(prize)
                yield "   " + tr("{game}, {prize}: {who}", game=game["name"], prize=name, who=who)


def _name_as_won(prize: Fields) -> str:
    first = _came_first(prize)
    reward = max(claim["reward"] for claim in first)
    name = _prize_name(prize, reward)
    if not reward and prize["within"] and first[0]["call"] > prize["within"]:
        return tr("{prize} (too late for the jackpot)", prize=name)
    return name


def _draw_line(draw: Fields) -> str:
    time, among = _clock(draw["time"]), "; ".join(map(_who, draw["among"]))
    if not draw["drawn"]:
        return tr("The draw was set aside at {time}, for the tie to be shared.", time=time)
    who = _who(draw["drawn"])
    line = tr("{who} was drawn at {time} from: {tied}.", who=who, time=time, tied=among)
    return line if draw["stands"] else line + " " + tr("That draw no longer stands.")


def _came_first(prize: Fields) -> list[Fields]:
    return [claim for claim in prize["winners"] if claim["place"] == 1]


def _prize_name(prize: Fields, reward: str) -> str:
    return f"{prize['title']} ({reward})" if reward else str(prize["title"])


def _who(claim: Fields) -> str:
    name, number, book = claim["name"], claim["card"], claim["book"]
    if number is None:
        return str(name)
    who = tr("Card {number}", number=number)
    if name:
        who = tr("{name}, card {number}", name=name, number=number)
    return tr("{who} (book {book})", who=who, book=book) if book else who


def _colour_and_times(game: Fields) -> list[str]:
    parts = [game["colour"]] if game["colour"] else []
    if game["started"]:
        parts.append(
            tr(
                "{start_time} to {end_time}",
                start_time=_clock(game["started"]),
                end_time=_clock(game["ended"]),
            )
        )
    return parts


def _cards_line(game: Fields) -> str:
    parts = [tr_count("{count:,} card in play", "{count:,} cards in play", game["cards_in_play"])]
    if game["paper_cards"]:
        parts.append(tr("paper {cards}", cards=game["paper_cards"]))
    if game["phone_cards"]:
        parts.append(tr("phone {cards}", cards=game["phone_cards"]))
    return "; ".join(parts)


def _with_clue(name: str, call: Fields) -> str:
    return f"{name} ({call['clue']})" if call["clue"] else name


def _call_lines(calls: list[Fields]) -> list[str]:
    said = [_with_clue(call["name"], call) for call in calls]
    text = tr_count(
        "{count:,} call: {calls}", "{count:,} calls: {calls}", len(calls), calls=", ".join(said)
    )
    return textwrap.wrap(
        text if calls else "", 96, initial_indent="   ", subsequent_indent="      "
    )


def _drawn(prize: Fields) -> Fields | None:
    return next((draw["drawn"] for draw in prize["draws"] if draw["stands"]), None)


def _outcome(claim: Fields, prize: Fields) -> str:
    if claim["place"] != 1:
        return "on_hold" if claim["completed"] is None else str(claim["status"])
    if (drawn := _drawn(prize)) and not drawn.items() <= claim.items():
        return "lost_draw"
    return "tie" if len(_came_first(prize)) > 1 else "won"


def _claim_line(claim: Fields, prize: Fields) -> str:
    with_call, without = _OUTCOMES[_outcome(claim, prize)]
    notes = [_clock(claim["time"])] if claim["time"] else []
    if claim["late"] and (claim["completed"] or claim["call"]) < claim["call"]:
        notes.append(tr("late; complete on call {call}", call=claim["completed"]))
    if claim["read_back"]:
        notes.append(tr("read back {numbers}", numbers=" ".join(map(str, claim["read_back"]))))
    outcome = with_call if claim["call"] else without
    return " ".join([tr(outcome, who=_who(claim), **claim), *(f"({note})" for note in notes)])


def _day(date: str) -> str:
    return found.day(datetime.date.fromisoformat(date)) if (found := catalogue()) else date


def _clock(time: str) -> str:
    clock = datetime.datetime.fromisoformat(time).time()
    return found.clock(clock) if (found := catalogue()) else f"{clock:%H:%M}"


def _as_csv(session: Fields) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # Without this mark, Excel does not read UTF-8.
    writer = csv.DictWriter(text, _COLUMNS.split(), extrasaction="ignore")
    writer.writeheader()
    for game in session["games"]:
        for row in _rows(game):
            row |= {"game": game["number"], "name": game["name"], "colour": game["colour"]}
            writer.writerow({column: _as_text(value) for column, value in row.items()})
    return text.getvalue()


def _rows(game: Fields) -> Iterator[Fields]:
    yield {"record": "game", "time": game["started"], "cards": game["cards_in_play"]}
    for number, call in enumerate(game["calls"], 1):
        yield {
            "record": "call",
            "time": call["time"],
            "call": number,
            "label": call["name"],
            "clue": call["clue"],
        }
    for prize in game["prizes"]:
        row = {"record": "prize", "pattern": prize["pattern"], "reward": prize["reward"]}
        yield {**row, "within": prize["within"], "otherwise": prize["otherwise"]}
        for claim in prize["winners"] + prize["other_claims"]:
            yield {**row, **claim, "record": "claim", "winner": claim["name"]}
        for draw in prize["draws"]:
            drawn = draw["drawn"] or {}
            yield {
                **drawn,
                "record": "draw" if drawn else "share",
                "pattern": prize["pattern"],
                "time": draw["time"],
                "winner": drawn.get("name"),
                "status": "good" if draw["stands"] else "withdrawn",
                "among": "; ".join(map(_who, draw["among"])),
            }


def _as_text(value: object) -> object:
    """A spreadsheet would run a cell such as =1+1, unless an apostrophe comes first."""
    if not isinstance(value, str):
        return value
    return ("'" if value.lstrip().startswith(_FORMULA_STARTS) else "") + printable(value)
