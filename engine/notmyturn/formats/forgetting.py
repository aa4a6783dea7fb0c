"""Taking an erased child's name out of what a teacher wrote in a scenario."""

import secrets
from typing import Any

from engine.files import documents
from engine.files.documents import Document
from engine.notmyturn.rules.scenario import Scenario
from engine.record_kinds import Erased

# Blanking a short name lengthens a text, and a scenario refuses one that is longer than this.
_MAX_TEXT_LENGTH = 120


def _chores(scenario: Document) -> list[Document]:
    return [chore for task in scenario["tasks"] for chore in (task, task["consequence"]) if chore]


def _rewritten(value: Any, swaps: dict[str, str], erased: Erased) -> Any:
    if isinstance(value, dict) and value.keys() == {"fr", "en"}:
        return {language: erased.blank(text)[:_MAX_TEXT_LENGTH] for language, text in value.items()}
    if isinstance(value, dict):
        return {name: _rewritten(part, swaps, erased) for name, part in value.items()}
    if isinstance(value, list):
        return [_rewritten(part, swaps, erased) for part in value]
    return swaps.get(value, value) if isinstance(value, str) else value


def from_content(content: Document, scenario: Document, erased: Erased) -> Document:
    """`content` holds `scenario`, or is it. Chores' names must stay distinct, so each is replaced by a random one."""
    names = (chore[field] for chore in _chores(scenario) for field in ("id", "name"))
    swaps = {name: f"x{secrets.token_hex(3)}" for name in names if erased.blank(name) != name}
    return dict(_rewritten(content, swaps, erased))


def from_scenario(scenario: Scenario, erased: Erased) -> Scenario:
    content = documents.as_json(scenario)
    return documents.validate(Scenario, from_content(content, content, erased))
