"""One question and its correction, as preau/ui/web/practice/question.js draws them."""

from typing import Any

from engine.activity import Viewer
from engine.exercises import showing
from engine.exercises.assignment import Assignment
from engine.exercises.exercise import Exercise
from engine.exercises.prompts import Outcome, Prompt
from engine.exercises.showing import Stage
from engine.texts import phrase
from engine.voice import sources
from engine.voice.sources import SentSpeech


def view(
    exercise: Exercise, prompt: Prompt, assignment: Assignment, outcome: Outcome | None, viewer: Viewer
) -> dict[str, Any]:
    """There is an `outcome` once it is answered. The runner adds who is working, and how far along they are."""

    def said(key: str) -> list[SentSpeech]:
        return sources.as_sent(sources.in_turn([phrase(f"spoken.{key}").fr], assignment.own), viewer.picture_url)

    shown = exercise.shown(prompt, assignment, Stage())
    instruction = exercise.spoken_instruction(prompt.target, prompt, assignment)
    if shown.speech[: len(instruction)] == instruction:
        instruction = ()
    if outcome:
        shown = exercise.corrected(prompt, assignment, outcome)
    spoken = {key: said(key) for key in ("slow_down", "touch_the_answer", "touch_green")}
    spoken["look"] = said(exercise.leads_to_the_answer)
    if shown.passage:
        spoken["read_the_text"] = said("read_the_text")
    return {
        "step": "question",
        "shown": showing.as_sent(shown, exercise.panel, viewer),
        "instruction": exercise.instruction(prompt.target, prompt, assignment).in_language(viewer.language),
        "spokenInstruction": sources.as_sent(instruction, viewer.picture_url),
        "startsWith": exercise.starts_with,
        "position": prompt.target.position,
        "isRight": outcome.is_right if outcome else None,
        "secondsToRead": exercise.seconds_to_read(prompt),
        "spoken": spoken,
    }
