"""Whatever a caller and guests do, in any order, the six rules hold."""

import contextlib
import itertools
import random
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bingo import Deck
from bingo.errors import UsageError
from bingo.host.night import opening
from bingo.model.ranges import Ranges

from nights import Evening, Phone
from support import lines_of

WORDS = [*"abcdefghijk"]
DECK = Deck.deal(6, words=WORDS, size=3, seed=1)
PAPER, ON_PHONES = [1, 2], [6, 5, 4]
CARDS = st.sampled_from(PAPER + ON_PHONES)
JACKPOT = {"reward": "£100", "within": 6, "otherwise": "£10"}
PLACES = st.integers(0, len(WORDS))


def shapes(rows, pattern):
    corners = [row[column] for row in (rows[0], rows[-1]) for column in (0, -1)]
    found = {"line": lines_of(rows), "corners": [corners], "blackout": [sum(rows, ())]}
    return [set(shape) - {None} for shape in found[pattern]]


def completed(card, pattern, calls):
    return [shape for shape in shapes(DECK[card].rows, pattern) if shape <= set(calls)]


class Said(NamedTuple):
    call: int
    is_good: bool


class Oracle:
    """One game as the room saw it, for as long as no call has been changed for good."""

    def __init__(self, patterns, is_strict):
        self.patterns, self.is_strict = patterns, is_strict
        self.calls = []
        self.claims = [{} for _ in patterns]
        self.withdrawn = [set() for _ in patterns]
        self.had_a_chance = [set() for _ in patterns]

    def places(self, prize):
        good = {card: said.call for card, said in self.claims[prize].items() if said.is_good}
        order = sorted(set(good.values()))
        return {card: (order.index(call) + 1, call) for card, call in good.items()}

    def won_on(self, prize):
        return min((call for _, call in self.places(prize).values()), default=None)

    def is_over(self, prize):
        return self.won_on(prize) not in (None, len(self.calls))

    def playing_for(self):
        last = len(self.patterns) - 1
        return next((prize for prize in range(last) if not self.is_over(prize)), last)

    def open_prizes(self):
        prizes = range(len(self.patterns))
        return [p for p in prizes if p == self.playing_for() or self.won_on(p) == len(self.calls)]

    def has(self, card, prize):
        return completed(card, self.patterns[prize], self.calls)

    def call(self, label):
        for prize in self.open_prizes():
            self.had_a_chance[prize] |= {card for card in DECK if self.has(card, prize)}
        self.calls.append(label)

    def is_in_time(self, card, prize):
        is_new = any(self.calls[-1] in shape for shape in self.has(card, prize))
        is_prompt = is_new or card not in self.had_a_chance[prize]
        return not self.is_strict or (is_prompt and not self.is_over(prize))

    def is_good(self, card, prize):
        return card in self.places(prize)

    def claimable(self, card):
        return [
            prize
            for prize in self.open_prizes()
            if self.has(card, prize)
            and not (self.is_good(card, prize) or card in self.withdrawn[prize])
        ]

    def would_come_first(self, card):
        return any(self.is_in_time(card, p) and not self.is_over(p) for p in self.claimable(card))

    def claim(self, card):
        for prize in self.claimable(card):
            self.claims[prize][card] = Said(len(self.calls), self.is_in_time(card, prize))


class AnyNight(RuleBasedStateMachine):
    @initialize(
        patterns=st.sampled_from([["line"], ["line", "corners"], ["line", "corners", "blackout"]]),
        is_strict=st.booleans(),
        opening=st.permutations(WORDS),
    )
    def open_the_doors(self, patterns, is_strict, opening):
        self.folder = tempfile.TemporaryDirectory()
        self.caller = Evening(Path(self.folder.name, "night"), DECK, sold=Ranges.of(PAPER))
        self.phones = {card: self.caller.phone(f"Guest {card}") for card in ON_PHONES}
        for phone in self.phones.values():
            phone.do("auto_mark", on=True)
        self.caller.rules(late_claims_good=not is_strict)
        self.patterns, self.is_strict, self.order, self.past = patterns, is_strict, opening, []
        self.plan()
        self.begin()

    def plan(self):
        self.caller.plan({"pattern": self.patterns[0], **JACKPOT}, *self.patterns[1:])

    def begin(self):
        self.oracle = Oracle(self.patterns, self.is_strict)
        self.calls, self.undone = [], []
        self.standing_claims = set()
        self.hidden = set()
        self.draws = {}  # the card, by the prize and who tied
        for _ in range(4):
            self.call(0)

    def teardown(self):
        if hasattr(self, "caller"):
            before = self.everything()
            self.caller.restart()
            after = self.everything()
            self.caller.close()
            self.folder.cleanup()
            assert after == before

    def everything(self):
        phones = [phone.you for phone in self.phones.values()]
        return self.caller.report(), self.caller.seen_by_the_room(), self.caller.desk, phones

    def places(self):
        prizes = self.caller.report()["games"][-1]["prizes"]
        return [{w["card"]: (w["place"], w["call"]) for w in prize["winners"]} for prize in prizes]

    def uncalled(self, index):
        left = [word for word in self.order if word not in self.calls]
        return left[index % len(left)]

    def note_calls(self, calls):
        self.calls = calls
        self.undone = [label for label in self.undone if label not in calls]

    def has_balls_left(self):
        return len(self.calls) < len(WORDS)

    @precondition(has_balls_left)
    @rule(index=PLACES)
    def call(self, index):
        if self.undone and index % 2:
            label = self.caller.draw()
            assert label == self.undone[-1]
        else:
            self.caller.call(label := self.uncalled(index))
        self.note_calls([*self.calls, label])
        self.interval = None
        if self.oracle:
            self.oracle.call(label)

    @precondition(has_balls_left)
    @rule(index=PLACES)
    def call_without_showing(self, index):
        undone = self.undone
        self.caller.rules(hide_until_revealed=True)
        self.call(index)
        self.caller.rules(hide_until_revealed=False)
        self.hidden |= {self.calls[-1]} - {*undone}

    @precondition(lambda self: self.hidden & {*self.calls})
    @rule(index=PLACES)
    def reveal(self, index):
        place = index % (len(self.calls) + 1)
        self.caller.do("reveal", place=place or None)
        self.hidden -= {self.calls[place - 1]} if place else {*self.calls}

    @rule(minutes=st.sampled_from([None, 10]))
    def start_or_end_an_interval(self, minutes):
        if self.interval:
            self.caller.do("end_interval")
        else:
            self.caller.do("interval", message="Tea", minutes=minutes)
        self.interval = None if self.interval else "Tea"

    def ties(self):
        firsts = (sorted(c for c in won if won[c][0] == 1) for won in self.places())
        return [(prize, *cards) for prize, cards in enumerate(firsts) if cards[1:]]

    @precondition(ties)
    @rule(index=PLACES)
    def draw_for_a_tie_or_share_it(self, index):
        before, ties = self.places(), self.ties()
        tie = prize, *among = ties[index % len(ties)]
        self.caller.settle_tie("share_tie" if tie in self.draws else "draw_tie", prize)
        if not self.draws.pop(tie, None):
            draw = self.caller.report()["games"][-1]["prizes"][prize]["draws"][-1]
            self.draws[tie] = draw["drawn"]["card"]
            assert self.draws[tie] in among
        assert self.places() == before

    @rule(card=st.sampled_from(ON_PHONES))
    def press_bingo(self, card):
        phone, before = self.phones[card], self.places()
        was_prompted = phone.headline == "Press BINGO!"
        with contextlib.suppress(UsageError):
            phone.claim()
        firsts = [
            [prize.get(card, (None,))[0] == 1 for prize in places]
            for places in (before, self.places())
        ]
        has_won = firsts[0] != firsts[1]
        assert has_won == was_prompted or (has_won and self.hidden & {*DECK[card].cells})
        if self.oracle:
            self.oracle.claim(card)

    @precondition(has_balls_left)
    @rule(index=PLACES, cards=st.lists(st.sampled_from(ON_PHONES), max_size=3))
    def call_and_hear_claims(self, index, cards):
        self.call(index)
        for card in cards:
            self.press_bingo(card)

    @rule(card=st.sampled_from(PAPER))
    def announce(self, card):
        prize = self.caller.prizes["current"]
        if not completed(card, self.patterns[prize], self.calls):
            assert "does not have" in self.caller.refusal("award", prize=prize, card=card)
            return
        self.caller.do("award", prize=prize, card=card, sure=True)
        assert card in self.places()[prize]
        self.standing_claims.add((prize, card))
        if self.oracle and card in self.oracle.withdrawn[prize]:
            self.oracle = None
        elif self.oracle and not self.oracle.is_good(card, prize):
            self.oracle.claims[prize][card] = Said(len(self.calls), True)

    @rule(card=CARDS, prize=st.integers(0, 1))
    def rule_a_tie(self, card, prize):
        prize %= len(self.patterns)
        first = {c for c, (place, _) in self.places()[prize].items() if place == 1}
        if first and completed(card, self.patterns[prize], self.calls):
            self.caller.do("tie", prize=prize, card=card)
            now_first = {c for c, (place, _) in self.places()[prize].items() if place == 1}
            assert now_first >= first | {card}
            if self.oracle and card not in first:
                self.oracle.claims[prize][card] = Said(self.oracle.won_on(prize), True)
                self.oracle.withdrawn[prize].discard(card)

    @rule(index=PLACES)
    def withdraw(self, index):
        if wins := [(prize, card) for prize, won in enumerate(self.places()) for card in won]:
            prize, card = wins[index % len(wins)]
            self.caller.do("withdraw", prize=prize, card=card, sure=True)
            assert card not in self.places()[prize]
            self.standing_claims.discard((prize, card))
            if self.oracle and self.oracle.won_on(prize) == len(self.calls):
                del self.oracle.claims[prize][card]
                self.oracle.withdrawn[prize].add(card)
            else:
                self.oracle = None

    @precondition(lambda self: len(self.calls) > 1)
    @rule(kind=st.sampled_from(["undo", "remove", "replace", "swap"]), index=PLACES)
    def stray_and_come_back(self, kind, index):
        caller, before = self.caller, (self.places(), self.caller.prizes)
        place = 1 + index % (len(self.calls) - 1)
        label, count = self.calls[place - 1], len(self.calls) - place + 1
        spare = [word for word in WORDS if word not in self.calls + self.undone]
        if kind == "undo":
            caller.undo(count)
            assert [caller.draw() for _ in range(count)] == self.calls[place - 1 :]
            self.interval = None
        elif kind == "remove":
            caller.correct(place, None)
            caller.correct(place, label, insert=True)
            self.hidden.discard(label)
        else:
            caller.correct(place, spare[0] if spare and kind == "replace" else self.calls[-1])
            caller.correct(place, label)
            self.hidden -= {label} if spare and kind == "replace" else set()
        assert (self.places(), caller.prizes) == before

    @precondition(lambda self: self.calls)
    @rule()
    def undo(self):
        before = self.places()
        self.caller.undo()
        self.oracle = None
        self.undone.append(self.calls.pop())
        for was, now in zip(before, self.places(), strict=True):
            for one, other in itertools.combinations(now.keys() & was.keys(), 2):
                assert now[one][0] != now[other][0] or was[one][0] == was[other][0]

    @precondition(lambda self: self.calls and self.has_balls_left())
    @rule(index=PLACES, other=PLACES, removes=st.booleans(), adds=st.booleans())
    def correct(self, index, other, removes, adds):
        index %= len(self.calls)
        new = [self.uncalled(other)] * (adds or not removes)
        self.caller.correct(index + 1, new[0] if new else None, insert=not removes)
        self.hidden -= {*new, *self.calls[index : index + removes]}
        self.note_calls([*self.calls[:index], *new, *self.calls[index + removes :]])
        self.oracle = None

    @precondition(lambda self: not (self.oracle and self.has_balls_left()))
    @rule()
    def next_game(self):
        self.past = self.caller.report()["games"]
        self.caller.do("next_game", sure=True)
        self.plan()
        assert [phone.headline for phone in self.phones.values()] == [None] * len(ON_PHONES)
        self.begin()

    @invariant()
    def no_ball_is_lost(self):
        assert (self.caller.labels, self.caller.desk["undone"]) == (self.calls, self.undone[::-1])

    @invariant()
    def wins_are_real_and_none_vanishes(self):
        places = self.places()
        for pattern, won in zip(self.patterns, places, strict=True):
            assert all(completed(card, pattern, self.calls) for card in won)
        for prize, card in self.standing_claims:
            assert (card in places[prize]) == bool(
                completed(card, self.patterns[prize], self.calls)
            )

    @invariant()
    def past_games_stay_as_they_were(self):
        assert self.caller.report()["games"][:-1] == self.past

    @invariant()
    def screens_show_the_present(self):
        places, shown = self.places(), self.caller.wins["list"]
        on_board = {(w["prize"], who["card"], w["place"]) for w in shown for who in w["winners"]}
        assert on_board == {(p, c, won[c][0]) for p, won in enumerate(places) for c in won}
        board = self.caller.view("game", "board")
        assert board["calls"] == ["" if x in self.hidden else x for x in self.calls]
        assert self.caller.view("interval", "board").get("message") == self.interval
        known = {*self.calls} - self.hidden
        for card, phone in self.phones.items():
            you, cells = phone.you, DECK[card].cells
            assert {cells[cell] for cell in you["cards"][0]["marks"]} == {*cells} & known
            if (you["notice"] or {}).get("headline") == "You won!":
                assert any(won.get(card, (None,))[0] == 1 for won in places)

    @invariant()
    def rewards_follow_the_calls_and_the_draw(self):
        drawn = next((self.draws.get(tie) for tie in self.ties() if tie[0] == 0), None)
        for win in self.caller.report()["games"][-1]["prizes"][0]["winners"]:
            reward = "£100" if win["call"] <= 6 else "£10"
            assert win["reward"] == reward * (win["place"] == 1 and drawn in (None, win["card"]))

    @precondition(lambda self: self.oracle)
    @invariant()
    def the_night_agrees_with_the_oracle(self):
        assert self.places() == list(map(self.oracle.places, range(len(self.patterns))))
        assert self.caller.prizes["current"] == self.oracle.playing_for()
        for card, phone in self.phones.items():
            prompted, would_win = bool(phone.you["to_claim"]), self.oracle.would_come_first(card)
            assert prompted == would_win or (would_win and self.hidden & {*DECK[card].cells})


TestAnyNight = AnyNight.TestCase
TestAnyNight.settings = settings(
    max_examples=60,
    stateful_step_count=30,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)

SWITCHES = ["late_claims_good", "door_open", "hide_calls", "hide_until_revealed", "auto_mark"]
PLAYS = ["drawn", "drawn", "cage", "self_marked"]
PATTERNS = ["line", "corners", "blackout"]


def callers_request(rng, caller):
    calls, card = caller.game["calls"], rng.randint(1, 14)
    place = rng.randint(0, len(calls))
    plan = {"prizes": rng.choices(PATTERNS, k=rng.randint(1, 3)), "cards": rng.choice(["", "1-3"])}
    plan["prizes"][0] = {"pattern": plan["prizes"][0], **JACKPOT}
    tie = rng.choice(caller.desk["ties"] or [{}])
    switch = {rng.choice(SWITCHES): rng.random() < 0.5, "play": rng.choice(PLAYS)}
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
        "award": (3, {"prize": rng.randint(0, 1), "card": card}),
        "tie": (1, {"prize": rng.randint(0, 1), "card": card}),
        "forget": (1, {}),
        "draw_tie": (2, tie),
        "share_tie": (1, tie),
        "interval": (1, {"message": "Tea", "minutes": rng.choice([None, 0, 5])}),
        "end_interval": (1, {}),
        "accept": (2, {"prize": rng.randint(0, 1), "card": card}),
        "withdraw": (2, {"prize": rng.randint(0, 1), "card": card}),
        "rules": (2, {"changes": {**switch, "most_cards": 2}}),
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


@pytest.mark.parametrize("seed", [2, 14, 28])
def test_any_requests_leave_real_wins_and_a_night_that_restarts_the_same(open_evening, seed):
    rng, wins_seen = random.Random(seed), 0
    entries = {"words": WORDS} if seed == 2 else {"clues": {f"{word}?": word for word in WORDS}}
    deck = Deck.deal(8, **entries, size=3, seed=seed)
    caller = open_evening(deck)
    phones = [Phone(caller, token) for token in "abcd"]

    def look():
        return caller.report(), caller.seen_by_the_room(), caller.desk, [p.you for p in phones]

    for step in range(1, 601):
        phone, other = rng.sample(phones, 2)
        for sender, (kind, fields) in [
            (caller, callers_request(rng, caller)),
            (phone, guests_request(rng, phone, other)),
        ]:
            with contextlib.suppress(UsageError):
                sender.do(kind, **fields)
        for entry in filter(lambda entry: entry["call"] and not entry["game"], caller.wins["list"]):
            heard = {None, *caller.labels}
            pattern = caller.prizes["list"][entry["prize"]]["name"]
            for number in {winner["card"] for winner in entry["winners"]} & deck.keys():
                assert any(shape <= heard for shape in shapes(deck[number].rows, pattern))
                wins_seen += 1
        if step % 150 == 0:
            caller.do("check", card=None)
            before = look()
            caller.restart()
            assert look() == before
    assert wins_seen


@pytest.mark.parametrize("seed", range(2))
def test_numbers_that_were_read_back_win_while_they_are_called(open_evening, seed):
    rng, balls = random.Random(seed), range(1, 9)
    caller = open_evening(opening.just_calling(30).deck, just_call=True)
    announced, past, wins_seen = {}, [], 0
    for step in range(1, 301):
        calls, prize = caller.labels, caller.prizes["current"]
        kind, fields = callers_request(rng, caller)
        if fields.get("label"):
            fields["label"] = str(rng.choice(balls))
        if kind in ("award", "tie") and len(calls) >= 3:
            numbers, name = rng.sample(calls, 3), f"Guest {step}"
            text = " ".join(map(str, numbers))
            caller.do(kind, prize=prize, card=text, name=name, sure=True)
            announced[name] = numbers
        elif kind == "withdraw" and (claims := caller.desk["claims"]):
            claim = rng.choice(claims)
            with contextlib.suppress(UsageError):
                caller.do(kind, prize=claim["prize"], card=claim["card"], sure=True)
            announced.pop(claim["name"], None)
        elif kind == "next_game":
            past, announced = caller.report()["games"], {}
            caller.do(kind, sure=True)
        elif kind != "go_back":
            with contextlib.suppress(UsageError):
                caller.do(kind, **fields)
        *earlier, game = caller.report()["games"]
        winners = {win["name"] for prize in game["prizes"] for win in prize["winners"]}
        assert winners == {name for name in announced if {*announced[name]} <= {*caller.labels}}
        assert winners == {who["name"] for w in caller.wins["list"] for who in w["winners"]}
        assert earlier == past
        wins_seen += len(winners)
        if step % 100 == 0:
            caller.do("check", card=None)
            before = caller.report(), caller.seen_by_the_room(), caller.desk
            caller.restart()
            assert (caller.report(), caller.seen_by_the_room(), caller.desk) == before
    assert wins_seen
