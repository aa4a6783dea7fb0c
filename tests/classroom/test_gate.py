"""Commands from every kind of actor, doubled, delayed and reordered, between pauses and restarts."""

import random
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.live import gate
from engine.school import School
from tests.classroom.conftest import Page, circle, seated, tables
from tests.conftest import Clock
from tests.tictacboum.playing import TIC

NOT_FOR_A_SEAT = ["end", "undo", "lock", "think", "elapse", "attend", "resume", "accept"]


class Lesson:
    """The network is a bag of messages, which come out in any order and any number of times."""

    def __init__(self, folder, seed):
        self.rng, self.clock, self.path = random.Random(seed), Clock(), Path(folder) / "preau.sqlite3"
        self.school = School(self.path, self.clock)
        self.room, chairs = self.open()
        self.tablets = seated(self.school, self.room, *chairs)
        self.desk, self.board = Page(self.school, room=self.room.code), Page(self.school, game=self.room.games[0])
        self.bag, self.done = [], set()

    @property
    def game(self):
        return self.school.rooms.game(self.room, 0).now()

    @property
    def paused(self):
        return self.school.rooms.find(self.room.code).paused

    def restart(self):
        before = self.kept(self.game)
        self.school.database.close()
        self.school = School(self.path, self.clock)
        for page in (*self.tablets, self.desk, self.board):
            page.connect(self.school)
        assert self.kept(self.game) == before

    def deliver(self):
        at = self.rng.choice([0, -1, -1, self.rng.randrange(len(self.bag))])
        page, message, meant = self.bag[at] if self.rng.random() < 0.4 else self.bag.pop(at)
        before, paused, name = self.game, self.paused, (page.client, message["n"])
        refused = page.deliver(message).get("refused")
        if refused or name in self.done:
            assert not (refused and name in self.done)
            assert (self.kept(self.game), self.paused) == (self.kept(before), paused)
        else:
            assert not (paused and page in self.tablets)
            self.done.add(name)
            self.check(page, message, meant, before)

    def step(self):
        rng, draw = self.rng, self.rng.random()
        if draw < 0.35:
            page, do, facts = self.intention()
            self.bag.append((page, page.message(do, **facts), self.meant()))
        elif draw < 0.38:
            page = rng.choice(self.tablets)
            refused = page.play(do := rng.choice(NOT_FOR_A_SEAT))
            assert refused == "not_allowed", do
        elif draw < 0.43:
            self.bag.append((self.desk, self.desk.message(rng.choice(["pause", "resume", "resume"])), None))
        elif draw < 0.45:
            self.restart()
        elif draw < 0.55:
            before = self.game
            self.clock.run(self.school.rooms.game(self.room, 0), rng.uniform(0, 4))
            assert not self.paused or self.game == before
        elif self.bag:
            self.deliver()
        assert not self.paused or self.game.due_in is None


class Circle(Lesson):
    def open(self):
        self.expected = []
        return circle(self.school, *[TIC] * 9, count_seconds=3), [(0, 1), (0, 2), (0, 3)]

    def kept(self, game):
        return game.state.round, game.state.phase, game.state.marks, game.state.debated, game.state.ballots

    def meant(self):
        return self.game.state.round, len(self.game.state.tries), self.game.state.active + 1

    def intention(self):
        rng, state = self.rng, self.game.state
        tablet = rng.choice([self.tablets[state.active], rng.choice(self.tablets)])
        word = {"word": rng.choice(["chat", "chou", "chien", "cheval", "vache", "chapimou"])}
        if state.paused:
            return self.desk, "resume", {}
        if state.phase == "debate":
            return rng.choice([(tablet, "ballot", {"accept": True}), (self.desk, "refuse", {"group": 0})])
        if state.phase == "playing":
            return rng.choice([(tablet, "word", word), (self.board, "word", word), (self.board, "good", {})])
        return rng.choice([tablet, self.board]), "light" if state.phase == "ready" else "next", {}

    def check(self, page, message, meant, before):
        state = self.game.state
        if message["do"] in ("word", "good"):
            number, attempts, child = meant
            assert (before.state.round, len(before.state.tries)) == (number, attempts)
            assert (state.debated or state.tries[-1]).child == child
            assert page in (self.board, self.tablets[child - 1])
            self.expected.append((child, message.get("word", "")))
        rounds = [finished.tries for finished in state.rounds[: state.round]]
        made = [one for attempts in (*rounds, state.tries, [state.debated]) for one in attempts if one]
        assert [(one.child, one.said.word) for one in made] == self.expected
        stored = self.school.database.rows("SELECT child_id, result FROM attempts ORDER BY n")
        assert stored == [(mark.child, mark.result) for mark in state.marks]


class Family(Lesson):
    def open(self):
        return self.school.rooms.open(tables(1, seconds=10, bots=(3,))), [(0, 0), (0, 1), (0, 2)]

    def kept(self, table):
        return table.game, table.draft.phase, table.draft.choices, table.draft.ready, table.announced

    def meant(self):
        return self.game.game.turn, self.game.draft.phase

    def intention(self):
        rng, seat = self.rng, self.rng.randrange(3)
        choice = {"seat": seat, "choice": rng.choice([(0, 0, True), (7, 0, False), (9, 0, False)])}
        tablet = self.tablets[seat]
        if self.game.draft.paused:
            return self.desk, "resume", {}
        chosen = [(tablet, "choose", choice), (self.board, "choose", choice), (tablet, "ready", {})]
        return rng.choice([*chosen * 3, (self.desk, "move_on", {"group": 0}), (self.board, "end", {})])

    def check(self, page, message, meant, before):
        table = self.game
        if meant and message["do"] != "resume":
            assert (before.game.turn, before.draft.phase) == meant
            assert table.game.turn - before.game.turn in (0, 1)
        if message["do"] == "choose":
            wanted = [
                message["choice"][::2] if p == message["seat"] else before.draft.choices[p][:3:2] for p in range(3)
            ]
            assert [choice[:3:2] for choice in table.draft.choices[:3]] == wanted
            assert 3 not in table.undecided


def run(lesson, seed):
    with tempfile.TemporaryDirectory() as folder:
        played = lesson(folder, seed)
        try:
            for _ in range(300):
                played.step()
        finally:
            played.school.database.close()
    return len(played.done)


@pytest.mark.parametrize("lesson", [Circle, Family])
@settings(max_examples=12)
@given(seed=st.integers(0, 10**6))
def test_nothing_counts_twice_or_for_the_wrong_child_nothing_is_lost_and_a_paused_room_stands_still(lesson, seed):
    assert run(lesson, seed) > 5


@pytest.mark.parametrize("lesson", [Circle, Family])
@pytest.mark.parametrize(
    "lax",
    [
        lambda verbs, actor, command, moment, receipts, paused: (verbs, actor, command, moment, lambda _: None, paused),
        lambda verbs, *rest: ({do: verb._replace(aim=()) for do, verb in verbs.items()}, *rest),
        lambda *arguments: (*arguments[:5], False),
    ],
    ids=["no receipts", "no aim", "no pause"],
)
def test_that_property_fails_if_the_gate_skips_a_question(lesson, lax, monkeypatch):
    admits = gate.admits
    monkeypatch.setattr(gate, "admits", lambda *given: admits(*lax(*given)))
    with pytest.raises(AssertionError):
        for seed in range(20):
            run(lesson, seed)


def test_presses_that_outrun_the_screen_all_count_unless_someone_else_played_between(store):
    game_id = circle(store, mode="oral").games[0]
    board, other = Page(store, game=game_id), Page(store, game=game_id)
    board.play("light")
    presses = [board.message("good", after=board.sent) for _ in range(5)]
    assert [board.deliver(press).get("refused") for press in presses[:3]] == [None] * 3
    other.play("good")
    assert [board.deliver(press).get("refused") for press in presses[3:]] == ["stale"] * 2
    assert board.view["attempts"] == 4
