"""What the screen of a visit shows. The patient sees it too, so it holds no answer that is still to be found."""

from typing import TypedDict

from engine.activity import Surroundings, Viewer
from engine.exercises import registry, said_instead, showing
from engine.exercises.assignment import Assignment
from engine.exercises.prompts import Prompt
from engine.exercises.said_instead import Miss, Scoring
from engine.exercises.showing import Sent, Shown, Stage
from engine.phonics.own import NO_OWN_WORDS
from engine.texts import text
from engine.therapy import dealing
from engine.therapy.visit import State, Visit
from engine.voice import sources


class Tab(TypedDict):
    id: str
    title: str


class Can(TypedDict):
    """What this exercise lets the screen do."""

    score: bool
    pick: bool
    match: bool
    caption: bool


class View(TypedDict):
    """`shown` is None once the series is over."""

    name: str
    adult: bool
    exercises: list[Tab]
    exercise: str
    steps: list[str]
    step: str
    can: Can
    instruction: str
    spokenInstruction: list[sources.SentSpeech]
    adultMustSpeak: bool
    shown: Sent | None
    noteIfAdultSpeaks: str
    noteIfAppSpeaks: str
    trial: int
    trials: int
    target: str
    again: bool
    pointed: list[int]
    matched: list[int]
    right: bool | None
    scoring: Scoring
    tally: dict[str, int]
    canUndo: bool


def _miss(state: State) -> Miss | None:
    if state.last_miss is None:
        return None
    expected = said_instead.expected(state.brief.assignment(NO_OWN_WORDS), state.last_miss.sound)
    return said_instead.asked_after(state.attempts, expected)


def _shown(state: State, prompt: Prompt, assignment: Assignment) -> Shown:
    """Once a pick is judged, with the right answer."""
    shown = state.exercise.shown(prompt, assignment, Stage(turned=state.matched.union(state.pointed)))
    if state.right is None:
        return shown
    (picked,) = state.pointed
    if not state.is_live:
        outcome = state.exercise.outcome(prompt, prompt.choices[picked], assignment)
        return shown.corrected(prompt.choices.index(prompt.answer), outcome.letters)
    # Only the therapist knows what she said.
    possible = [picked] if state.right else [place for place in range(len(prompt.choices)) if place != picked]
    return shown.corrected(possible[0]) if len(possible) == 1 else shown


def view(visit: Visit, viewer: Viewer, surroundings: Surroundings) -> View:
    state = visit.state
    exercise = state.exercise
    assignment = dealing.assignment_now(visit, surroundings.own)
    trial = state.queue[0] if state.queue else None
    shown = _shown(state, trial.prompt, assignment) if trial else Shown()
    instruction = exercise.instruction(trial.prompt.target, trial.prompt, assignment) if trial else None
    spoken_instruction = exercise.spoken_instruction(trial.prompt.target, trial.prompt, assignment) if trial else ()
    # Where the patient picks, the target or a second try would give the answer away.
    target = ""
    if trial and exercise.is_judged_by_an_adult:
        place = text(f"position.{trial.prompt.target.position}", viewer.language)
        target = f"[{trial.prompt.target.sound}] {place}"
    results = [attempt.result for attempt in state.attempts[state.since :]]
    return {
        "name": surroundings.names.get(visit.setup.child, ""),
        "adult": state.brief.targets.adult,
        "exercises": [
            {"id": offered.name, "title": showing.worded(offered.says("title"), viewer)}
            for offered in registry.offered_in("visit")
        ],
        "exercise": exercise.name,
        "steps": list(exercise.steps),
        "step": state.step,
        "can": {
            "score": exercise.is_judged_by_an_adult,
            "pick": exercise.answered_by == "picking",
            "match": exercise.answered_by == "matching",
            "caption": shown.has_captions,
        },
        "instruction": showing.worded(instruction, viewer),
        "spokenInstruction": sources.as_sent(spoken_instruction, viewer.picture_url),
        "adultMustSpeak": shown.adult_must_speak,
        "shown": showing.as_sent(shown, exercise.panel, viewer) if trial else None,
        "noteIfAdultSpeaks": showing.worded(shown.note_if_adult_speaks, viewer),
        "noteIfAppSpeaks": showing.worded(shown.note_if_app_speaks, viewer),
        "trial": state.done + 1,
        "trials": state.done + len(state.queue),
        "target": target,
        "again": bool(trial and trial.returned and exercise.is_judged_by_an_adult),
        "pointed": list(state.pointed),
        "matched": sorted(state.matched),
        "right": state.right,
        "scoring": said_instead.scoring(state.to_say, _miss(state), surroundings.own, viewer.language),
        "tally": {result: results.count(result) for result in ("alone", "helped", "missed")},
        "canUndo": visit.can_undo,
    }
