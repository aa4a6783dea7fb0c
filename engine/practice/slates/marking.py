"""What the teacher's own screen is sent: the items that were asked, and who missed each."""

from typing import TypedDict

from engine.activity import Surroundings, Viewer
from engine.practice.slates import on_charts, projected
from engine.practice.slates.series import Series, Way
from engine.texts import text


class Child(TypedDict):
    seat: int
    name: str
    away: bool


class Row(TypedDict):
    """`at` is the item's place in the series. `fingers` is the number to show, if it is answered so."""

    at: int
    way: Way
    item: str
    answer: str
    fingers: int | None
    instruction: str
    missed: list[int]
    credited: bool


class View(TypedDict):
    children: list[Child]
    rows: list[Row]
    # The place of the item that is on the projector.
    current: int | None
    canCreditAll: bool
    canUndo: bool
    isDictation: bool


def view(series: Series, viewer: Viewer, surroundings: Surroundings) -> View:
    """A child who was erased has no name, and is left out."""
    marks = series.marks
    names = surroundings.names
    assignment = series.setup.lesson.assignment(surroundings.own)
    children: list[Child] = [
        {"seat": seat, "name": names[child], "away": seat in marks.away}
        for seat, child in enumerate(series.setup.children)
        if child in names
    ]
    present = [child["seat"] for child in children if not child["away"]]

    def row(at: int) -> Row:
        item = series.items[at]
        prompt = item.prompt
        title, answer = prompt.item, prompt.answer
        if prompt.figure:
            title = text("slates.numbered", viewer.language, n=at + 1)
            answer = ", ".join(on_charts.numbers(item, assignment))
        return {
            "at": at,
            "way": item.way,
            "item": title,
            "answer": answer,
            "fingers": prompt.choices.index(prompt.answer) + 1 if item.way == "fingers" else None,
            "instruction": projected.instruction(item, assignment).in_language(viewer.language),
            "missed": [seat for seat in present if (at, seat) in marks.missed],
            "credited": at in marks.credited,
        }

    return {
        "children": children,
        "rows": [row(at) for at in series.to_mark],
        "current": series.current,
        "canCreditAll": not marks.credited.issuperset(series.corrected),
        "canUndo": bool(series.earlier_marks),
        "isDictation": series.setup.is_dictation,
    }
