"""What follows its reader's language, what follows the bingo's, and what stays English."""

import datetime

from bingo import report
from bingo.host.host import Host
from bingo.language import catalogue, speaking
from bingo.session.store import UnsavedError

from helpers import hosting
from helpers.hosting import converse

ANIMALS = "Badger Dolphin Falcon Fox Hare Heron Koala Lynx Otter Owl Panda Puffin Robin Wren"


def test_only_the_reports_text_is_in_the_readers_language(caller):
    caller.twins("Ann")
    caller.session.room.opened = datetime.datetime(2026, 3, 9, 19, 30).timestamp()
    english = {kind: caller.report(kind) for kind in ("text", "json", "csv")}
    with speaking("es"):
        assert "9 de marzo de 2026" in caller.report("text")
        assert caller.report("json") == english["json"]
        assert caller.report("csv") == english["csv"]
    assert "2026-03-09" in english["text"]
    assert report.page(caller.session)["date"] == "9 March 2026"


def test_a_failed_write_is_told_to_each_reader_in_their_own_language(caller, monkeypatch):
    warnings = []
    host = Host(caller.session, caller.host.network, warnings.append)
    for language in ("es", "de"):
        with speaking(language):
            host.report(UnsavedError("a.state", "EIO"))
    assert warnings == [host.alert] == ["cannot write a.state: EIO"]
    with speaking("fr"):
        words = catalogue().words._catalog
        monkeypatch.setitem(words, "cannot write {file}: {cause}", "{file} : échec ({cause})")
        assert host.alert == "a.state : échec (EIO)"


def test_a_made_up_name_is_in_the_bingos_language_and_not_the_phones(caller):
    with speaking("de"):
        caller.phone("")
    (guest,) = caller.session.room.guests.values()
    assert guest.name.split()[1] in ANIMALS.split()


def test_protocol_1_stays_english_whatever_its_hello_says(tmp_path, deck):
    async def conversation(clients):
        caller = await clients.hello(role="caller", key=clients.host.key, language="es")
        return await caller.ask("undo", step=caller.round["step"])

    with hosting.Host(tmp_path, "deck", "--language", "es") as host:
        assert converse(host, conversation)["message"] == "there is no call to undo"
