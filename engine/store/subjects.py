"""The name of a record, the same on every computer. It never holds what a user typed, which may be a child's name."""

import hashlib
from typing import Any

from engine.record_kinds import RecordKind


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def a_class(uid: str) -> str:
    return f"class/{uid}"


def child(uid: str) -> str:
    return f"child/{uid}"


def game(game_id: str) -> str:
    return f"game/{game_id}"


def medium(kind: str, word: str) -> str:
    return f"{kind}/{digest(word)}"


def item(record_kind: RecordKind[Any], key: str) -> str:
    """`key` is the uid of its child or its class, or else its name."""
    return f"{record_kind.shelf}/{key if record_kind.by_child or record_kind.by_class else digest(key)}"


def conflict(conflict_id: str) -> str:
    return f"conflict/{conflict_id}"
