"""The double-click program: `bingo app`, or with arguments the command line."""

import contextlib
import multiprocessing
import os
import sys
import webbrowser
from pathlib import Path

from bingo.cli import main

FAILURES = range(1, 128)  # Higher codes mean that it was told to stop.


def spare_the_browser_our_libraries() -> None:
    """PyInstaller points LD_LIBRARY_PATH at its own copies, on which a browser may not start."""
    original = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    command = ["/usr/bin/env", f"LD_LIBRARY_PATH={original}", "xdg-open", "%s"]
    webbrowser.register("desktop", None, webbrowser.GenericBrowser(command), preferred=True)


def run() -> int:
    multiprocessing.freeze_support()  # The app's printer is this program, started again.
    if sys.platform == "linux":
        spare_the_browser_our_libraries()
    if sys.argv[1:] == ["licences"]:
        sys.stdout.buffer.write(Path(__file__).with_name("licences.txt").read_bytes())
        return 0
    if sys.argv[1:]:
        return main()
    sys.argv.append("app")
    exit_code = main()
    if exit_code in FAILURES and os.isatty(0):  # The window would close on the message.
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            input("Press Enter to close this window.")
    return exit_code


if __name__ == "__main__":
    sys.exit(run())
