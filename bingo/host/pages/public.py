"""What every page is told. Nothing here may hold a key, a token, a code or a call to come."""

import functools
import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import quote

from bingo.host.host import Host
from bingo.host.nicknames import NICKNAMES
from bingo.host.pages import views
from bingo.host.web import STATIC
from bingo.language import ENGLISH, tr, tr_count
from bingo.language.hyphens import hyphenated
from bingo.model.card import Card
from bingo.model.colours import css_colour
from bingo.model.deck import DEFAULT_TITLE, Deck
from bingo.model.look import PLAIN
from bingo.model.programme import Prize
from bingo.model.variant import Label, Variant
from bingo.session import names
from bingo.session.claims import HostedPrize
from bingo.session.door import MAX_GUESTS
from bingo.session.games import HostedGame
from bingo.session.room import Room, answered
from bingo.session.rules import Rules
from bingo.session.standings import Standing

_CARDS_SHOWN, _NAMES_IN_A_SENTENCE = 4, 8


@functools.cache
def _build() -> str:
    """Tells a page that stayed open through an upgrade, or a change of language, to load again."""
    files = sorted(STATIC.glob("*/*"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:8]


def picture_path(deck: Deck, index: int) -> str:
    """A deck's ID follows from its pictures, so a browser may keep what is at this path."""
    return f"/static/pictures/{deck.id}/{index}.jpg"


def card_format(
    variant: Variant,
    title: str,
    pictures: dict[str, str] | None = None,
    dress: views.LookView | None = None,
) -> views.CardFormat:
    pools = variant.pools if variant.balls else ()
    return {
        "title": title or DEFAULT_TITLE,
        "rows": variant.grid.rows,
        "columns": variant.grid.columns,
        "letters": list(variant.letters),
        "called_letters": [variant.spoken(pool[0]).rpartition(" ")[0] for pool in pools],
        "pools": [[pool[0], pool[-1]] for pool in pools] or None,
        "blanks": variant.blanks > 0,
        "item_count": len(variant.labels),
        "has_clues": bool(variant.clues),
        "captions": variant.has_captions,
        "strip": variant.strip,
        "pictures": pictures or {},
        "look": dress or views.look_view(PLAIN),
    }


def has_nicknames(room: Room) -> bool:
    return room.variant.balls == len(NICKNAMES) and room.language == ENGLISH


def _rules(rules: Rules) -> views.Rules:
    return {
        "pace": rules.pace,
        "play": rules.play,
        "late_claims_good": rules.late_claims_good,
        "traditional_calls": rules.traditional_calls,
        "door_open": rules.door_open,
        "needs_code": bool(rules.join_code),
        "most_cards": rules.most_cards,
        "hide_calls": rules.hide_calls,
        "hide_until_revealed": rules.hide_until_revealed,
        "auto_mark": rules.auto_mark,
        "own_names": rules.own_names,
        "tinted_paper": rules.tinted_paper,
        "skip_unused": rules.skip_unused,
    }


def session(host: Host) -> views.Session:
    room, variant, url = host.room, host.room.variant, host.network.lan_url
    pictures = {name: picture_path(room.deck, i) for i, name in enumerate(variant.pictures)}
    return {
        **card_format(variant, room.title, pictures, views.look_view(room.deck.look)),
        "build": f"{_build()}-{room.language}",
        "deck": room.deck.id,
        "has_nicknames": has_nicknames(room),
        "join_url": url,
        "qr": f"/static/qr.svg?{quote(url, safe='')}" if url else None,
        "rules": _rules(room.rules),
        "has_calls": room.play.has_calls,
        "has_songs": bool(variant.songs),
        "just_calling": not room.game.source.is_deck,
        "allows_auto_mark": room.rules.allows_auto_mark,
        "closed": host.closed,
    }


def game(host: Host) -> views.Game:
    room, hosted = host.room, host.room.game
    calls, nickname = [call.shown for call in hosted.calls], ""
    song = room.song(calls[-1]) if calls else None
    if calls and calls[-1] and room.rules.traditional_calls and has_nicknames(room):
        nickname = NICKNAMES[int(calls[-1]) - 1]
    return {
        "number": hosted.number,
        "name": hosted.title,
        "colour": hosted.planned.colour,
        "swatch": css_colour(hosted.planned.colour),
        "count": len(calls),
        "calls": calls,
        "answers": [call.answer for call in hosted.calls] if room.variant.clues else [],
        "nickname": nickname,
        "song": {"title": song.title, "artist": song.artist} if song else None,
        "auto_call": host.is_auto_calling,
        "paused": host.is_paused,
    }


def game_for_the_room(host: Host) -> views.Game:
    """A hidden call's clue is said aloud, so only the caller is sent it."""
    calls = ["" if call.is_withheld else call.shown for call in host.room.game.calls]
    return {**game(host), "calls": calls}


def game_for_phones(host: Host) -> views.Game:
    view = game_for_the_room(host)
    if host.room.rules.hide_calls:
        return {**view, "calls": [], "answers": [], "nickname": "", "song": None}
    return view


def is_missed(prize: Prize, call: int | None) -> bool:
    """Whether it has a jackpot, for which a win on that call is too late."""
    return prize.within is not None and (call or 0) > prize.within


def _reward(prize: Prize, call: int | None) -> str:
    """For a win on that call."""
    if not is_missed(prize, call):
        return prize.reward
    if not prize.otherwise:
        return tr("No jackpot after call {call}", call=prize.within)
    return tr("{reward} (no jackpot after call {call})", reward=prize.otherwise, call=prize.within)


def _on_offer(prize: Prize, soonest: int) -> str:
    return _reward(prize, soonest) if is_missed(prize, soonest) else prize.offer


def _standing_reward(hosted: HostedGame, prize: HostedPrize) -> str:
    """A prize that is not open cannot be won before the next call."""
    if first := hosted.standings(prize).first:
        return _reward(prize.planned, first[0].call)
    return _on_offer(prize.planned, len(hosted.calls) + (prize not in hosted.open_prizes))


def _prize(prize: Prize, reward: str, won_by: str = "") -> views.Prize:
    return {
        "name": prize.pattern.name,
        "title": prize.pattern.recipe.title,
        "description": prize.pattern.recipe.description,
        "shapes": prize.pattern.numbered_shapes,
        "reward": reward,
        "won_by": won_by,
    }


def _won_by(room: Room, prize: HostedPrize) -> str:
    """Prizes in turn are not crossed off, so that a rush of claims need not be sent twice."""
    game = room.game
    winners = game.rewarded(prize) if game.is_in_any_order else []
    return names.of_winners(room.public_names(game), winners) if winners else ""


def prizes(host: Host) -> views.Prizes:
    hosted = host.room.game
    return {
        "open": list(map(hosted.prizes.index, hosted.playing)),
        "any_order": hosted.is_in_any_order,
        "all_won": all(map(hosted.is_won, hosted.prizes)),
        "list": [_listed(host.room, prize) for prize in hosted.prizes],
    }


def _listed(room: Room, prize: HostedPrize) -> views.Prize:
    """Prizes that are shown side by side must be told apart."""
    game = room.game
    view = _prize(prize.planned, _standing_reward(game, prize), _won_by(room, prize))
    alike = [other for other in game.prizes if other.title == prize.title]
    if game.is_in_any_order and len(alike) > 1:
        view["title"] += f"\xa0{alike.index(prize) + 1}"
    return view


def interval(host: Host) -> views.Interval:
    room, hosted = host.room, host.room.game
    if room.interval is None or host.closed == "ended":
        return {}
    ahead = hosted.prizes[hosted.prizes.index(hosted.prize) :]
    unwon = (each.planned for each in ahead if not hosted.is_won(each))
    left = [_prize(prize, _on_offer(prize, len(hosted.calls) + 1)) for prize in unwon]
    if left and hosted.calls:
        following = tr("Next: the rest of {game}", game=_isolated(hosted.title))
    elif left:
        following = tr("Next: {game}", game=_isolated(hosted.title))
    elif room.upcoming:
        following = tr("Next: {game}", game=_isolated(room.upcoming[0].title(hosted.number + 1)))
        left = [_prize(prize, prize.offer) for prize in room.upcoming[0].prizes]
    else:
        following = tr("More to come")
    message, until = room.interval
    return {"message": message, "until": until, "next": following, "prizes": left}


class Latest(NamedTuple):
    """The prize whose first place was most lately taken, added to or drawn for."""

    game: HostedGame
    prize: HostedPrize
    is_fresh: bool


def _won_prizes(room: Room) -> list[Latest]:
    """The latest first. One for an earlier game counts only while it is fresh."""
    playing, found = room.game, []
    ruled_on = [past for past in room.games[:-1] if past.last_ruling > playing.last_call]
    for hosted in [*ruled_on, playing]:
        for prize in filter(hosted.is_won, hosted.prizes):
            first = hosted.standings(prize).first
            serial, turn = max(each.serial for each in first), first[0].turn
            if (draw := hosted.standing_draw(prize)) and draw.card is not None:
                serial = max(serial, draw.serial)
            is_fresh = serial > playing.last_call
            if hosted is playing and playing.calls:
                is_fresh = is_fresh or turn >= playing.now
            elif hosted is playing:
                is_fresh = playing.is_in_any_order or prize is playing.prize
            if is_fresh or hosted is playing:
                found.append(((is_fresh, serial), Latest(hosted, prize, is_fresh)))
    return [won for _, won in sorted(found, key=lambda each: each[0], reverse=True)]


def latest_win(room: Room) -> Latest | None:
    return next(iter(_won_prizes(room)), None)


def _named(winner: views.Winner) -> str:
    name, number = _isolated(winner["name"] or ""), winner["card"]
    if number is None:
        return name
    if winner["name"]:
        return tr("{name} (card\xa0{number})", name=name, number=number)
    return tr("Card\xa0{number}", number=number)


def _who(winners: list[views.Winner], count: int) -> str:
    named = list(map(_named, winners[:_NAMES_IN_A_SENTENCE]))
    shown, others = ", ".join(named), count - len(named)
    if not others:
        return shown
    return tr_count("{names} and {count} other", "{names} and {count} others", others, names=shown)


def _sentence(outcome: str, count: int, who: str, prize: str, call: int | None) -> str:
    """The verb follows `count`, the number of winners, in other languages."""
    values = {"who": who, "prize": prize, "call": call}
    match outcome, bool(call):
        case "draw won", _:
            return tr("{who} won the draw for {prize}", **values)
        case "draw lost", _:
            return tr_count(
                "{who} also tied for {prize}", "{who} also tied for {prize}", count, **values
            )
        case "won", False:
            return tr("{who} won {prize}", **values)
        case "won", True:
            return tr("{who} won {prize} on call {call}", **values)
        case "tied", False:
            return tr_count("{who} tied for {prize}", "{who} tied for {prize}", count, **values)
        case "tied", True:
            return tr_count(
                "{who} tied for {prize} on call {call}",
                "{who} tied for {prize} on call {call}",
                count,
                **values,
            )
        case _, False:
            return tr_count("{who} also had {prize}", "{who} also had {prize}", count, **values)
    return tr_count(
        "{who} also had {prize} on call {call}",
        "{who} also had {prize} on call {call}",
        count,
        **values,
    )


def _isolated(text: str) -> str:
    """Keeps a right-to-left name from reordering the words around it."""
    return f"\u2068{text}\u2069"


def _places(hosted: HostedGame, prize: HostedPrize) -> list[Sequence[Standing]]:
    """Each guest once. Those in a tie are set apart if a draw or a jackpot treats them so."""
    places = [hosted.one_each(place) for place in hosted.standings(prize).places]
    first: dict[tuple[bool, str], list[Standing]] = {}
    for each in sorted(places[0] if places else [], key=lambda each: each.call or 0):
        lot = hosted.has_lost_the_draw(prize, each), hosted.reward_of(prize, each)
        first.setdefault(lot, []).append(each)
    return [*(first[lot] for lot in sorted(first, key=lambda lot: lot[0])), *places[1:]]


def _win(
    room: Room, hosted: HostedGame, prize: HostedPrize, place: Sequence[Standing], most_names: int
) -> views.Win:
    known, is_current, first = room.public_names(hosted), hosted is room.game, place[0]
    winners = [
        views.Winner(card=None if each.is_read_back else each.number, name=known[each.number])
        for each in place[:most_names]
    ]
    who, is_late = _who(winners, len(place)), all(each.is_late for each in place)
    title = _isolated(prize.title)
    if not is_current:
        title = tr("{prize} in {game}", prize=title, game=_isolated(hosted.title))
    is_shared = len(hosted.tied(prize)) > 1
    outcome = "behind" if first.place != 1 else "tied" if is_shared else "won"
    draw: Literal["won", "lost"] | None = None
    if first.place == 1 and hosted.drawn(prize) is not None:
        draw = "lost" if hosted.has_lost_the_draw(prize, first) else "won"
        outcome = f"draw {draw}"

    def said(count: int) -> str:
        text = _sentence(outcome, count, who, title, first.call)
        is_noted = is_late and first.call and not draw
        return tr("{result} (late claim)", result=text) if is_noted else text

    return {
        "game": "" if is_current else hosted.title,
        "prize": hosted.prizes.index(prize) if is_current else None,
        "title": prize.title,
        "reward": _reward(prize.planned, first.call),
        "place": first.place,
        "call": first.call,
        "late": is_late,
        "draw": draw,
        "count": len(place),
        "winners": winners,
        "who": who,
        "sentence": said(len(place)),
        "singly": said(1),
    }


def _wins(host: Host, most_names: int, most_places: int | None = None) -> views.Wins:
    room, playing = host.room, host.room.game
    won = _won_prizes(room)
    latest = won[0] if won else None
    fresh = [each.prize for each in won if each.is_fresh and playing.is_in_any_order]
    index, also_fresh = None, []
    entries: list[views.Win] = []
    shown = [(playing, prize) for prize in playing.prizes]
    if latest and latest.game is not playing:
        shown.append(latest[:2])
    for hosted, prize in shown:
        if latest and prize is latest.prize:
            index = len(entries)
        elif prize in fresh:
            also_fresh.append(len(entries))
        places = _places(hosted, prize)[:most_places]
        entries += [_win(room, hosted, prize, place, most_names) for place in places]
    return {
        "waiting": sum(len(playing.standings(prize).waiting) for prize in playing.prizes),
        "checking": host.checking is not None,
        "fresh": latest is not None and latest.is_fresh,
        "latest": index,
        "also_fresh": also_fresh,
        "list": entries,
    }


def wins_for_phones(host: Host) -> views.Wins:
    return _wins(host, 3, 3)


def wins_for_the_room(host: Host) -> views.Wins:
    room, cards = host.room, []
    if latest := latest_win(room):
        hosted = latest.game
        first = _places(hosted, latest.prize)[0][:_CARDS_SHOWN]
        shown = (claimed_card(room, hosted, each) for each in first if not betrays(hosted, each))
        cards = list(filter(None, shown))
    return {**_wins(host, MAX_GUESTS), "cards": cards}


def betrays(hosted: HostedGame, standing: Standing) -> bool:
    """Whether its winning cells would give away a call that is hidden."""
    if hosted.calls.known is hosted.calls:
        return False
    hidden = hosted.calls.withheld
    return any(standing.claim.card.cells[cell] in hidden for cell in standing.cells)


def claimed_card(room: Room, hosted: HostedGame, standing: Standing) -> views.ClaimedCard | None:
    """None for a card that the organiser vouched for, since only the card itself shows how."""
    claim = standing.claim
    marks = answered(hosted, claim.card) if claim.terms.by_calls else claim.terms.marked
    if marks is None or not isinstance(claim.card, Card):
        return None
    name = room.public_names(hosted)[claim.number]
    language = room.deck.look.language
    shown = card(room.variant, claim.number, claim.card, marks, standing.cells, language)
    return {**shown, "name": name}


def cells(variant: Variant, drawn: Card, language: str) -> list[Label | None]:
    if variant.balls or variant.pictures:
        return list(drawn.cells)
    return [hyphenated(cell, language) if isinstance(cell, str) else cell for cell in drawn.cells]


def card(
    variant: Variant,
    number: int,
    drawn: Card,
    marks: Iterable[int],
    winning: Iterable[int],
    language: str = "",
) -> views.Card:
    return {
        "number": number,
        "cells": cells(variant, drawn, language),
        "marks": sorted(marks),
        "winning": sorted(winning),
    }
