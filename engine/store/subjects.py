"""The name of a record, the same on every computer. It never holds what a user typed, which may be a child's name."""

import hashlib
from typing import Any

from engine.kept import Kept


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


def item(kept: Kept[Any], key: str) -> str:
    """`key` is the uid of its child or its class, or else its name."""
    return f"{kept.shelf}/{key if kept.by_child or kept.by_class else digest(key)}"


def conflict(conflict_id: str) -> str:
    return f"conflict/{conflict_id}"
