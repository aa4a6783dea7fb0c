"""The lists of content/reading/context.toml and liaisons.toml."""

from functools import cache
from typing import Any

from engine import resources


@cache
def context() -> dict[str, Any]:
    return resources.toml("reading/context.toml")


@cache
def liaisons() -> dict[str, Any]:
    return resources.toml("reading/liaisons.toml")


@cache
def of_kind(*kinds: str) -> frozenset[str]:
    """The words of any of these kinds."""
    lists = context()["kinds"] | liaisons()["kinds"]
    return frozenset(word for kind in kinds for word in lists[kind].split())
