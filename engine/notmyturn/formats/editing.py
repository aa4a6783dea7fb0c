"""A scenario's tasks as the rows of a table that a teacher edits, and back."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

from engine.notmyturn.rules.scenario import Chore, Scenario
from engine.texts import Phrase, phrase

Row = dict[str, Any]


def task_rows(scenario: Scenario, language: str) -> list[Row]:
    return [
        {
            "id": task.id,
            "keep": True,
            "turn": task.turn,
            "name": task.name,
            "text": task.text.in_language(language),
            "kind": task.kind,
            "room": task.room,
            "holder": task.holder,
            "consequence": task.consequence.text.in_language(language) if task.consequence else None,
            "consequence_kind": task.consequence.kind if task.consequence else None,
        }
        for task in scenario.tasks
    ]


def _words(typed: str, before: Chore | None, language: str) -> Phrase:
    """A text that was not touched keeps its translation."""
    return before.text if before and before.text.in_language(language) == typed else Phrase(typed, typed)


def tasks_from(rows: Iterable[Mapping[str, Any]], origin: Scenario, language: str) -> list[Row]:
    """Not checked yet: an empty cell is left out, for the scenario's own validation to name."""
    known = {task.id: task for task in origin.tasks}
    taken = {chore.id for chore in origin.chores}
    fresh = (f"task-{number}" for number in count(1) if f"task-{number}" not in taken)
    tasks = []
    for row in rows:
        cells = {column: value for column, value in row.items() if value not in (None, "") and value == value}
        if not cells.get("keep", True) or not cells.keys() - {"keep"}:
            continue
        before = known.get(cells.get("id", ""))
        task: Row = {column: cells[column] for column in ("turn", "name", "kind", "room", "holder") if column in cells}
        task["text"] = _words(cells.get("text", cells.get("name", "")), before, language)
        task |= {"id": before.id, "picture": before.picture} if before else {"id": next(fresh)}
        if task.get("kind") == "urgent":
            sequel = before.consequence if before else None
            name = phrase("scenario.consequence_name", name=cells.get("name", ""))
            task["consequence"] = (sequel.model_dump() if sequel else {"id": next(fresh), "name": name.fr[:30]}) | {
                "text": _words(cells.get("consequence", name.in_language(language)), sequel, language),
                "kind": cells.get("consequence_kind", "simple"),
                "room": sequel.room if before and sequel and before.room == task.get("room") else task.get("room"),
            }
        tasks.append(task)
    return tasks
