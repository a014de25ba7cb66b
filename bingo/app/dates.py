"""A moment as the page's language writes it."""

import datetime

from bingo.language import ENGLISH, spoken_language


def day_and_hour(moment: float) -> dict[str, str]:
    when, language = datetime.datetime.fromtimestamp(moment), spoken_language()
    if language == ENGLISH:
        return {"day": f"{when:%Y-%m-%d}", "hour": f"{when:%H:%M}"}
    from babel import dates

    return {
        "day": dates.format_date(when, "medium", language),
        "hour": dates.format_time(when, "short", locale=language),
    }
