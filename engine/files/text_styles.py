"""Which of a document's styles hide their text."""

from collections.abc import Mapping
from typing import NamedTuple

# Real documents base a style on a few others. This also ends a circle of styles.
_MOST_ANCESTORS = 20


class Style(NamedTuple):
    """`hides` is None for a style that leaves it to the one that it is based on."""

    based_on: str
    hides: bool | None


def hiding_styles(styles: Mapping[str, Style]) -> dict[str, bool]:
    """Whether each style hides its text. Those that say nothing of it, even through an ancestor, are not listed."""
    hiding = {}
    for name, style in styles.items():
        deciding = style
        for _ in range(_MOST_ANCESTORS):
            if deciding.hides is None and deciding.based_on in styles:
                deciding = styles[deciding.based_on]
        if name and deciding.hides is not None:
            hiding[name] = deciding.hides
    return hiding
