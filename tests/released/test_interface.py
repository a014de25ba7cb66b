"""What programs may rely on. A release may add to it, but not change or remove anything."""

import inspect
import re
from operator import attrgetter

import pytest

import bingo

from helpers.support import bingo as command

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

# Added by release 1.1.
ADDED_KEYWORDS = {
    "Deck.deal": {"balls": None, "clues": None, "pictures": None, "captions": False},
    "Pattern": {"balls": None},
    "Pattern.from_name": {"balls": None},
}
SIGNATURES |= {
    "Programme.load": "(path, deck)",
    "Programme.book": "(self, number)",
    "Programme.game": "(self, number, *, prize=1, books=None)",
}
MEMBERS |= {"Deck": MEMBERS["Deck"] + " balls clues pictures", "Programme": "__len__ books"}
for name, added in {
    "app": "no-browser port",
    "check": "encoding",
    "words": "encoding",
    "deal": "balls captions clues column encoding pictures split",
    "print": "books caller collate encoding instructions name-line programme seed sign",
    "patterns": "balls encoding",
    "verify": "books encoding game prize programme",
    "odds": "balls encoding",
    "host": "address balls books encoding letters new programme self-marked",
    "report": "csv json",
    "join": "code",
    "listen": "encoding format forms language",
}.items():
    FLAGS[name] = f"{FLAGS.get(name, '')} {added}"
CHOICES = {
    "deal --balls": "30 75 80 90",
    "deal --split": "lines commas",
    "print --per-page": "1 2 3 4 6",
    "print --paper": "a4 letter",
    "print --collate": "guest game",
    "print --caller": "checklist sheet slips none",
}

# Added by release 1.2.
ADDED_KEYWORDS["Deck.deal"] |= {"logo": None, "free_picture": None}
ADDED_KEYWORDS["Deck.deal"] |= {"colour": "", "free_text": "", "footer": "", "language": ""}
SIGNATURES["Deck.with_look"] = (
    "(self, *, colour=None, logo=None, free_text=None, free_picture=None, footer=None,"
    " language=None)"
)
MEMBERS["Deck"] += " look with_look"
for name, added in {
    "deal": "artists colour footer free-picture free-text from language logo music",
    "print": "each save-ink",
    "odds": "books programme",
    "host": "just-call language music tinted-paper",
}.items():
    FLAGS[name] += f" {added}"
CHOICES["print --each"] = "png pdf"
LANGUAGES = "en es pt de fr"


def test_the_public_names():
    assert set(bingo.__all__) >= {"BingoError", *MEMBERS, *(n.split(".")[0] for n in SIGNATURES)}
    assert issubclass(bingo.BingoError, Exception)


@pytest.mark.parametrize("name", SIGNATURES)
def test_signatures(name):
    target = attrgetter(name)(bingo)
    released = inspect.signature(eval(f"lambda {SIGNATURES[name][1:-1]}: 0")).parameters
    today = inspect.signature(target).parameters
    assert [today[key].replace(annotation=inspect.Parameter.empty) for key in released] == list(
        released.values()
    )
    by_position = [key for key, p in released.items() if p.kind is not p.KEYWORD_ONLY]
    assert list(today)[: len(by_position)] == by_position
    assert [key for key in today.keys() - released if today[key].default is today[key].empty] == []


@pytest.mark.parametrize("name", ADDED_KEYWORDS)
def test_added_keywords(name):
    today = inspect.signature(attrgetter(name)(bingo)).parameters
    assert {key: today[key].default for key in ADDED_KEYWORDS[name]} == ADDED_KEYWORDS[name]


@pytest.mark.parametrize("option", CHOICES)
def test_each_option_keeps_its_choices(option):
    name, flag = option.split()
    listed = re.search(rf"{flag}\s+\{{(.*?)\}}", command(name, "--help").stdout)[1]
    assert set(listed.split(",")) >= set(CHOICES[option].split())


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


@pytest.mark.parametrize("code", LANGUAGES.split())
def test_each_language_keeps_its_code(code):
    assert bingo.Deck.deal(1, language=code).look.language == code


def test_colour_may_be_spelt_color(tmp_path):
    command("deal", 1, "-o", "a.deck", "--color", "#088", cwd=tmp_path)
    assert bingo.Deck.load(tmp_path / "a.deck").look.colour == "#008888"
