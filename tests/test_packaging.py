"""Building and installing. These fetch cffi and setuptools, as a user's machine would."""

import importlib.util
import sys
import zipfile
from pathlib import Path

import pytest

from helpers.support import ROOT, SPEC_CARD, assert_refused, run, succeed
from helpers.support import USERS_ENVIRONMENT as CLEAN

SLOW = {"env": {**CLEAN, "PIP_COMPILE": "false"}, "timeout": 600}


@pytest.fixture(scope="module")
def package_index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("index")
    probe = ["download", "--no-deps", "--retries=1", "--timeout=20", "pycparser"]
    if run(sys.executable, "-m", "pip", *probe, cwd=folder, **SLOW).returncode:
        pytest.skip("pip cannot reach a package index")


@pytest.fixture(scope="module")
def quick_compiler(tmp_path_factory):
    """An argument for `make`. Optimising is most of a build, and the wheel's test covers it."""
    script = tmp_path_factory.mktemp("compiler") / "cc"
    script.write_text(f'#!/bin/sh\nexec {CLEAN.get("CC", "cc")} "$@" -O0\n')
    script.chmod(0o755)
    return f"CC={script}"


def bare_python(folder, *options):
    succeed(sys.executable, "-m", "venv", *options, folder, **SLOW)
    return folder / "bin/python"


@pytest.mark.usefixtures("package_index")
def test_make_works_on_a_python_without_cffi_or_setuptools(copy_checkout, quick_compiler, tmp_path):
    checkout, python = copy_checkout(), bare_python(tmp_path, "--without-pip")
    play = [python, "-m", "bingo", 1063, "goodInput"]
    assert_refused(run(*play, cwd=checkout, env=CLEAN), 7, "run make")
    succeed("make", quick_compiler, f"PYTHON={python}", cwd=checkout, **SLOW)
    assert succeed(*play, stdin="x" * 47, cwd=checkout, env=CLEAN).stdout.endswith("WINNER\n")
    assert list(tmp_path.glob("lib/*/site-packages/*")) == []


def test_make_installs_nothing_when_python_has_the_tools(copy_checkout, quick_compiler):
    if run(sys.executable, "-c", "import cffi, chardet, setuptools", env=CLEAN).returncode:
        pytest.skip("this Python lacks cffi, chardet or setuptools")
    checkout = copy_checkout()
    succeed(
        "make",
        quick_compiler,
        f"PYTHON={sys.executable}",
        cwd=checkout,
        env={**CLEAN, "PIP_NO_INDEX": "1"},
    )
    assert not (checkout / ".venv").exists()


def test_make_builds_both_games_offline_without_chardet(copy_checkout, quick_compiler, tmp_path):
    checkout, python = copy_checkout(), bare_python(tmp_path, "--without-pip")
    (packages,) = tmp_path.glob("lib/*/site-packages")
    for name in ("cffi", "_cffi_backend", "pycparser", "setuptools", "_distutils_hack"):
        origin = Path(importlib.util.find_spec(name).origin)
        origin = origin.parent if origin.stem == "__init__" else origin
        for path in (origin, *origin.parent.glob(f"{name}-*.dist-info")):
            (packages / path.name).symlink_to(path)
    offline = {**CLEAN, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": ""}
    assert (
        "chardet"
        in succeed("make", quick_compiler, f"PYTHON={python}", cwd=checkout, env=offline).stderr
    )
    for arguments in ([1063, "goodInput"], ["words"]):
        succeed(python, "-m", "bingo", *arguments, cwd=checkout, env=CLEAN)


def test_make_never_trusts_an_empty_extension(copy_checkout):
    checkout = copy_checkout()
    extension = checkout / "bingo" / Path(importlib.util.find_spec("bingo._native").origin).name
    for content, is_built in ((b"built", False), (b"", True)):
        extension.write_bytes(content)
        plan = succeed("make", "-n", f"PYTHON={sys.executable}", cwd=checkout, env=CLEAN).stdout
        assert ("build_ext" in plan) == is_built


def test_make_names_a_missing_compiler(copy_checkout):
    done = run("make", "CC=no-such-cc", f"PYTHON={sys.executable}", cwd=copy_checkout(), env=CLEAN)
    assert done.returncode != 0
    assert "No C compiler (no-such-cc). Install gcc" in done.stderr


@pytest.mark.usefixtures("package_index")
def test_the_wheel_built_from_the_sdist_plays_outside_the_checkout(copy_checkout, tmp_path):
    if run(sys.executable, "-c", "import build.env", cwd=tmp_path, env=CLEAN).returncode:
        pytest.skip("the build package is not installed")
    succeed(sys.executable, "-m", "build", "-o", tmp_path, copy_checkout(), cwd=tmp_path, **SLOW)
    (wheel,) = tmp_path.glob("linux_bingo-*-cp311-abi3-*.whl")
    packed = set(zipfile.ZipFile(wheel).namelist())
    for data in ("py.typed", "static/*/*", "locale/*.po", "app/starters/*.dat"):
        files = {path.relative_to(ROOT).as_posix() for path in ROOT.glob(f"bingo/{data}")}
        assert files and files <= packed, data
    succeed(bare_python(tmp_path / "venv"), "-m", "pip", "install", wheel, **SLOW)

    def installed(*arguments, **options):
        return run(tmp_path / "venv/bin/bingo", *arguments, cwd=tmp_path, env=CLEAN, **options)

    assert installed(1063, SPEC_CARD, stdin="x" * 47).stdout.endswith("WINNER\n")
    assert installed().stderr == "Usage: bingo seed cardFile\n"
    assert "BINGO!" in installed("words").stdout
    assert_refused(installed("host"), 7, "pip install 'linux-bingo[host]'")
