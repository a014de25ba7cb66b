"""What the caller is told of the numbers that are read back from a shop-bought card."""

from bingo.host.pages import check
from bingo.language import tr, tr_count
from bingo.session import claiming
from bingo.session.claims import HostedPrize
from bingo.session.games import HostedGame
from bingo.session.session import Session
from bingo.text import listed


def verdict(session: Session, text: str) -> check.Check:
    room, game = session.room, session.room.game
    labels, uncalled, completed = claiming.read_back(session, text)
    told: check.Check = {
        "card": None,
        "numbers": [{"label": label, "is_called": label not in uncalled} for label in labels],
        "name": None,
        "deck": "",
        "mark": "no",
        "verdict": "",
        "warnings": [],
        "prizes": [],
        "main": None,
    }
    if completed is None:
        numbers = listed(list(map(room.variant.spoken, uncalled)), 25)
        told["verdict"] = tr("Not called: {numbers}.", numbers=numbers)
        return told
    takes = {
        prize: claiming.fewest_numbers(room, prize)
        for prize in game.prizes
        if prize in game.open_prizes or _could_have_tied(game, prize, completed)
    }
    prizes = [prize for prize in takes if takes[prize] <= len(labels)] or [game.prize]
    best = max(prizes, key=lambda prize: (takes[prize], prize is game.prize))
    told["prizes"] = [_row(game, prize, completed) for prize in prizes]
    told["main"] = prizes.index(best)
    row = told["prizes"][prizes.index(best)]
    if takes[best] > len(labels):
        told["mark"] = None
        told["verdict"] = tr_count(
            "Called so far, but {prize} takes {count} number.",
            "Called so far, but {prize} takes {count} numbers.",
            takes[best],
            prize=best.title,
        )
        return told
    if row["action"] == "tie":
        told["mark"], jackpot = "late" if row["warnings"] else "tie", ""
    else:
        told["mark"], jackpot = "yes", check.jackpot_note(best, len(game.calls))
        told["warnings"] = row["warnings"]
    all_called = tr("All called, for {prize}.", prize=best.title)
    told["verdict"] = f"{all_called} {row['text']} {jackpot}".strip()
    return told


def _could_have_tied(game: HostedGame, prize: HostedPrize, completed: int) -> bool:
    return any(completed <= first.turn.call for first in game.standings(prize).first)


def _row(game: HostedGame, prize: HostedPrize, completed: int) -> check.CheckedPrize:
    text = tr("Complete on call {call}.", call=completed)
    ahead = game.standings(prize).ahead_of(game.now)
    if ahead:
        text += f" {check.who_won(game, ahead)}"
    pauses = enumerate(game.calls.calls[completed:], completed)
    missed = next((place for place, call in pauses if prize in call.ended.prizes), None)
    warnings = []
    if ahead and not _could_have_tied(game, prize, completed):
        warnings = [tr("It was not complete when that was won.")]
    elif missed and not ahead:
        warnings = [tr("Late: it could have claimed on call {call}.", call=missed)]
    return {
        "of_game": game.number,
        "prize": game.prizes.index(prize),
        "title": prize.title,
        "text": text,
        "warnings": warnings,
        "action": "tie" if ahead else "award",
    }
