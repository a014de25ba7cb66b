"""The wording of what the C parser finds wrong with a card."""

import codecs

from bingo._core import lib
from bingo.errors import FormatError

_EXPECTED = {
    lib.CARD_EXPECTED_NUMBER: "a number",
    lib.CARD_EXPECTED_SPACE: "a space and a number",
    lib.CARD_EXPECTED_LINE_END: "the end of the line",
}
_CAUSES = {
    lib.CARD_NOT_TWO_DIGITS: "a number must have exactly two digits",
    lib.CARD_CENTRE_NOT_FREE: "the centre must be 00, not {number}",
    lib.CARD_OUT_OF_RANGE: "{number} is not in {lowest:02}-{highest:02}",
    lib.CARD_REPEATED_NUMBER: "{number} is on the card twice",
    lib.CARD_EXTRA_LINE: "a card has only five lines",
}
_UNSEEN = {
    b"": "the end of the file",
    b" ": "a space",
    b"\t": "a tab",
    b"\r": "a lone carriage return",
    b"\0": "a NUL byte",
}


def explain(fault: int, cell: int, text: bytes, offset: int, source: str) -> FormatError:
    """The error for a `fault` in `cell`, met after reading `offset` bytes of `text`."""
    row, column = divmod(cell, lib.CARD_SIDE)
    if _looks_like_utf16(text):
        cause = "the file is UTF-16; save it as UTF-8"
    elif fault in _EXPECTED:
        cause = f"expected {_EXPECTED[fault]}, found {_name_start(text[offset : offset + 2])}"
    else:
        cause = _CAUSES[fault].format(
            number=text[:offset][-2:].decode("latin-1"),
            lowest=column * lib.BALLS_PER_COLUMN + 1,
            highest=(column + 1) * lib.BALLS_PER_COLUMN,
        )
    return FormatError(cause, source, row + 1, column + 1)


def _looks_like_utf16(text: bytes) -> bool:
    zeros = [byte == 0 for byte in text[:4]]
    has_mark = text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return has_mark or zeros in ([True, False] * 2, [False, True] * 2)


def _name_start(text: bytes) -> str:
    if text.startswith((b"\n", b"\r\n")):
        return "the end of the line"
    byte = text[:1]
    if byte in _UNSEEN:
        return _UNSEEN[byte]
    return f"'{byte.decode()}'" if b"!" <= byte <= b"~" else f"byte 0x{byte[0]:02X}"
