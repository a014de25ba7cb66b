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
    "host": "run a session for a caller, a projector, paper cards and phones",
    "report": "give the calls, prizes and winners of a hosted session",
    "join": "play in a hosted session from this terminal",
    "listen": "play word cards against a transcript of real speech",
}

CLEAR_SCREEN = b"\x1b[H\x1b[2J"

OUT_OF_MEMORY = 9
INTERRUPTED = 130
PIPE_CLOSED = 141


def main() -> int:
    arguments = sys.argv[1:]
    try:
        if sys.platform == "win32" and (os.isatty(1) or os.isatty(2)):
            from bingo.cli import windows

            windows.enable_escapes()
        if arguments and arguments[0] in (*COMMANDS, "--help", "--version"):
            from bingo.cli import dispatch

            return dispatch.run(arguments)
        from bingo.cli import linux

        return linux.run(arguments)
    except BingoError as error:
        return _fail(error, error.exit_code)
    except MemoryError:
        return _fail("out of memory", OUT_OF_MEMORY)
    except KeyboardInterrupt:
        if os.isatty(2):
            os.write(2, b"\n")
        return INTERRUPTED
    except OSError as error:
        return _fail_on(error)


def _fail_on(error: OSError) -> int:
    import errno

    cause = error.strerror or str(error)
    if error.filename is not None:
        return _fail(f"cannot use {error.filename}: {cause}", WriteError.exit_code)
    # Python would try the output again on the way out, and complain.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    # Windows calls writing to a closed pipe an invalid argument.
    if error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL):
        return PIPE_CLOSED
    if error.errno in (errno.EBADF, errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO):
        return _fail(f"cannot write the output: {cause}", WriteError.exit_code)
    return _fail(f"the system refused: {cause}", WriteError.exit_code)


def _fail(message: BingoError | str, exit_code: int) -> int:
    from bingo.cli.terminal import complain

    complain(message)
    return exit_code
