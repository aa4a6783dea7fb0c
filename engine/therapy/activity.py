"""A visit as an activity. It has no clock, and no end: a patient has one for each day."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType

from engine.activity import (
    Activity,
    Actor,
    Attempt,
    Command,
    Moment,
    Seat,
    Summary,
    Surroundings,
    Verb,
    Viewer,
)
from engine.errors import RefusalError
from engine.files import documents
from engine.files.documents import Document
from engine.phonics.own import OwnWords
from engine.phonics.sounds import sound_named
from engine.record_kinds import Erased, Renumber
from engine.texts import phrase
from engine.therapy import dealing, view
from engine.therapy.patients import PATIENTS
from engine.therapy.visit import (
    DISTORTED,
    OMITTED,
    Action,
    Aim,
    Brief,
    Exercise,
    Instead,
    Next,
    Point,
    Result,
    Score,
    Setup,
    Step,
    Visit,
)

KIND = "visit"
_NOW = Verb(("host",), ("at",))


@dataclass(frozen=True)
class _Save:
    setup: Setup
    actions: tuple[Action, ...]


@dataclass(frozen=True)
class _Facts:
    exercise: Exercise = "say"
    step: Step = "word"
    result: Result = "alone"
    sound: str = ""
    choice: int = 0
    live: bool = False


def aimed(visit: Visit, brief: Brief, exercise: Exercise, step: Step, own: OwnWords) -> Visit:
    """At that exercise if these targets allow it, and else at naming."""
    visit = visit.do(Aim(brief))
    try:
        return dealing.begin(visit, exercise, step, own)
    except RefusalError:
        return dealing.begin(visit, "say", step, own)


class Therapy(Activity[Visit]):
    format = documents.Format(KIND)
    game_type = Visit
    # A score is about the picture on the screen, so it waits until that is shown.
    verbs = MappingProxyType(
        {
            "aim": Verb(("host",)),
            **dict.fromkeys(("score", "next"), _NOW),
            **dict.fromkeys(("begin", "instead", "undo"), _NOW._replace(follows=("at",))),
            "point": Verb(("host",), ("trial",)),
        }
    )
    boards = MappingProxyType({"host": "therapy/board"})
    texts = "visit_board"
    record_kinds = (PATIENTS,)
    personal = True

    def setup(self, game: Visit) -> object:
        return game.setup

    def actions(self, game: Visit) -> Sequence[object]:
        return game.actions

    def read(self, content: Document) -> Visit:
        save = documents.validate(_Save, content)
        return Visit.replay(save.setup, save.actions)

    def summary(self, game: Visit) -> Summary:
        return Summary("finished", len(game.state.attempts), 0, phrase("saved.visit"))

    def seats(self, game: Visit) -> Sequence[Seat]:
        return [Seat(game.setup.child, game.setup.child)]

    def moment(self, game: Visit, actor: Actor) -> Moment:
        state = game.state
        begun = sum(action.do == "begin" for action in game.actions)
        trial = f"{begun}/{0 if state.exercise == 'memory' else state.done}"
        return {"trial": trial, "at": f"{trial}/{len(state.attempts)}/{state.pointed}"}

    def obey(self, game: Visit, actor: Actor, command: Command, surroundings: Surroundings) -> Visit:
        facts, state = documents.validate(_Facts, command.facts), game.state
        match command.do:
            case "aim":
                brief = documents.validate(Brief, command.facts.get("brief"))
                return aimed(game, brief, state.exercise, state.step, surroundings.own)
            case "begin":
                return dealing.begin(game, facts.exercise, facts.step, surroundings.own)
            case "score":
                return game.do(Score(facts.result))
            case "instead":
                is_a_sound = facts.sound not in ("", OMITTED, DISTORTED)
                return game.do(Instead(sound_named(facts.sound).name if is_a_sound else facts.sound))
            case "point":
                return game.do(Point(facts.choice, facts.live))
        return game.undo() if command.do == "undo" else game.do(Next())

    def view(self, game: Visit, viewer: Viewer, surroundings: Surroundings) -> view.View:
        return view.view(game, viewer, surroundings)

    def attempts(self, game: Visit) -> Sequence[Attempt]:
        return game.state.attempts

    def renumbered(self, game: Visit, child: Renumber) -> Visit:
        return Visit.replay(replace(game.setup, child=child(game.setup.child)), game.actions)

    def forget(self, content: Document, erased: Erased) -> Document:
        content = copy.deepcopy(content)
        for action in content["actions"]:
            if brief := action.get("brief"):
                brief |= {name: list(map(erased.blank, brief[name])) for name in ("words", "missed")}
                brief["targets"]["word_list"] = erased.blank(brief["targets"]["word_list"])
            for card in (card for trial in action.get("trials", ()) for card in trial["cards"]):
                if (blanked := erased.blank(card["word"])) != card["word"]:
                    card.update(word=blanked, letters=[[blanked, "plain"]], text=[])
        return content
