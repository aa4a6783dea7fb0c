"""Telling a header, a title and a footer from the content of a list."""

import re
from functools import cache

from engine import resources
from engine.files.tables import folded

SEARCHED_ROWS = 30
_LIST_MARK = re.compile(r"^(?:[0-9]{1,5} ?[.)°/-] ?(?=\D)|[0-9]{1,5} (?=[^\W\d])|[-–—•·] ?|\* )")


@cache
def _patterns(kind: str) -> dict[str, re.Pattern[str]]:
    return {role: re.compile(pattern) for role, pattern in resources.toml("headers.toml")[kind].items()}


def columns(kind: str, row: list[str]) -> dict[str, int]:
    """The first column that has each role of content/headers.toml."""
    found: dict[str, int] = {}
    for column, title in enumerate(folded(cell[:80]).removesuffix(" s") for cell in row[:300]):
        for role, pattern in _patterns(kind).items():
            if role != "caption" and pattern.fullmatch(title):
                found.setdefault(role, column)
    return found


def is_caption(kind: str, cell: str) -> bool:
    return bool(_patterns(kind)["caption"].search(folded(cell[:200])))


def unnumbered(cell: str) -> str:
    """Without the number or the bullet that a typed list puts in front."""
    return _LIST_MARK.sub("", cell)
