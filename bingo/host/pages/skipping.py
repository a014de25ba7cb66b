"""What every page is told of the balls that the house rule skips."""

from typing import TypedDict

from bingo.host.host import Host
from bingo.language import tr


class Skipping(TypedDict):
    columns: list[int]
    notice: str  # empty if there are none
    total: int  # the calls that there are to make, with those made


def view(host: Host) -> Skipping:
    room, variant = host.room, host.room.variant
    columns = sorted(room.skipped_columns)
    pools = (variant.pools[column] for column in columns)
    balls = ", ".join(f"{variant.spoken(pool[0])}–{pool[-1]}" for pool in pools)
    return {
        "columns": columns,
        "notice": tr("Not needed, so skipped: {balls}", balls=balls) if columns else "",
        "total": room.most_calls,
    }
