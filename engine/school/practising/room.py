"""The one place where a class's practice changes. A change is committed before any screen hears of it."""

import datetime
import threading
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from engine.activity import DESK, Actor, Command, Verb
from engine.errors import RefusalError
from engine.exercises import registry
from engine.files import documents
from engine.learning.practice_settings import PRACTICE_SETTINGS, PracticeSettings
from engine.live import gate
from engine.live.game import Clock
from engine.live.joined import JoinedTablets
from engine.live.rooms import Rooms
from engine.practice import album
from engine.practice.asked import Asked
from engine.practice.run import Run
from engine.practice.set_charts import SetCharts
from engine.practice.turns import Sitting, Turn, Way, new_run_id
from engine.reading import library
from engine.school.practising import runs
from engine.school.practising.bomb import ClassBomb
from engine.school.practising.calls import Calls
from engine.store import attempts, finer_spellings
from engine.store import runs as stored_runs
from engine.store.shelves import Shelf
from engine.store.store import Store

_ON_THIS_PROMPT = ("run", "answers", "corrected")
# A command that comes twice no longer fits its aim, so none needs a receipt.
_VERBS = {
    "sit": Verb(("seat",)),
    "other_name": Verb(("seat",)),
    "answer": Verb(("seat",), aim=_ON_THIS_PROMPT),
    "next": Verb(("seat",), aim=_ON_THIS_PROMPT),
    "leave": Verb(("seat",), aim=("run",)),
    "light": Verb(("desk",), aim=("round",)),
    "stop": Verb(("desk",), aim=("round",)),
    **dict.fromkeys(("calm", "free", "go_round_again"), Verb(("desk",))),
}
_NOBODY = dict.fromkeys(_ON_THIS_PROMPT, "")
_SITTING, _TURN = "practice", "practice-turn-"
# A longer silence counts for only this much of a child's turn.
_LONGEST_PAUSE = 30
_ASLEEP_SECONDS = 5


@dataclass(frozen=True)
class _Answer:
    """The places of the choices that were touched, in order."""

    picked: Annotated[tuple[Annotated[int, Field(ge=0)], ...], Field(min_length=1, max_length=12)]
    seconds: Annotated[float, Field(ge=0, allow_inf_nan=False)]


def _today() -> str:
    return datetime.date.today().isoformat()


def _is_the_same_work(before: SetCharts | None, now: SetCharts | None) -> bool:
    """Reading, both times, or the same lesson on charts."""
    return before.asks_the_same_as(now) if before and now else before is now


class PracticeRoom:
    """A tablet is named by the digest of its token. `present` gives the children of a class who are here today."""

    def __init__(self, store: Store, rooms: Rooms, clock: Clock, present: Callable[[int], list[int]]) -> None:
        self._store = store
        self._rooms = rooms
        self._clock = clock
        self.present = present
        self.tablets = JoinedTablets(store.database)
        self.lock = threading.RLock()
        # Among the drafts, which no backup holds and which erasing cleans.
        self._sittings = Shelf(store.database, store.drafts.shelf, Sitting)
        self._stored_turns = Shelf(store.database, store.drafts.shelf, Turn)
        self._sitting = self._sittings.get(_SITTING)
        stored = (self._stored_turns.get(name) for name in store.drafts.names() if name.startswith(_TURN))
        self._turns = {turn.child: turn for turn in stored if turn}
        self._runs: dict[str, Run] = {}
        self._calls = Calls(self.is_awake)
        self._rooms_known: dict[str, set[str]] = {}
        self._heard_at: dict[str, float] = {}
        self._acted_at: dict[int, float] = {}
        self.bomb = ClassBomb(clock)

    @property
    def sitting(self) -> Sitting | None:
        """Today's, even once it is closed."""
        return self._sitting if self._sitting and self._sitting.day == _today() else None

    @property
    def last_way_of_reading(self) -> Way:
        """On whatever day. A lesson on charts is not a way of reading."""
        return "bomb" if self._sitting and self._sitting.way == "bomb" else "turns"

    def _open_sitting(self) -> Sitting:
        if self.sitting is None or not self.sitting.is_open:
            raise RefusalError("room_closed")
        return self.sitting

    def turns(self) -> dict[int, Turn]:
        return dict(self._turns) if self.sitting else {}

    def turn_on(self, tablet: str) -> Turn | None:
        return next((turn for turn in self.turns().values() if turn.tablet == tablet), None)

    def run_of(self, turn: Turn) -> Run:
        run = self._runs.get(turn.run_id)
        if run is None or len(run.answers) < turn.answers:
            run = self._runs[turn.run_id] = runs.resumed(self._store, turn.child, turn.run_id)
        return run

    def settings(self, class_id: int) -> PracticeSettings:
        """Every child of the class has an animal."""
        with self.lock:
            stored = runs.settings_of(self._store, class_id)
            settings = album.with_animals(stored, self._store.classes.children(class_id))
            if settings != stored:
                self._store.shelf(PRACTICE_SETTINGS).put(str(class_id), settings)
            return settings

    def keep_settings(self, class_id: int, settings: PracticeSettings) -> None:
        """They hold from each child's next question."""
        with self.lock:
            self._store.shelf(PRACTICE_SETTINGS).put(str(class_id), settings)
            self._runs.clear()
        self._rooms.tell_every_screen()

    def _keep(self, turn: Turn) -> None:
        self._stored_turns.put(f"{_TURN}{turn.child}", turn)
        self._turns[turn.child] = turn

    def _drop(self, child: int) -> None:
        self._stored_turns.delete(f"{_TURN}{child}")
        self._runs.pop(self._turns.pop(child).run_id, None)

    def _keep_sitting(self, sitting: Sitting) -> None:
        self._sittings.put(_SITTING, sitting)
        self._sitting = sitting

    def _new_turn(self, child: int, tablet: str) -> Turn:
        return Turn(child, new_run_id(), tablet, stored_runs.count(self._store.database, child, album.LEAST_ANSWERS))

    def open(self, class_id: int, way: Way, charts: SetCharts | None = None) -> None:
        """The same class goes on where it was: its children keep their tablets, and who has had a turn is kept."""
        with self.lock:
            present = self.present(class_id)
            if not present:
                raise RefusalError("nobody_present")
            before = self.sitting if self.sitting and self.sitting.class_id == class_id else None
            self._runs.clear()
            is_the_same_work = before is not None and _is_the_same_work(before.charts, charts)
            goes_on = before is not None and before.is_open and before.way == way and is_the_same_work
            text = before.text if before and goes_on else ""
            had_a_turn = before.had_a_turn if before and is_the_same_work else ()
            rooms = tuple(self._rooms.all())
            self._keep_sitting(Sitting(class_id, way, _today(), True, rooms, had_a_turn, text, charts))
            if not goes_on:
                staying = [turn for turn in self._turns.values() if before and turn.is_under_way]
                for child in list(self._turns):
                    self._drop(child)
                for turn in staying:
                    self._seat(self._new_turn(turn.child, turn.tablet))
                self._calls = Calls(self.is_awake)
                self.bomb.put_out()
        if charts is None:
            threading.Thread(target=self._warm_up, args=[present[0]], daemon=True).start()
        self._rooms.tell_every_screen()

    def games_of_tablets(self, games: Collection[str]) -> dict[str, str]:
        """By tablet, which of these games it has a seat at, in a room that is still open."""
        return {
            tablet: room.games[chair.group]
            for room in self._rooms.all().values()
            for tablet, chair in room.holders.items()
            if room.games[chair.group] in games
        }

    def set_charts(self, class_id: int, charts: SetCharts) -> None:
        """Opens that lesson. If it is under way already, each child goes on where they were."""
        charts.check()
        with self.lock:
            sitting = self.sitting
            running = sitting.charts if sitting and sitting.is_open and sitting.class_id == class_id else None
            if running and running.asks_the_same_as(charts):
                by_tablet = running.by_tablet
            else:
                by_tablet = self.games_of_tablets(charts.games)
            self.open(class_id, "charts", replace(charts, by_tablet=by_tablet))

    def give_a_game(self, child: int, game_id: str | None) -> None:
        """It holds from the child's next question. With None, they get the usual game."""
        with self.lock:
            sitting = self._open_sitting()
            if sitting.charts is None or game_id not in (None, *sitting.charts.games):
                raise RefusalError("stale")
            by_child = {other: game for other, game in sitting.charts.by_child.items() if other != child}
            if game_id:
                by_child[child] = game_id
            self._keep_sitting(replace(sitting, charts=replace(sitting.charts, by_child=by_child)))

    def set_text(self, class_id: int, title: str) -> None:
        """Opens the turns. Each child gets that text next, and those who have had their turn are called again."""
        if library.titled(title) is None:
            raise RefusalError("no_such_text", title=title)
        self.open(class_id, "turns")
        with self.lock:
            sitting = self._open_sitting()
            if sitting.text != title:
                self._keep_sitting(replace(sitting, text=title, had_a_turn=()))
        self._rooms.tell_every_screen()

    def withdraw_text(self) -> None:
        """A child who has begun it finishes it."""
        with self.lock:
            if self.sitting:
                self._keep_sitting(replace(self.sitting, text=""))

    def _warm_up(self, child: int) -> None:
        with suppress(RefusalError):
            runs.warm_up(self._store, child)

    def close(self) -> None:
        """Each child who is at work is shown their album."""
        with self.lock:
            for turn in self.turns().values():
                self._end(turn)
            if self.sitting:
                self._keep_sitting(replace(self.sitting, is_open=False))
            self.bomb.put_out()
        self._rooms.tell_every_screen()

    def catch_up(self) -> None:
        """After a change to the children or to their attempts."""
        with self.lock:
            children = self._store.classes.children(self._sitting.class_id) if self._sitting else {}
            for child in self._turns.keys() - children.keys():
                self._drop(child)
            if self._sitting and not children:
                self._sittings.delete(_SITTING)
                self._sitting = None
            self._runs.clear()
        self._rooms.tell_every_screen()

    def give(self, run_id: str, child: int) -> None:
        """A run that is under way goes on under the right name."""
        with self.lock:
            turn = next((turn for turn in self.turns().values() if turn.run_id == run_id), None)
            theirs = self._turns.get(child)
            if turn and theirs and theirs.is_under_way:
                raise RefusalError("child_at_work")
            earned = stored_runs.count(self._store.database, child, album.LEAST_ANSWERS)
            new_id = runs.give(self._store, run_id, child)
            if turn and self.sitting:
                self._drop(turn.child)
                self._keep(replace(turn, child=child, run_id=new_id, album=earned))
                had = [child if other == turn.child and turn.is_over else other for other in self.sitting.had_a_turn]
                self._keep_sitting(replace(self.sitting, had_a_turn=tuple(had)))
                self._calls.start_afresh()
            self._runs.clear()
        self._rooms.tell_every_screen()

    def join(self, tablet: str) -> None:
        self.tablets.admit(tablet)
        self._rooms_known[tablet] = set(self._rooms.all())

    def forget(self, tablet: str) -> None:
        with self.lock:
            self.tablets.forget(tablet)
            if turn := self.turn_on(tablet):
                self._keep(replace(turn, tablet=""))
        self._rooms.tell_every_screen()

    def holds(self, tablet: str, room_code: str) -> bool:
        """Whether that tablet shows practice. It follows whichever was opened last: the practice, or a room."""
        if self.sitting is None or self.tablets.get(tablet) is None:
            return False
        newer_rooms = self._rooms.all().keys() - self.sitting.rooms_before - self._rooms_known.get(tablet, set())
        if self.turn_on(tablet):
            return room_code not in newer_rooms
        return self.sitting.is_open and not newer_rooms

    def hear(self, tablet: str) -> None:
        self._heard_at[tablet] = self._clock()

    def is_awake(self, tablet: str) -> bool:
        return tablet in self._heard_at and self._clock() - self._heard_at[tablet] < _ASLEEP_SECONDS

    def is_taken(self, child: int) -> bool:
        """A child whose tablet has gone to sleep can go on at another."""
        turn = self.turns().get(child)
        return turn is not None and not turn.is_over and self.is_awake(turn.tablet)

    def silent_seconds(self, child: int) -> float:
        return self._clock() - self._acted_at.setdefault(child, self._clock())

    def calls(self) -> dict[str, int]:
        """By tablet, the children who are called to their turn."""
        with self.lock:
            sitting = self.sitting
            if sitting is None or not self._calls:
                return {}
            at_work = [turn.child for turn in self._turns.values() if turn.is_under_way]
            served = {*sitting.had_a_turn, *at_work}
            return self._calls.by_tablet([child for child in self.present(sitting.class_id) if child not in served])

    def _next_question(self, turn: Turn, sitting: Sitting) -> Asked | None:
        """None once the turn is over. It never ends in the middle of a text, and none is offered while a fuse burns."""
        run = self.run_of(turn)
        if sitting.charts:
            return sitting.charts.question(run)
        asked = runs.question_owed(self._store, run, sitting.text)
        if asked is None and sitting.way == "turns":
            if turn.seconds >= 60 * self.settings(sitting.class_id).minutes:
                return None
            asked = runs.question_on_a_new_text(self._store, run)
        return asked or run.prompt

    def _seat(self, turn: Turn) -> None:
        sitting = self._open_sitting()
        if sitting.charts and turn.tablet in sitting.charts.by_tablet:
            sitting = replace(sitting, charts=sitting.charts.once_seated(turn.child, turn.tablet))
            self._keep_sitting(sitting)
        if turn.asked is None:
            turn = replace(turn, asked=self._next_question(turn, sitting))
        self._keep(turn)
        self._acted_at[turn.child] = self._clock()
        self._calls.stop(turn.tablet)

    def _sit(self, tablet: str, child: int) -> None:
        if child not in self._store.classes.children(self._open_sitting().class_id):
            raise RefusalError("no_such_child")
        if self.is_taken(child):
            raise RefusalError("name_in_use")
        turn = self._turns.get(child)
        self._seat(replace(turn, tablet=tablet) if turn and not turn.is_over else self._new_turn(child, tablet))

    def _spent(self, turn: Turn) -> Turn:
        pause = min(_LONGEST_PAUSE, self.silent_seconds(turn.child))
        self._acted_at[turn.child] = self._clock()
        return replace(turn, seconds=turn.seconds + pause)

    def _answer(self, turn: Turn, sent: _Answer) -> None:
        asked = turn.asked
        if asked is None or turn.given is not None:
            raise RefusalError("stale")
        if max(sent.picked) >= len(asked.choices) or len(set(sent.picked)) < len(sent.picked):
            raise RefusalError("bad_message")
        text = registry.named(asked.exercise).spelt([asked.choices[place] for place in sent.picked])
        run = self.run_of(turn)
        answered = run.judged(asked, text, min(sent.seconds, _LONGEST_PAUSE * 2))
        with self._store.database.transaction() as connection:
            attempts.add(connection, turn.run_id, [(turn.answers, _today(), finer_spellings.finest(answered.attempt))])
            later = replace(self._spent(turn), given=text, answers=turn.answers + 1)
            self._stored_turns.put(f"{_TURN}{turn.child}", later)
        self._turns[turn.child] = later
        self._runs[turn.run_id] = run.after(answered)
        if answered.attempt.result != "rushed":
            self.bomb.hear(answered.is_right, self.seated())

    def _end(self, turn: Turn) -> None:
        sitting = self.sitting
        if sitting and sitting.is_in_turns and turn.answers and turn.child not in sitting.had_a_turn:
            self._keep_sitting(replace(sitting, had_a_turn=(*sitting.had_a_turn, turn.child)))
        self._keep(replace(turn, is_over=True))

    def _go_on(self, turn: Turn) -> None:
        if turn.given is None or turn.is_over:
            raise RefusalError("stale")
        sitting = self._open_sitting()
        turn = self._spent(turn)
        if asked := self._next_question(turn, sitting):
            self._keep(replace(turn, asked=asked, given=None))
        else:
            self._end(turn)

    def _free(self, turn: Turn) -> None:
        """The turn waits for its child. The tablet calls another."""
        self._keep(replace(turn, tablet=""))
        if turn.tablet and self.sitting and self.sitting.is_in_turns:
            self._calls.start(turn.tablet)
            if not turn.is_over:
                self._calls.pass_over(turn.child)

    def submit(self, tablet: str, command: Command) -> None:
        """From a tablet."""
        is_on_charts = self.sitting is not None and self.sitting.way == "charts"
        if command.do == "next" and not is_on_charts and (turn := self.turn_on(tablet)):
            # Choosing is the slow part, so no other child waits for it.
            _ = self.run_of(turn).prompt
        with self.lock:
            turn = self.turn_on(tablet)
            moment = turn.moment if turn else _NOBODY
            gate.admits(_VERBS, Actor("seat"), command, moment, lambda _: None, False)
            if (turn is None) != (command.do in ("sit", "other_name")):
                raise RefusalError("stale")
            if turn is None and command.do == "sit":
                self._sit(tablet, documents.validate(int, command.facts.get("child")))
            elif turn is None:
                if not_there := self._calls.stop(tablet):
                    self._calls.pass_over(not_there)
            elif command.do == "answer":
                self._answer(turn, documents.validate(_Answer, command.facts))
            elif command.do == "next":
                self._go_on(turn)
            else:
                self._free(turn)
        if command.do not in ("answer", "next"):
            self._rooms.tell_every_screen()

    def seated(self) -> int:
        return sum(self.is_taken(child) for child in self.turns())

    def watch(self) -> None:
        """A teacher's screen calls this each time that it is drawn."""
        with self.lock:
            if not self.bomb.watch():
                return
            if self.bomb.has_beaten_the_record and self.sitting:
                class_id = self.sitting.class_id
                self.keep_settings(class_id, replace(self.settings(class_id), record=self.bomb.round.right))
        self._rooms.tell_every_screen()

    def _light(self, sitting: Sitting) -> None:
        if sitting.way != "bomb" or self.bomb.round.phase == "burning":
            raise RefusalError("stale")
        if not self.seated():
            raise RefusalError("nobody_seated")
        settings = self.settings(sitting.class_id)
        self.bomb.light(self.seated(), settings.calm, settings.record)
        self._acted_at.clear()

    def order(self, command: Command) -> None:
        """From the teacher."""
        with self.lock:
            sitting = self._open_sitting()
            gate.admits(_VERBS, DESK, command, self.bomb.moment, lambda _: None, False)
            if command.do == "light":
                self._light(sitting)
            elif command.do == "stop":
                self.bomb.put_out()
            elif command.do == "calm":
                calm = documents.validate(bool, command.facts.get("on"))
                self.keep_settings(sitting.class_id, replace(self.settings(sitting.class_id), calm=calm))
            elif command.do == "go_round_again":
                self._keep_sitting(replace(sitting, had_a_turn=()))
            elif turn := self._turns.get(documents.validate(int, command.facts.get("child"))):
                self._free(turn)
        self._rooms.tell_every_screen()
