"""What the docs show a program is there: Python names and signatures, commands and flags."""

import functools
import inspect
import re

import pytest

import bingo

from helpers.support import ROOT
from helpers.support import bingo as command

PAGES = {page.name: page.read_text() for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
del PAGES["platforms.md"]  # Its flags are other programs'.
# The table in api.md: each public name, with all the code that is in its row.
ROWS = {
    re.match(r"\| `(\w+)", row)[1]: re.findall(r"`([^`]+)`", row)
    for row in re.findall(r"(?m)^\| `.*", PAGES["api.md"])
}
# Code in a row that is not about a member of its class.
ASIDES = {
    "Card": {"None", "str()"},
    "Deck": {"None", "colour", "free_picture", "language", "logo"},
    "Game": {"cards"},
    "IntList": {"in", "len"},
    "Pattern": {"balls"},
    "Programme": {"len()"},
}
# A line of usage or an example, with any lines that carry it on; or a command within a sentence.
USAGE = re.compile(r"(?m)^(?:    |\$ |(?=.* -))bingo ([a-z]+)\b((?:.*\n {5,}|.*\\\n)*.*)")
MENTION = re.compile(r"`bingo ([a-z]+)([^`]*)`")
USES = {name: USAGE.findall(text) + MENTION.findall(text) for name, text in PAGES.items()}
COMMANDS = sorted({name for uses in USES.values() for name, _ in uses})


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


@functools.cache
def help_for(name):
    done = command(name, "--help")
    assert done.returncode == 0
    return done.stdout


def flags_of(name):
    return flags_in(" ".join(re.findall(r"(?m)^  (-\S+(?: \S+)*)", help_for(name))))


def assert_can_be_called_as(shown, target):
    """It may have gained parameters that have defaults, after those that are shown."""
    wanted = inspect.signature(eval(f"lambda {shown.partition('(')[2][:-1]}: 0")).parameters
    today = {
        name: parameter.replace(annotation=parameter.empty)
        for name, parameter in inspect.signature(target).parameters.items()
        if name != "self"
    }
    assert [today.get(name) for name in wanted] == list(wanted.values()), shown
    by_position = [name for name, each in wanted.items() if each.kind is not each.KEYWORD_ONLY]
    assert list(today)[: len(by_position)] == by_position, shown
    assert all(today[name].default is not today[name].empty for name in today.keys() - wanted)


def test_the_public_names_are_those_in_the_docs():
    assert set(bingo.__all__) - {"__version__"} == {"BingoError", *ROWS}
    assert issubclass(bingo.BingoError, Exception)


@pytest.mark.parametrize("name", ROWS)
def test_a_public_name_has_the_signatures_and_members_shown(name):
    public, (heading, *codes) = getattr(bingo, name), ROWS[name]
    if "(" in heading:
        assert_can_be_called_as(heading, public)
    members = {*dir(public), *getattr(public, "__dataclass_fields__", ())}
    for code in set(codes) - ASIDES.get(name, set()) - set(ROWS):
        if member := re.fullmatch(r"(\w+)(\(.*\))?", code):
            assert member[1] in members
            if member[2]:
                assert_can_be_called_as(code, getattr(public, member[1]))


def test_odds_have_their_margins():
    odds = bingo.exact_odds()
    assert odds.mean_calls_margin == odds.mean_winners_margin == odds.tie_probability_margin == 0


def test_help_lists_the_commands_in_the_docs_and_version_gives_the_version():
    assert sorted(re.findall(r"(?m)^  ([a-z]+)  ", command("--help").stdout)) == COMMANDS
    assert command("--version").stdout == f"bingo {bingo.__version__}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_takes_the_flags_and_choices_that_it_is_shown_with(name):
    shown = " ".join(rest for uses in USES.values() for used, rest in uses if used == name)
    assert flags_in(shown) <= flags_of(name)
    for flag, choices in re.findall(r"(--[a-z-]+) \{(.*?)\}", help_for(name)):
        for values in re.findall(rf"{flag} ([a-z0-9|]+)", shown):
            assert set(values.split("|")) <= set(choices.split(","))
    assert f"bingo {name}" in help_for(name).partition("examples:")[2]


@pytest.mark.parametrize("page", sorted(name for name in PAGES if flags_in(PAGES[name])))
def test_a_flag_on_a_page_belongs_to_a_command_that_the_page_is_about(page):
    names = {name for name, _ in USAGE.findall(PAGES[page])} and {name for name, _ in USES[page]}
    taken = {"--help", "--version"}.union(*map(flags_of, names or COMMANDS))
    assert flags_in(PAGES[page]) <= taken


@pytest.mark.parametrize("code", ["en", "es", "pt", "de", "fr"])
def test_each_language_keeps_its_code(code):
    assert bingo.Deck.deal(1, language=code).look.language == code


def test_colour_may_be_spelt_color(tmp_path):
    command("deal", 1, "-o", "a.deck", "--color", "#088", cwd=tmp_path)
    assert bingo.Deck.load(tmp_path / "a.deck").look.colour == "#008888"
