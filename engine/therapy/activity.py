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
from engine.exercises import prompts, registry, said_instead
from engine.exercises.exercise import Exercise
from engine.exercises.said_instead import Instead, Reduce
from engine.files import documents
from engine.files.documents import Document
from engine.phonics.own import OwnWords
from engine.reading.steps import Step
from engine.record_kinds import Erased, Renumber
from engine.texts import phrase
from engine.therapy import dealing, upgrading, view
from engine.therapy.patients import PATIENTS
from engine.therapy.visit import Action, Aim, Brief, Next, Point, Result, Score, Setup, Visit

KIND = "visit"
_NOW = Verb(("host",), ("at",))


@dataclass(frozen=True)
class _Save:
    setup: Setup
    actions: tuple[Action, ...]


@dataclass(frozen=True)
class _Facts:
    exercise: str = ""
    step: Step = "word"
    result: Result = "alone"
    sound: str = ""
    choice: int = 0
    live: bool = False


def aimed(visit: Visit, brief: Brief, exercise: Exercise, step: Step, own: OwnWords) -> Visit:
    """At that exercise if these targets allow it, and else at the first one."""
    visit = visit.do(Aim(brief))
    try:
        return dealing.begin(visit, exercise, step, own)
    except RefusalError:
        return dealing.begin(visit, registry.first_in("visit"), step, own)


def _offered(name: str) -> Exercise:
    exercise = registry.named(name)
    if "visit" not in exercise.offered_in:
        raise RefusalError("not_allowed")
    return exercise


def _point(visit: Visit, facts: _Facts, own: OwnWords) -> Point:
    """With the spellings that the pick is about, which the save keeps."""
    state = visit.state
    prompt = state.queue[0].prompt if state.queue else None
    if prompt is None or facts.choice not in range(len(prompt.choices)):
        return Point(facts.choice, facts.live)
    outcome = state.exercise.outcome(prompt, prompt.choices[facts.choice], dealing.assignment_now(visit, own))
    return Point(facts.choice, facts.live, outcome.at_stake)


class Therapy(Activity[Visit]):
    format = documents.Format(KIND, (upgrading.with_exercises,))
    game_type = Visit
    # A score is about the picture on the screen, so it waits until that is shown.
    verbs = MappingProxyType(
        {
            "aim": Verb(("host",)),
            **dict.fromkeys(("score", "reduce", "next"), _NOW),
            **dict.fromkeys(("begin", "instead", "undo"), _NOW._replace(follows=("at",))),
            "point": Verb(("host",), ("trial",)),
        }
    )
    boards = MappingProxyType({"host": "therapy/board"})
    texts = "visit_board"
    record_kinds = (PATIENTS,)
    personal = True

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
        # Cards are turned faster than a screen can show them, and they all belong to one prompt.
        prompt_number = 0 if state.exercise.answered_by == "matching" else state.done
        trial = f"{begun}/{prompt_number}"
        return {"trial": trial, "at": f"{trial}/{len(state.attempts)}/{state.pointed}"}

    def obey(self, game: Visit, actor: Actor, command: Command, surroundings: Surroundings) -> Visit:
        facts = documents.validate(_Facts, command.facts)
        state = game.state
        match command.do:
            case "aim":
                brief = documents.validate(Brief, command.facts.get("brief"))
                return aimed(game, brief, state.exercise, state.step, surroundings.own)
            case "begin":
                return dealing.begin(game, _offered(facts.exercise), facts.step, surroundings.own)
            case "score":
                return game.do(Score(facts.result))
            case "reduce":
                return game.do(Reduce(said_instead.required_reduction(state.to_say, surroundings.own)))
            case "instead":
                return game.do(Instead(said_instead.checked(facts.sound)))
            case "point":
                return game.do(_point(game, facts, surroundings.own))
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
            for prompt in action.get("prompts", ()):
                prompts.forget(prompt, erased)
            # Format 1 had trials, which hold cards as a prompt does.
            for trial in action.get("trials", ()):
                for card in trial["cards"]:
                    prompts.forget_in_a_card(card, erased)
        return content
