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
_FOREIGN = re.compile(r"(?i)\[\$[^]-]*-(?![0-9a-f]*09\]|en\b)")
_CONDITION = re.compile(r"\[[<>=]")
_LONGEST_STYLE = 200
# Excel shows this one in its user's own order, which the file does not record.
_LOCAL_DATE = "mm-dd-yy"


def shown(value: object, style: str | None) -> str | None:
    """None if the `style` cannot be applied."""
    # Its sections are for positive numbers, negative ones, zero and text.
    sections = (style or "General")[:_LONGEST_STYLE].split(";")
    if isinstance(value, str) and "@" in sections[-1]:
        return _plain(sections[-1]).replace("@", value, 1).strip()
    if value is None or isinstance(value, str | bool):
        return unformatted(value)
    if _CONDITION.search(sections[0]):
        return None
    if isinstance(value, int | float):
        index = 1 if value < 0 else 2 if value == 0 else 0
        if 0 < index < len(sections) and sections[index] != "@":
            return _number(abs(value), sections[index])
        number = _number(abs(value), sections[0])
        return number and "-" * (value < 0) + number
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value)
    if isinstance(value, datetime.datetime):
        return _moment(value, "yyyy-mm-dd" if style == _LOCAL_DATE else sections[0])
    return None


def unformatted(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value).strip()


def _number(value: float, style: str) -> str | None:
    if style.lower() in ("general", "@"):
        return f"{value:.15g}"
    if fraction := _FRACTION.fullmatch(style):
        return _fraction(value, fraction[2], is_mixed=bool(fraction[1]))
    parts = _DECIMAL.fullmatch(style)
    # A comma after the digits counts in thousands.
    if not parts or parts[2].endswith(",") or parts[4].startswith(",") or "?/" in style:
        return None
    before, digits, decimals, after = parts.groups("")
    is_percentage = "%" in _DECORATION.sub("", before + after)
    exact = decimal.Decimal(f"{value:.15g}") * (100 if is_percentage else 1)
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


def _moment(value: datetime.datetime, style: str) -> str | None:
    hour = (value.hour - 1) % 12 + 1 if "AM/PM" in style.upper() else value.hour
    names = {"mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "yy": "%y", "am/pm": "%p"}
    numbers = {"y": value.year, "m": value.month, "d": value.day, "h": hour, "s": value.second}
    codes = {m.start(): m[0].lower() for m in _MOMENT_PART.finditer(style) if m[0][0].isalpha()}
    has_names = any(code.startswith(("mmm", "ddd")) for code in codes.values())
    if (
        re.search("[A-Za-z0]", _MOMENT_PART.sub("", style))
        or any(len(code) > 4 and code not in names for code in codes.values())
        or (has_names and _FOREIGN.search(style))
    ):
        return None
    # An m is the minute if it follows the hour or comes before the second.
    units = "".join(code[0] for code in codes.values())
    minutes = [list(codes)[found.start()] for found in re.finditer("(?<=h)m|m(?=s)", units)]

    def part(match: re.Match[str]) -> str:
        if not (code := codes.get(match.start())):
            return _plain(match[0])
        if code in names:
            return value.strftime(names[code])
        return f"{value.minute if match.start() in minutes else numbers[code[0]]:0{len(code)}}"

    return _MOMENT_PART.sub(part, style)


def _plain(literals: str) -> str:
    return _DECORATION.sub(r"\1\2\3", literals)
