"""A moment as the page's language writes it."""

import datetime

from bingo.language import catalogue


def day_and_hour(moment: float) -> dict[str, str]:
    when = datetime.datetime.fromtimestamp(moment)
    if found := catalogue():
        return {"day": found.day(when.date()), "hour": found.clock(when.time())}
    return {"day": f"{when:%Y-%m-%d}", "hour": f"{when:%H:%M}"}
