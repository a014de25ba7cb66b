"""What both of the host's sockets have in common."""

import json
from typing import Any

Message = dict[str, Any]
PROTOCOL_1_PATH = "/v1/socket"
MAX_MESSAGE_BYTES = 2048

encode = json.JSONEncoder(separators=(",", ":")).encode
