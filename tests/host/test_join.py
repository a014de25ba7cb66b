"""`bingo join`, against a real host."""

import socket
from concurrent.futures import ThreadPoolExecutor

from bingo import Deck

from helpers.hosting import Host, converse
from helpers.support import BINGO, SPEC_CARD, Terminal, assert_refused, bingo


def act(host, times=1, kind="call"):
    async def session(clients):
        caller = await clients.caller()
        for _ in range(times):
            await caller.advance(kind)

    converse(host, session)


def test_it_shows_the_linux_screen_survives_a_restart_and_claims_by_itself(tmp_path):
    def screen(calls):
        output = bingo(1063, SPEC_CARD, stdin="x" * calls).stdout
        return output[output.rindex("CallList:") :].partition("enter any")[0]

    with (
        Host(tmp_path, "--seed", 1063, "--pattern", "linux", "--own-cards") as host,
        Terminal(*BINGO, "join", host.url, SPEC_CARD, "--name", "Ada") as terminal,
    ):
        terminal.wait_for("\x1b[2J" + screen(0))
        act(host, 4)
        terminal.wait_for(screen(4))
        host.kill()
        terminal.wait_for("Connection lost")
        host.start()
        act(host, 43)
        terminal.wait_for(screen(47))
        wins = converse(host, lambda clients: clients.caller()).round["wins"]
        assert [(win["name"], win["call"]) for win in wins] == [("Ada", 47)]
        act(host, kind="new_round")
        terminal.wait_for("round 2")
        terminal.type("q\n")
        assert terminal.finish() == 0


def test_a_late_script_waits_for_the_caller_and_ends_when_it_wins(tmp_path):
    async def accept(clients):
        caller = await clients.caller_page()
        await caller.until(lambda: caller.desk["claims"])
        await caller.do("accept", prize=0, card=1)

    Deck.deal(1, words=list("abcdefgh"), size=3).save(tmp_path / "deck")
    with Host(tmp_path, "deck") as host, ThreadPoolExecutor() as pool:
        act(host, 8)
        joining = pool.submit(bingo, "join", host.url.removeprefix("http://"))
        converse(host, accept)
        done = joining.result()
    assert (done.returncode, done.stderr) == (0, "")
    assert "Your claim is waiting for the caller." in done.stdout
    assert done.stdout.endswith("WINNER\n")
    assert "(a)" in done.stdout and "\x1b" not in done.stdout


def test_refusals(tmp_path):
    with Host(tmp_path) as host:
        assert_refused(bingo("join", host.url, SPEC_CARD), 8, "not allow own cards")
        assert_refused(bingo("join", host.url, "--name", "x" * 25), 8, "24")
        assert_refused(bingo("join", host.url, "missing"), 3, "missing")
    assert_refused(bingo("join", "ftp://127.0.0.1"), 1, "not an address")
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        assert_refused(bingo("join", f"127.0.0.1:{unheard.getsockname()[1]}"), 8, "no bingo host")


def test_long_words_fit_the_terminal_and_a_different_session_is_not_joined(tmp_path):
    words = [f"Distributed Ledger Technology {n}" for n in range(24)]
    Deck.deal(1, words=words).save(tmp_path / "deck")
    with Host(tmp_path, "deck") as host, Terminal(*BINGO, "join", host.url) as terminal:
        terminal.wait_for("to quit)")
        assert max(map(len, terminal.text.splitlines())) <= 80
        host.kill()
        with Host(tmp_path, "--port", host.url.split(":")[2].strip("/")):
            assert terminal.finish() == 8
    assert "a different session" in terminal.text
