"""The hints of content/headers.toml."""

import re
from functools import cache

from engine import resources

SEARCHED_ROWS = 30
_LIST_MARK = re.compile(r"^(?:[0-9]{1,5} ?[.)°/–-] ?(?=\D)|[0-9]{1,5} (?=[^\W\d])|[-–—•·●▪◦☐□✓→] ?|\* )")


@cache
def hints(kind: str, name: str) -> tuple[re.Pattern[str], ...]:
    """Each matches whole words of folded text."""
    listed = resources.toml("headers.toml")[kind][name]
    return tuple(re.compile(rf"\b(?:{pattern})\b") for pattern in ([listed] if isinstance(listed, str) else listed))


def hint(kind: str, name: str) -> re.Pattern[str]:
    return hints(kind, name)[0]


def unnumbered(cell: str) -> str:
    """Without the number or the bullet that a typed list puts in front."""
    return _LIST_MARK.sub("", cell)
