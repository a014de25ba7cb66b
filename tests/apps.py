"""A real `bingo app` process on loopback, with a data folder of its own."""

import contextlib
import json
import os
import re
import urllib.parse
import urllib.request

import pytest

from forking import ForkedBingo
from support import ENVIRONMENT, PATIENCE

pytest.importorskip("platformdirs", reason="the app extra is not installed")

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class App(contextlib.AbstractContextManager):
    def __init__(self, home, *arguments):
        self.environment = {**ENVIRONMENT, "XDG_DATA_HOME": str(home)}
        self.folder = home / "bingo"
        arguments = ["app", "--no-browser", *map(str, arguments)]
        self.process = ForkedBingo(arguments, os.getcwd(), self.environment)
        found = re.search(
            r"((http://127.0.0.1:\d+/)#(\S+))", line := self.process.stdout.readline()
        )
        assert found, line + self.stop()
        self.page_url, self.url, self.key = found.groups()

    def post(self, action, body, query=None, headers=None):
        """The reply's JSON, or a download's bytes."""
        url = f"{self.url}app/{action}?{urllib.parse.urlencode(query or {})}"
        request = urllib.request.Request(url, body, {"X-Key": self.key, **(headers or {})})
        with _DIRECT.open(request, timeout=PATIENCE) as response:
            data = response.read()
            return data if "Content-Disposition" in response.headers else json.loads(data)

    def ask(self, action, **fields):
        return self.post(action, json.dumps(fields).encode())

    def do(self, action, **fields):
        reply = self.ask(action, **fields)
        assert isinstance(reply, bytes) or reply["ok"], reply
        return reply

    def upload(self, action, name, data, **options):
        return self.post(action, data, {"name": name, **options})

    def stop(self):
        """Returns what it wrote to stderr."""
        self.process.terminate()
        return self.process.communicate()[1]

    def __exit__(self, *exception):
        if self.process.returncode is None:
            assert self.stop() == ""
