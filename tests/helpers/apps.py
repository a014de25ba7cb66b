"""The app with a data folder of its own: a real process on loopback, or its desk in this one."""

import asyncio
import contextlib
import contextvars
import json
import os
import re
import secrets
import subprocess
import urllib.parse
import urllib.request
from unittest import mock

import pytest

from bingo.session import door

from helpers.forking import ForkedBingo
from helpers.support import BINGO, ENVIRONMENT, PATIENCE

pytest.importorskip("platformdirs", reason="the app extra is not installed")

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class App(contextlib.AbstractContextManager):
    """With a `root`, it is the copy of the package in that folder that runs."""

    def __init__(self, home, *arguments, root=None):
        self.environment = {**ENVIRONMENT, "XDG_DATA_HOME": str(home)}
        self.folder = home / "bingo"
        arguments = ["app", "--no-browser", *map(str, arguments)]
        if root:
            self.environment["PYTHONPATH"] = str(root)
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
            command = [*BINGO, *arguments]
            self.process = subprocess.Popen(command, cwd=root, env=self.environment, **pipes)
        else:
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


def folder_of(app, made):
    (folder,) = app.folder.glob("*-" + made["bingo_id"])
    return folder


class _InstantPrinter:
    """It keeps the order, and draws nothing."""

    number = 0

    def start(self, order):
        self.order = order

    def progress(self, number):
        return {"print": number}

    def finished(self, number):
        return b"", self.order

    def stop(self):
        pass


class LocalDesk(contextlib.AbstractContextManager):
    """A refusal is raised. Its sessions listen on any free port of loopback."""

    def __init__(self, folder):
        pytest.importorskip("aiohttp", reason="the host extra is not installed")
        from bingo.app.actions import Actions

        folder.mkdir(exist_ok=True)
        self.folder, self.warnings, self._runner = folder, [], asyncio.Runner()
        self._desk = Actions(folder, self.warnings.append, lambda: None)
        self._desk._printer = _InstantPrinter()

    def do(self, action, made=None, **fields):
        request = {"bingo_id": made["bingo_id"], **fields} if made else fields
        with mock.patch("bingo.app.hosting.DEFAULT_PORT", 0):
            return self._runner.run(
                self._desk.perform(action, request), context=contextvars.copy_context()
            )

    def create(self, draft=None, **plan):
        plan = {"guests": 4, "paper": "books", "games": [{}, {"colour": "pink"}], **plan}
        return self.do("create", draft=draft or {"balls": 75, "title": "Fair"}, **plan)

    def edit(self, made, **changes):
        now = self.do("open", made)
        plan = {name: now[name] for name in ("guests", "paper", "games", "revision")}
        return self.do("plan", made, **plan | changes)

    def print(self, made, **options):
        """Returns the job."""
        self.do("pdf", made, print=self.do("print", made, **options)["print"])
        return self._desk._printer.order.job

    def start(self, made, **fields):
        return self.do("start", made, **fields)["hosting"]["session"]

    def upload(self, data, name="backup.bingo"):
        return self.do("import", name=name, data=data)

    @property
    def host(self):
        return self._desk._hosting.host

    @property
    def room(self):
        return self.host.session.room

    def in_session(self, command, *arguments, **options):
        async def run():
            return command(self.host.session, *arguments, **options)

        return self._runner.run(run())

    def join(self):
        count = self.room.variant.strip
        self.in_session(door.join, secrets.token_hex(16), "", code="", count=count)

    def converse(self, conversation):
        """As `hosting.converse` does, with the running session."""
        from helpers.hosting import converse

        url, key = self.do("status")["hosting"]["caller_url"].split("caller#")
        host = mock.Mock(url=url, key=key)
        return self._runner.run(asyncio.to_thread(converse, host, conversation))

    def __exit__(self, *exception):
        with self._runner:
            self._runner.run(self._desk.close())
        assert self.warnings == []
