"""Shouts that were refused only because of a call that has since been mended."""

from collections.abc import Iterator
from typing import NamedTuple

from bingo.session.claiming import has_had_its_prize
from bingo.session.claims import HostedPrize, Shout
from bingo.session.reading_back import could_make
from bingo.session.room import Room


class OwedWin(NamedTuple):
    prize: HostedPrize
    shout: Shout
    call: int


def owed_wins(room: Room) -> Iterator[OwedWin]:
    game = room.game
    for prize in game.prizes:
        for face, shout in game.wrongly_refused(prize).items():
            if shout.number:
                can_win = not has_had_its_prize(game, shout.number, prize)
            else:
                can_win = could_make(room.variant, prize, [*filter(None, face.cells)])
            if can_win:
                yield OwedWin(prize, shout, game.calls.turn(shout.pause.moment).call)
