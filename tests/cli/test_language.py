"""Giving a deck or a session a language from the command line, which itself stays in English."""

import pytest

from bingo import Deck

from helpers.support import assert_refused, bingo

pytest.importorskip("babel", reason="the print and host extras are not installed")


def test_a_deck_keeps_its_language_until_it_is_changed_or_cleared(tmp_path):
    deck = tmp_path / "deck"
    assert "Dealt 2 cards" in bingo("deal", 2, "-o", deck, "--language", "ES-mx").stdout
    shown = bingo("show", deck, 1)
    assert shown.stderr == "The deck's language is es.\n"
    for flags, language in [(["--footer", "Hi"], "es"), (["--language", "de"], "de")]:
        bingo("deal", "--from", deck, "-o", deck, "--force", *flags)
        assert Deck.load(deck).look.language == language
    bingo("deal", "--from", deck, "-o", deck, "--force", "--language", "")
    plain = bingo("show", deck, 1)
    assert (plain.stdout, plain.stderr) == (shown.stdout, "")


@pytest.mark.parametrize("code", ["elvish", "_es"])
def test_an_unknown_language_deals_nothing(tmp_path, code):
    done = bingo("deal", 2, "-o", "deck", "--language", code, cwd=tmp_path)
    assert_refused(done, 1, "the languages are en, de, es", f'"{code}"')
    assert not list(tmp_path.iterdir())


def test_a_session_has_the_language_asked_for_or_its_decks_or_its_last(tmp_path):
    from helpers.hosting import Host, converse

    def language_with(*flags):
        with Host(tmp_path, "deck", *flags) as host:
            assert "Caller:" in host.banner and " session " in host.banner
            caller = converse(host, lambda clients: clients.caller_page())
            return caller.desk["sound"]["language"]

    Deck.deal(5, seed=1).save(tmp_path / "deck")
    refused = bingo("host", "deck", "--port", 0, "--language", "elvish", cwd=tmp_path)
    assert_refused(refused, 1, '"elvish"')
    assert [path.name for path in tmp_path.iterdir() if path.suffix != ".lock"] == ["deck"]
    assert language_with("--language", "de") == "de"
    assert language_with() == "de"
    Deck.deal(5, seed=1, language="es").save(tmp_path / "deck", overwrite=True)
    assert language_with() == "es"
    assert language_with("--language", "en") == "en"
