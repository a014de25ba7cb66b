"""What both of the host's sockets have in common."""

import json
from typing import Any

import msgspec

Message = dict[str, Any]
PROTOCOL_1_PATH = "/v1/socket"
MAX_MESSAGE_BYTES = 2048

encode = json.JSONEncoder(separators=(",", ":")).encode


def encode_printable(message: object) -> str:
    """Several times as fast, but it cannot hold the likes of a file's name that is not UTF-8."""
    return msgspec.json.encode(message).decode()
