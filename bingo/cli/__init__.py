"""The command line: the only code that prints, reads keys or chooses an exit code."""

import os
import sys

from bingo.errors import BingoError, WriteError

# Each is a module of this package. Any other first word is a seed for the LINUX game.
COMMANDS = {
    "app": "do everything from a page in your browser",
    "check": "say what is wrong with a card file, or tidy it",
    "words": "play word bingo on a phone call between Beatrice and BoJack",
    "deal": "make a deck of different cards, of numbers or of words",
    "show": "show one card of a deck",
    "print": "lay a deck out as a PDF to print and cut",
    "patterns": "draw the patterns that can be played for",
    "verify": "say whether a card has won, or which cards of a deck have",
    "odds": "work out how long a game takes and how often it ties",
    "host": "run a night for a caller, a projector, paper cards and phones",
    "report": "give the calls, prizes and winners of a hosted night",
    "join": "play in a hosted night from this terminal",
    "listen": "play word cards against a transcript of real speech",
}

CLEAR_SCREEN = b"\x1b[H\x1b[2J"

OUT_OF_MEMORY = 9
INTERRUPTED = 130
PIPE_CLOSED = 141


def main() -> int:
    arguments = sys.argv[1:]
    try:
        if arguments and arguments[0] in (*COMMANDS, "--help", "--version"):
            from bingo.cli import dispatch

            return dispatch.run(arguments)
        from bingo.cli import linux

        return linux.run(arguments)
    except BingoError as error:
        return _fail(str(error), error.exit_code)
    except MemoryError:
        return _fail("out of memory", OUT_OF_MEMORY)
    except KeyboardInterrupt:
        if os.isatty(2):
            os.write(2, b"\n")
        return INTERRUPTED
    except OSError as error:
        # Files report their own failures, so this is standard output. Python would
        # try it again on the way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        return _fail(f"cannot write the output: {error.strerror}", WriteError.exit_code)


def _fail(message: str, exit_code: int) -> int:
    from bingo.cli.terminal import complain

    complain(message)
    return exit_code
