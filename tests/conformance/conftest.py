import shutil
from typing import NamedTuple

import pytest

from helpers.support import BINGO, succeed


class FrontEnd(NamedTuple):
    name: str
    command: list


@pytest.fixture(scope="session", params=["python", "native", "submission"])
def front_end(request, copy_checkout, submission, tmp_path_factory):
    if request.param == "python":
        return FrontEnd("bingo", BINGO)
    if request.param == "native":
        folder = copy_checkout() / "csrc"
    else:
        folder = shutil.copytree(submission, tmp_path_factory.mktemp("built") / "A2")
    succeed("make", "-f", "A2Makefile", cwd=folder)
    return FrontEnd("A2", [folder / "A2"])


@pytest.fixture
def game(front_end):
    return front_end.command
