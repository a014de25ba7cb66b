"""What programs may rely on. A release may add to it, but not change or remove anything."""

import inspect
import re

import pytest

import bingo

from support import bingo as command

SIGNATURES = {
    "Card": "(rows)",
    "Card.parse": "(text)",
    "Card.load": "(path)",
    "Deck.deal": "(count, *, words=None, size=5, free_centre=True,"
    " letters=None, title='', seed=None)",
    "Deck.load": "(path)",
    "Deck.save": "(self, path, *, overwrite=False)",
    "Game": "(cards, pattern='line')",
    "Game.call": "(self, label)",
    "Game.call_together": "(self, labels)",
    "Game.undo": "(self)",
    "Game.winners": "(self)",
    "Game.win": "(self, card)",
    "Game.marked": "(self, card)",
    "Game.needs": "(self, card)",
    "IntList": "(max_size)",
    "IntList.add": "(self, item)",
    "Odds.calls_for": "(self, probability)",
    "Pattern": "(shapes, *, size=5, name='custom')",
    "Pattern.from_name": "(name, *, size=5)",
    "Pattern.load": "(path)",
    "exact_odds": "(cards=1, pattern='line', *, free_centre=True)",
    "linux_calls": "(seed)",
    "simulated_odds": "(cards, pattern='line', *, games=100000, seed=None,"
    " threads=None, progress=None)",
}
MEMBERS = {
    "Card": "load parse rows size",
    "Deck": "deal get id items keys letters load save size title values words",
    "Game": "call call_together calls marked needs pattern undo win winners",
    "IntList": "add",
    "Odds": "calls_for games mean_calls mean_calls_margin mean_winners mean_winners_margin"
    " tie_probability tie_probability_margin won_by",
    "Pattern": "from_name load name shapes size",
    "Win": "call card cells shapes",
}
FLAGS = {
    "check": "tidy",
    "words": "out players replacements seed",
    "deal": "force letters no-free out seed size title words",
    "show": "",
    "print": "font only out paper per-page",
    "patterns": "size",
    "verify": "calls json only pattern",
    "odds": "cards deck games json only pace pattern seed threads",
    "host": "lan own-cards pattern port seed sold state",
    "join": "name",
    "listen": "json only pattern",
}


def test_the_public_names():
    assert set(bingo.__all__) >= {"BingoError", *MEMBERS, *(n.split(".")[0] for n in SIGNATURES)}
    assert issubclass(bingo.BingoError, Exception)


@pytest.mark.parametrize("name", SIGNATURES)
def test_signatures(name):
    target = bingo
    for part in name.split("."):
        target = getattr(target, part)
    released = inspect.signature(eval(f"lambda {SIGNATURES[name][1:-1]}: 0")).parameters
    today = inspect.signature(target).parameters
    assert [today[key].replace(annotation=inspect.Parameter.empty) for key in released] == list(
        released.values()
    )
    by_position = [key for key, p in released.items() if p.kind is not p.KEYWORD_ONLY]
    assert list(today)[: len(by_position)] == by_position
    assert [key for key in today.keys() - released if today[key].default is today[key].empty] == []


@pytest.mark.parametrize("name", MEMBERS)
def test_members(name):
    kind = getattr(bingo, name)
    members = {*dir(kind), *getattr(kind, "__dataclass_fields__", ())}
    assert members >= set(MEMBERS[name].split())


@pytest.mark.parametrize("name", FLAGS)
def test_each_command_has_its_flags_and_examples(name):
    done = command(name, "--help")
    flags = set(re.findall(r"(?m)^  (?:-\w[^,\n]*, )?--([a-z-]+)", done.stdout))
    assert done.returncode == 0
    assert flags >= {"help", *FLAGS[name].split()}
    assert f"bingo {name}" in done.stdout.partition("examples:")[2]


def test_help_lists_the_commands_and_version_gives_the_version():
    assert set(re.findall(r"(?m)^  ([a-z]+)  ", command("--help").stdout)) >= set(FLAGS)
    assert command("--version").stdout == f"bingo {bingo.__version__}\n"
