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
        for _ in range(_MOST_ANCESTORS):
            if style.hides is None and style.based_on in styles:
                style = styles[style.based_on]
        if name and style.hides is not None:
            hiding[name] = style.hides
    return hiding
