"""A spreadsheet's value as its cell shows it, since 1/2 and £0.50 are both stored as 0.5.

openpyxl gives the format's code, and does not apply it.
"""

import datetime
import decimal
import re
from fractions import Fraction

_FRACTION = re.compile(r"(#\\? )?\?+/(\?{1,4}|[1-9][0-9]{0,3})")
_LITERAL = r""""[^"]*"|\\.|\[[^]]*\]|[_*].|[^#0]"""
_DECIMAL = re.compile(rf"((?:{_LITERAL})*+)([#0][#0,]*+)(?:\.([#0]*+))?((?:{_LITERAL})*+)")
_DECORATION = re.compile(r'"([^"]*)"|\\(.)|\[\$([^]-]*)[^]]*\]|\[[^]]*\]|[_*].|\?')
_MOMENT_PART = re.compile(r'(?i)"[^"]*"|\\.|\[[^]]*\]|AM/PM|y+|m+|d+|h+|s+')
_LONGEST_STYLE = 100
# Excel shows this one in its user's own order, which the file does not record.
_LOCAL_DATE = "mm-dd-yy"


def shown(value: object, style: str | None) -> str:
    style = (style or "").partition(";")[0][:_LONGEST_STYLE]
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return "-" * (value < 0) + _number(abs(value), style)
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value)
    if isinstance(value, datetime.datetime):
        return _moment(value, "yyyy-mm-dd" if style == _LOCAL_DATE else style)
    return "" if value is None else str(value).strip()


def _number(value: float, style: str) -> str:
    if fraction := _FRACTION.fullmatch(style):
        return _fraction(value, fraction[2], is_mixed=bool(fraction[1]))
    if not (parts := _DECIMAL.fullmatch(style)):
        return f"{value:.15g}"
    before, digits, decimals, after = parts.groups("")
    exact = decimal.Decimal(f"{value:.15g}") * (100 if "%" in after else 1)
    with decimal.localcontext(rounding=decimal.ROUND_HALF_UP):
        whole, _, rest = f"{exact:{',' * (',' in digits)}.{len(decimals)}f}".partition(".")
    rest = rest.rstrip("0").ljust(decimals.count("0"), "0")
    number = f"{whole.zfill(digits.count('0'))}.{rest}".rstrip(".")
    return f"{_plain(before)}{number}{_plain(after)}".strip()


def _fraction(value: float, denominator: str, *, is_mixed: bool) -> str:
    """The `denominator` is a number, or a question mark for each digit that it may have."""
    if denominator.isdecimal():
        over, under = round(value * int(denominator)), int(denominator)
    else:
        nearest = Fraction(value).limit_denominator(10 ** len(denominator) - 1)
        over, under = nearest.as_integer_ratio()
    whole, over = divmod(over, under) if is_mixed else (0, over)
    return f"{whole or ''} {over}/{under}".strip() if over else str(whole)


def _moment(value: datetime.datetime, style: str) -> str:
    hour = (value.hour - 1) % 12 + 1 if "AM/PM" in style.upper() else value.hour
    names = {"mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "yy": "%y", "am/pm": "%p"}

    def part(match: re.Match[str]) -> str:
        code = match[0].lower()
        is_minute = ":" in (style[match.start() - 1 : match.start()], style[match.end() :][:1])
        numbers = {"y": value.year, "d": value.day, "h": hour, "s": value.second}
        numbers["m"] = value.minute if is_minute else value.month
        if code in names:
            return value.strftime(names[code])
        return f"{numbers[code[0]]:0{len(code)}}" if code[0] in numbers else _plain(match[0])

    return _MOMENT_PART.sub(part, style)


def _plain(literals: str) -> str:
    return _DECORATION.sub(r"\1\2\3", literals)
