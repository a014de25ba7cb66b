"""Starts `bingo` by forking a process that has imported the servers: most of their start-up."""

import atexit
import contextlib
import multiprocessing
import os
import signal
import sys

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["bingo.cli.dispatch", "bingo.cli.host", "bingo.app.server"])


def _run(arguments, folder, environment, output, errors):
    from bingo.cli import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(output.fileno(), 1)
    os.dup2(errors.fileno(), 2)
    sys.stdout, sys.stderr = os.fdopen(1, "w"), os.fdopen(2, "w", buffering=1)
    sys.argv = ["bingo", *arguments]
    sys.exit(main())


def _reader(pipe):
    with pipe:
        return os.fdopen(os.dup(pipe.fileno()))


class ForkedBingo:
    """As much of `subprocess.Popen` as the tests of a server use."""

    def __init__(self, arguments, folder, environment):
        readers, writers = zip(*(_FORKS.Pipe(duplex=False) for _ in range(2)), strict=True)
        self._process = _FORKS.Process(target=_run, args=(arguments, folder, environment, *writers))
        self._process.start()
        atexit.register(self.kill)  # Python would wait for it, and a daemon can have no children.
        for writer in writers:
            writer.close()
        self.stdout, self.stderr = map(_reader, readers)
        self.pid = self._process.pid
        self.returncode = None

    def send_signal(self, number):
        if self._process.is_alive():
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def communicate(self):
        with self.stdout, self.stderr:
            errors, output = self.stderr.read(), self.stdout.read()
        self._process.join()
        atexit.unregister(self.kill)
        self.returncode = self._process.exitcode
        return output, errors
