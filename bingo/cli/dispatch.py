"""Runs a subcommand: a module with `EXAMPLES`, `add_arguments(parser)` and `run(options)`."""

import argparse
import errno
import importlib
import io
import os
import sys
from typing import NoReturn

from bingo import __version__
from bingo.cli import COMMANDS
from bingo.cli.terminal import say
from bingo.errors import UsageError

OVERVIEW = """\
usage: bingo SEED CARDFILE
       bingo COMMAND [ARGUMENTS]

With a seed and a card file, plays LINUX bingo: each key calls a ball, and q quits.

commands:
{commands}

examples:
  bingo 1063 goodInput
  bingo check --help

options:
  --help     show this help
  --version  show the version"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def run(arguments: list[str]) -> int:
    if not isinstance(sys.stdout, io.TextIOWrapper):
        raise OSError(errno.EBADF, os.strerror(errno.EBADF))
    _keep_users_words(sys.stdout, errors="replace")
    if isinstance(sys.stderr, io.TextIOWrapper):
        _keep_users_words(sys.stderr, errors="backslashreplace")
    try:
        return _run(arguments[0], arguments[1:])
    finally:
        sys.stdout.flush()


def _keep_users_words(stream: io.TextIOWrapper, *, errors: str) -> None:
    """An ASCII locale is nearly always an unset one, and Windows gives a pipe an old code page."""
    is_narrow = sys.platform == "win32" or stream.encoding.lower() in ("ascii", "ansi_x3.4-1968")
    stream.reconfigure(encoding="utf-8" if is_narrow else None, errors=errors, newline="\n")


def _run(name: str, arguments: list[str]) -> int:
    if name == "--version":
        say(f"bingo {__version__}")
        return 0
    if name == "--help":
        commands = "\n".join(f"  {command:<9}  {job}" for command, job in COMMANDS.items())
        say(*OVERVIEW.format(commands=commands).splitlines())
        return 0
    command = importlib.import_module(f"bingo.cli.{name}")
    summary = COMMANDS[name]
    parser = _Parser(
        prog=f"bingo {name}",
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog="examples:\n" + "\n".join(f"  {example}" for example in command.EXAMPLES),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        # An abbreviation that worked once would have to work for good.
        allow_abbrev=False,
    )
    command.add_arguments(parser)
    return int(command.run(parser.parse_intermixed_args(arguments)))
