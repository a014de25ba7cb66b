"""`bingo words`: the phone call, and who won."""

import argparse
import contextlib
import os
import time
from collections.abc import Container
from pathlib import Path

from bingo.cli import options as shared
from bingo.cli.terminal import complain, note, say
from bingo.errors import UsageError, WriteError
from bingo.formats.files import write_whole
from bingo.text import counted
from bingo.words import gamefiles, phonecall, replacementfile
from bingo.words.sanitiser import DEFAULT_REPLACEMENTS

EXAMPLES = ["bingo words", "bingo words hw8 --seed time --players Ada Grace --out results"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="DIR",
        help=f"holds {', '.join(gamefiles.NAMES)}"
        " (default: this folder if it has any of them, else a sample set)",
    )
    parser.add_argument(
        "--seed",
        default=str(phonecall.DEFAULT_SEED),
        metavar="N|time",
        help="time plays a fresh game (default: %(default)s)",
    )
    parser.add_argument(
        "--players",
        nargs=2,
        default=phonecall.DEFAULT_PLAYERS,
        metavar="NAME",
        help=f"the contestants (default: {' and '.join(phonecall.DEFAULT_PLAYERS)})",
    )
    parser.add_argument(
        "--replacements", metavar="FILE", help="lines of bad,good to use instead of the defaults"
    )
    parser.add_argument(
        "--out",
        type=Path,
        default=Path(),
        metavar="DIR",
        help="where winning cards are written (default: this folder)",
    )
    shared.add_encoding(parser)


def run(options: argparse.Namespace) -> int:
    is_fresh = options.seed == "time"
    # Microseconds, so that two games started in the same second differ.
    seed = time.time_ns() // 1000 % 2**31 if is_fresh else shared.seed(options.seed)
    if not all(map(str.strip, options.players)):
        raise UsageError("--players: a name cannot be blank")
    files = gamefiles.find_files(options.folder or gamefiles.default_folder())
    replacements = DEFAULT_REPLACEMENTS
    if options.replacements is not None:
        with options.opener.open(options.replacements, replacementfile.MAX_BYTES) as text:
            replacements = replacementfile.read_replacements(text)
    call = phonecall.play(files, seed, replacements, options.opener)

    failures = _save_cards(call.winners, options.out)
    if is_fresh:
        say(f"Replay this game with --seed {seed}", "")
    _show_rounds(call.rounds, options.players)
    _show_result(call, options.players)
    _note_files(call.winners, options.out, failures)
    for failure in failures.values():
        complain(str(failure))
    return WriteError.exit_code if failures else 0


def _save_cards(winners: list[phonecall.Winner], folder: Path) -> dict[int, WriteError]:
    failures = {}
    for winner in winners:
        with contextlib.suppress(OSError):  # Writing the file will name the cause.
            folder.mkdir(parents=True, exist_ok=True)
        text = "".join(f"{line}\n" for line in winner.card)
        try:
            write_whole(_card_path(folder, winner.contestant), text.encode())
        except WriteError as error:
            failures[winner.contestant] = error
    return failures


def _card_path(folder: Path, contestant: int) -> Path:
    return folder / f"winningBingoCard{contestant}.dat"


def _note_files(winners: list[phonecall.Winner], folder: Path, failed: Container[int]) -> None:
    """Two files mean a tie, so an old one beside a new one is noted even into a pipe."""
    is_terminal = os.isatty(2)
    won = {winner.contestant for winner in winners}
    for contestant in (1, 2):
        path = _card_path(folder, contestant)
        if contestant not in won:
            if (won or is_terminal) and os.path.exists(path):
                note(f"Note: {path} is from an earlier game.")
        elif is_terminal and contestant not in failed:
            note(f"Wrote {path}.")


def _show_rounds(rounds: list[phonecall.Round], players: list[str]) -> None:
    for number, (beatrice, bojack, marks) in enumerate(rounds, 1):
        say(f"Round {number}", f"Beatrice: {beatrice}", f"BoJack: {bojack}")
        for player, words in zip(players, marks, strict=True):
            if words:
                say(f"  {player} marks: {', '.join(words)}")
        say()
    say("Beatrice: Goodbye, BoJack.", "BoJack: Goodbye, Mother.", "")


def _show_result(call: phonecall.PhoneCall, players: list[str]) -> None:
    names = [players[winner.contestant - 1] for winner in call.winners]
    length = counted(len(call.rounds), "round")
    if not names:
        say(f"No one won: the call ended after {length}.")
    elif len(names) == 1:
        say(f"BINGO! {names[0]} wins after {length}.")
    else:
        say(f"BINGO! It is a tie: {' and '.join(names)} both win after {length}.")
    for name, winner in zip(names, call.winners, strict=True):
        say("", f"{name}'s card:", *winner.card, f"{name}'s prize: {winner.prize}")
