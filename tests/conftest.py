import shutil
import signal

import pytest

import bingo  # noqa: F401  (puts a checkout's dependencies on the path)

from helpers.support import ROOT, succeed

# A shell's background job ignores Ctrl-C, and so would every program that these tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if anything is skipped")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        reporter.write_line("\n--no-skips: a test was skipped", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def copy_checkout(tmp_path_factory):
    """Makes a copy of the sources, as a fresh clone would have them."""

    def copy():
        folder = tmp_path_factory.mktemp("checkout") / "bingo"
        built = ".git .venv .*_cache build dist node_modules __pycache__ *.egg-info *.so *.o A2"
        shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(*built.split()))
        (folder / "goodInput").unlink(missing_ok=True)
        return folder

    return copy


@pytest.fixture(scope="session")
def submission(copy_checkout, tmp_path_factory):
    """The four submitted files, away from everything else."""
    checkout = copy_checkout()
    succeed("make", "submission", cwd=checkout)
    return shutil.copytree(checkout / "build/submission", tmp_path_factory.mktemp("ta") / "A2")
