"""Records that cannot be read, named so that a user can tell which they are."""

import datetime
from typing import Any, NamedTuple

from engine.store.games import Games
from engine.store.shelves import Shelf
from engine.texts import Phrase, catalogue, phrase


class Damaged(NamedTuple):
    """`key` is a game's id, or an item's name on its `shelf`. A `private` one is a patient's."""

    name: Phrase
    key: str
    shelf: Shelf[Any] | None = None
    private: bool = False


def _called(key: str) -> Phrase | str:
    return phrase(key) if key in catalogue() else key.partition(".")[2]


def game_name(kind: str, title: str, saved_at: float) -> Phrase:
    try:
        when = f"{datetime.datetime.fromtimestamp(saved_at):%d/%m/%Y %H:%M}"
    except (OverflowError, OSError, TypeError, ValueError):
        when = "?"
    return phrase(
        "damage.titled_game" if title else "damage.game", kind=_called(f"saved.{kind}"), title=title, when=when
    )


def item_name(shelf: str, name: str) -> Phrase:
    return phrase("damage.item", kind=_called(f"shelf.{shelf}"), name=name)


def of_games(games: Games) -> list[Damaged]:
    return [
        Damaged(game_name(saved.kind, saved.title, saved.saved_at), saved.id, None, games.is_private(saved.id))
        for saved in games.damaged()
    ]


def of_a_shelf(shelf: Shelf[Any], private: bool = False) -> list[Damaged]:
    return [Damaged(item_name(shelf.shelf, name), name, shelf, private) for name in shelf.damaged()]
