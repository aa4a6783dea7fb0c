"""A scenario as the fields and tables that a teacher edits, and back."""

import re
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

from engine.errors import RefusalError
from engine.files import documents, tables
from engine.notmyturn.rules.scenario import Chore, Scenario
from engine.texts import Phrase, phrase

Row = dict[str, Any]
Draft = dict[str, Any]
NUMBERS = ("energy", "rest", "turns")
_NEEDED = ("turn", "name", "kind", "room", "holder")
_MAX_NAME_LENGTH = 30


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


def _is_same_chore(before: Chore, typed: str, language: str) -> bool:
    """A rewritten chore is another one: the old picture, and the joke that goes with the old id, no longer fit."""
    return tables.folded(typed) == tables.folded(before.text.in_language(language))


def _is_filled(value: object) -> bool:
    # A table's empty cell may be NaN, the only value that differs from itself.
    return value not in (None, "") and value == value


def tasks_from(rows: Iterable[Mapping[str, Any]], origin: Scenario, language: str) -> list[Row]:
    """Each has its number in the table under "row"."""
    known = {task.id: task for task in origin.tasks}
    taken = {chore.id for chore in origin.chores}
    unused_ids = (f"task-{number}" for number in count(1) if f"task-{number}" not in taken)
    tasks = []
    for number, row in enumerate(rows, 1):
        cells = {column: value for column, value in row.items() if _is_filled(value)}
        if not cells.get("keep", True) or not cells.keys() - {"keep"}:
            continue
        if empty := [column for column in _NEEDED if column not in cells]:
            named = f" ({cells['name']})" if "name" in cells else ""
            raise RefusalError("task_cell", row=number, name=named, column=phrase(f"scenario.{empty[0]}"))
        before = known.get(cells.get("id", ""))
        task: Row = {column: cells[column] for column in _NEEDED} | {"row": number}
        typed = cells.get("text", cells["name"])
        task["text"] = _words(typed, before, language)
        if before and _is_same_chore(before, typed, language):
            task |= {"id": before.id, "picture": before.picture}
        else:
            task["id"] = next(unused_ids)
        if task.get("kind") == "urgent":
            old_consequence = before.consequence if before else None
            name = phrase("scenario.consequence_name", name=cells.get("name", ""))
            typed = cells.get("consequence", name.in_language(language))
            if old_consequence and _is_same_chore(old_consequence, typed, language):
                consequence = old_consequence.model_dump()
            else:
                consequence = {"id": next(unused_ids), "name": name.fr[:_MAX_NAME_LENGTH]}
            room = task.get("room")
            if before and old_consequence and before.room == room:
                room = old_consequence.room
            task["consequence"] = consequence | {
                "text": _words(typed, old_consequence, language),
                "kind": cells.get("consequence_kind", "simple"),
                "room": room,
            }
        tasks.append(task)
    return tasks


def draft_of(scenario: Scenario, language: str) -> Draft:
    """The scenario as plain values, which can be stored even when an edit makes them invalid."""
    content = scenario.model_dump(mode="json")
    return {field: content[field] for field in (*NUMBERS, "kinds", "doors")} | {
        "name": scenario.name.in_language(language),
        "tasks": task_rows(scenario, language),
        "language": language,
    }


def translated(draft: Draft, origin: Scenario, language: str) -> Draft:
    """The draft in another language. Texts that the teacher changed stay as typed."""
    old = draft_of(origin, draft["language"])
    new = draft_of(origin, language)
    pairs = {was["id"]: (was, now) for was, now in zip(old["tasks"], new["tasks"], strict=True)}

    def follow(row: Row, was: Row, now: Row) -> Row:
        return row | {
            field: now[field] for field in ("name", "text", "consequence") if field in was and row[field] == was[field]
        }

    tasks = [follow(row, *pairs[row["id"]]) if row.get("id") in pairs else row for row in draft["tasks"]]
    return follow(draft, old, new) | {"tasks": tasks, "language": language}


def scenario_from(draft: Draft, origin: Scenario) -> Scenario:
    language = draft["language"]
    name = draft["name"]
    tasks = tasks_from(draft["tasks"], origin, language)
    rows = [task.pop("row") for task in tasks]
    changes = {field: draft[field] for field in (*NUMBERS, "kinds", "doors")} | {"tasks": tasks}
    changes["name"] = origin.name if name == origin.name.in_language(language) else Phrase(name, name)
    try:
        return documents.validate(Scenario, origin.model_dump() | changes)
    except RefusalError as refusal:
        if cell := re.match(
            r"tasks\.(\d+)\.(turn|name|text|kind|room|holder|consequence)", str(refusal.facts.get("field"))
        ):
            column = phrase(f"scenario.{cell[2]}")
            reason = refusal.facts.get("reason", refusal.phrase)
            raise RefusalError("task_field", row=rows[int(cell[1]) - 1], column=column, reason=reason) from None
        raise
