"""What the projector is sent. It is built without the children's names and without the marks."""

from dataclasses import replace
from typing import TypedDict

from engine.activity import Viewer
from engine.exercises import registry, showing
from engine.exercises.assignment import Assignment
from engine.exercises.showing import Face, Sent, Shown, Stage
from engine.phonics.own import OwnWords
from engine.practice.slates import on_charts
from engine.practice.slates.series import Item, Phase, Series, Way
from engine.texts import Phrase, phrase
from engine.voice import sources
from engine.voice.sources import SentSpeech, Speech

_CUT_INTO_SYLLABLES = Stage(help=1)


class Asking(TypedDict):
    """`lead` is said before the item, as the screen comes. `again` is said on request."""

    way: Way
    instruction: str
    shown: Sent
    lead: list[SentSpeech]
    again: list[SentSpeech]
    # Beside a chart.
    toWrite: on_charts.ToWrite | None


class View(TypedDict):
    phase: Phase
    screen: int
    # The number of the item, from 1, and how many there are.
    number: int
    count: int
    asking: Asking | None
    closing: list[SentSpeech]
    isOnCharts: bool
    canMark: bool


def question(item: Item, assignment: Assignment) -> Shown:
    shown = registry.named(item.exercise).shown(item.prompt, assignment, Stage())
    return replace(shown, choices=(), slots=0) if item.way == "slate" else shown


def answer(item: Item, assignment: Assignment) -> Shown:
    """On a slate, the model holds the whole item."""
    exercise = registry.named(item.exercise)
    prompt = item.prompt
    if item.way == "chorus":
        shown = exercise.shown(prompt, assignment, _CUT_INTO_SYLLABLES)
        return replace(shown, speech=sources.in_turn([prompt.item], assignment.own))
    if prompt.figure:
        corrected = exercise.corrected(prompt, assignment, exercise.outcome(prompt, "", assignment))
        return Shown(figure=corrected.figure, answer=corrected.answer)
    outcome = exercise.outcome(prompt, prompt.answer, assignment)
    shown = exercise.corrected(prompt, assignment, outcome)
    if item.way == "fingers":
        # A picture's name was only heard, and the class may not be able to read it.
        return replace(
            shown, choices=tuple(replace(face, letters=()) if face.picture else face for face in shown.choices)
        )
    model = shown.model or Face()
    return Shown(replace(model, letters=model.letters or outcome.letters), speech=shown.speech)


def _how(item: Item) -> Phrase:
    return phrase(f"spoken.on_{item.way}")


def instruction(item: Item, assignment: Assignment) -> Phrase:
    if item.way == "chorus":
        return _how(item)
    return registry.named(item.exercise).instruction(item.prompt.target, item.prompt, assignment)


def _spoken_instruction(item: Item, assignment: Assignment) -> tuple[Speech, ...]:
    if item.way == "chorus":
        return sources.in_turn([_how(item).fr], assignment.own)
    return registry.named(item.exercise).spoken_instruction(item.prompt.target, item.prompt, assignment)


def _lead(item: Item, before: Item | None, shown: Shown, assignment: Assignment) -> tuple[Speech, ...]:
    """Only what has changed since the item before, and that the item does not say itself."""
    lead: tuple[Speech, ...] = ()
    if before is None or before.way != item.way:
        lead = sources.in_turn([_how(item).fr], assignment.own)
    spoken = _spoken_instruction(item, assignment)
    is_new = before is None or _spoken_instruction(before, assignment) != spoken
    if is_new and spoken not in (lead, shown.speech[: len(spoken)]):
        lead += spoken
    return lead


def _asking(series: Series, at: int, viewer: Viewer, assignment: Assignment) -> Asking:
    item = series.items[at]
    lead: tuple[Speech, ...] = ()
    if series.phase == "question":
        shown = question(item, assignment)
        lead = _lead(item, series.items[at - 1] if at else None, shown, assignment)
    else:
        shown = answer(item, assignment)
    beside_a_chart = on_charts.question if series.phase == "question" else on_charts.answer
    again = (*(shown.speech or _spoken_instruction(item, assignment)), *shown.on_request)
    return {
        "way": item.way,
        "instruction": instruction(item, assignment).in_language(viewer.language),
        "shown": showing.as_sent(shown, registry.named(item.exercise).panel, viewer),
        "lead": sources.as_sent(lead, viewer.picture_url),
        "again": sources.as_sent(again, viewer.picture_url),
        "toWrite": beside_a_chart(item, assignment, viewer.language) if item.prompt.figure else None,
    }


def view(series: Series, viewer: Viewer, own: OwnWords) -> View:
    at = series.current
    lesson = series.setup.lesson
    closing = sources.in_turn([phrase("spoken.class_won").fr], own) if series.phase == "end" else ()
    return {
        "phase": series.phase,
        "screen": series.screen,
        "number": 0 if at is None else at + 1,
        "count": len(series.items),
        "asking": None if at is None else _asking(series, at, viewer, lesson.assignment(own)),
        "closing": sources.as_sent(closing, viewer.picture_url),
        "isOnCharts": series.setup.is_on_charts,
        "canMark": bool(series.setup.children),
    }
