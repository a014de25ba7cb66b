"""Whatever a caller and guests do, in any order, wins are real and a restart changes nothing."""

import random

import pytest

from bingo import Deck

from hosting import Host, converse

WORDS = [*"abcdefghijk"]
SWITCHES = ["late_claims_good", "door_open", "hide_calls", "auto_mark", "self_marked", "cage"]
PATTERNS = ["line", "corners", "blackout"]


def callers_request(rng, caller):
    calls, card = caller.game["calls"], rng.randint(1, 14)
    place = rng.randint(0, len(calls))
    plan = {"prizes": rng.choices(PATTERNS, k=rng.randint(1, 3)), "cards": rng.choice(["", "1-3"])}
    choices = {
        "call": (12, {"label": rng.choice(WORDS)}),
        "undo": (2, {"place": len(calls)}),
        "redo": (1, {}),
        "reveal": (1, {"place": place or None}),
        "correct": (
            3,
            {
                "place": place,
                "was": calls[place - 1] if calls else "",
                "label": rng.choice([None, *WORDS]),
                "insert": rng.random() < 0.3,
            },
        ),
        "prize": (2, {"index": rng.randint(-1, 3)}),
        "pattern": (1, {"name": rng.choice(PATTERNS)}),
        "next_game": (1, {}),
        "go_back": (1, {}),
        "programme": (1, {"games": [plan] * rng.randint(1, 2)}),
        "check": (1, {"card": card}),
        "award": (3, {"card": card}),
        "accept": (2, {"prize": rng.randint(0, 1), "card": card}),
        "withdraw": (2, {"prize": rng.randint(0, 1), "card": card}),
        "rules": (2, {"changes": {rng.choice(SWITCHES): rng.random() < 0.5, "most_cards": 2}}),
        "sell": (1, {"cards": str(card)}),
        "take_back": (1, {"cards": str(card)}),
        "remove": (1, {"guest": card}),
        "restore": (1, {"guests": [card]}),
        "report": (1, {"format": rng.choice(["text", "csv", "json"])}),
    }
    (kind,) = rng.choices(list(choices), [weight for weight, _ in choices.values()])
    return kind, {**choices[kind][1], "sure": rng.random() < 0.7}


def guests_request(rng, phone, other):
    card = phone.you["cards"][0]["number"] if phone.you["cards"] else 0
    return rng.choice(
        [
            ("join", {"count": rng.randint(1, 2)}),
            ("claim", {}),
            ("claim", {}),
            ("mark", {"card": card, "cell": rng.randrange(9), "on": rng.random() < 0.9}),
            ("auto_mark", {"on": rng.random() < 0.5}),
            ("recover", {"code": other.you.get("code", "") * (rng.random() < 0.1)}),
        ]
    )


@pytest.mark.parametrize("seed", [1, 14, 28])
def test_a_random_night(tmp_path, seed):
    rng, tokens = random.Random(seed), [letter * 22 for letter in "abcd"]
    deck = Deck.deal(8, clues={f"{word}?": word for word in WORDS}, size=3, seed=seed)
    deck.save(tmp_path / "deck")
    wins_seen = 0

    async def look(clients):
        caller = await clients.caller_page()
        phones = [(await clients.phone(token=token)).you for token in tokens]
        return (await caller.do("report", format="json"))["text"], caller.prizes, phones

    async def play(clients):
        nonlocal wins_seen
        caller = await clients.caller_page()
        phones = [await clients.phone(token=token) for token in tokens]
        for _ in range(150):
            kind, fields = callers_request(rng, caller)
            await caller.ask(kind, **fields)
            phone, other = rng.sample(phones, 2)
            kind, fields = guests_request(rng, phone, other)
            await phone.ask(kind, game=caller.game["number"], **fields)
            await caller.do("ping")
            for entry in filter(lambda entry: entry["call"], caller.wins["list"]):
                heard = {None, *caller.desk["answers"][: entry["call"]]}
                shapes = caller.prizes["list"][entry["prize"]]["shapes"]
                for number in {winner["card"] for winner in entry["winners"]} & deck.keys():
                    cells = sum(deck[number].rows, ())
                    assert any({cells[cell] for cell in shape} <= heard for shape in shapes)
                    wins_seen += 1

    with Host(tmp_path, "deck") as host:
        for _ in range(4):
            converse(host, play)
            before = converse(host, look)
            host.restart()
            assert converse(host, look) == before
    assert wins_seen
