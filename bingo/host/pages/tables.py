"""The table that `caller` and `sound` both fill."""

from bingo.host.host import Host
from bingo.host.requests import Requests

CALLER: Requests[Host] = Requests()
