"""Games refer to children by id, but a name may also have been played as a word, or typed in a title."""

import json
import re
import secrets
import sqlite3
from typing import Any

from engine.phonics import spelling

_BLANK = "•••"


def _first_names(names: list[str]) -> set[str]:
    return {form for name in names for form in (name, re.sub(r" (\S+\.|\(\d+\))$", "", name), name.split()[0])}


def _blank_words(document: dict[str, Any], keys: set[str]) -> bool:
    """Each name's base form gives way to one token, so that repeats are refused as before and the replay holds."""
    tokens = {key: secrets.token_hex(4) for key in keys}
    before = json.dumps(document["actions"])
    for said in (action["said"] for action in document["actions"] if action["do"] == "say"):
        if any(spelling.key(word) in keys for word in (said["word"], *said["family"])):
            family = [tokens.get(spelling.key(base), base) for base in said["family"]]
            said.update(word=_BLANK, letters=[], family=family, suggestions=[], hidden=True)
    return json.dumps(document["actions"]) != before


def from_games(connection: sqlite3.Connection, names: list[str]) -> list[str]:
    """Gives the ids of the games that were changed."""
    forms = _first_names(names)
    keys = {spelling.key(name) for name in forms} - {""}
    in_title = re.compile("|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted(forms, key=len)[::-1]), re.I)
    changed = []
    for (game_id,) in connection.execute("SELECT id FROM games").fetchall() if names else ():
        title, saved = connection.execute("SELECT title, document FROM games WHERE id = ?", [game_id]).fetchone()
        document = json.loads(saved)
        if ("actions" in document and _blank_words(document, keys)) or in_title.search(title):
            connection.execute(
                "UPDATE games SET title = ?, document = ?, revision = revision + 1 WHERE id = ?",
                [in_title.sub(_BLANK, title), json.dumps(document, ensure_ascii=False).encode(), game_id],
            )
            changed.append(game_id)
    return changed


def from_own_words(connection: sqlite3.Connection, class_id: int, names: list[str] | None) -> None:
    """A class may have taught the judge a child's name. With no names, its whole list goes."""
    keys = {spelling.key(name) for name in _first_names(names or [])}
    where = "WHERE shelf = 'own-words' AND name = ?"
    for (body,) in connection.execute(f"SELECT body FROM items {where}", [str(class_id)]).fetchall():
        kept = [word for word in json.loads(body) if names and spelling.key(word["word"]) not in keys]
        connection.execute(f"UPDATE items SET body = ? {where}", [json.dumps(kept), str(class_id)])
