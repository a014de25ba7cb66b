"""The check that `make lint` runs, and what each language writes for itself."""

import shutil
import sys

import pytest
from babel.messages import pofile

from bingo.language import ENGLISH, languages, speaking
from bingo.model.variant import ball_variant

from helpers.support import ENVIRONMENT, ROOT, run

pytest.importorskip("platformdirs", reason="the app extra is not installed")

from bingo.app import drafts, lists, ready
from bingo.app.starters import starter_lists
from bingo.formats.wordlists import Choice


def test_the_check_names_a_missing_translation_and_a_changed_placeholder(tmp_path):
    package = shutil.copytree(ROOT / "bingo", tmp_path / "bingo")
    with (path := package / "locale/es.po").open("rb") as file:
        catalogue = pofile.read_po(file)
    catalogue.delete("Start a new bingo")
    catalogue["Next call"].string = ""
    catalogue["line {line}"].string = "línea {línea}"
    catalogue["line {line}, column {column}"].string = "línea {line}"
    with path.open("wb") as file:
        pofile.write_po(file, catalogue)

    environment = {**ENVIRONMENT, "PYTHONPATH": str(tmp_path)}
    done = run(sys.executable, ROOT / ".ci/catalogues.py", env=environment)
    assert done.returncode == 1
    assert "es.po: no translation for 'Home'" not in done.stderr
    assert set(done.stderr.splitlines()) >= {
        "es.po: a changed placeholder for 'line {line}'",
        "es.po: a changed placeholder for 'line {line}, column {column}'",
        "es.po: no translation for 'Next call'",
        "es.po: no translation for 'Start a new bingo'",
    }


@pytest.mark.parametrize("language", languages())
def test_a_starter_list_is_the_languages_own_and_fills_a_large_card(language):
    english = [starter["text"] for starter in starter_lists(ENGLISH)]
    for starter in starter_lists(language):
        assert (starter["text"] in english) == (language == ENGLISH), starter["name"]
        read = lists.read_list(starter["text"].encode(), "your list", Choice(), "utf-8")
        lines = starter["text"].replace("\xa0", " ").replace("\u202f", " ").splitlines()
        assert [item["name"] for item in read["items"]] == lines
        assert not read["notes"]
        assert drafts.Drafts().deal(read, 30).size == 5


@pytest.mark.parametrize("language", languages())
def test_no_ready_game_is_dropped_from_the_cards_it_is_written_for(language):
    words = lists.read_list(starter_lists(ENGLISH)[0]["text"].encode(), "your list", Choice())
    for variant in (ball_variant(75), ball_variant(90), drafts.Drafts().deal(words, 1).variant):
        with speaking(language):
            assert len(ready._games(variant)) == len(lines := ready._written(variant).splitlines())
            assert [len(g.prizes) for g in ready._games(variant)] == [
                line.rpartition(":")[2].count("+") + 1 for line in lines
            ]


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("balls", [30, 75, 80, 90])
def test_every_ball_game_has_ready_programmes(language, balls):
    programmes = ready.ready_programmes(ball_variant(balls), language)
    assert [len(each["games"]) for each in programmes[:3]] == [1, 3, 10]
