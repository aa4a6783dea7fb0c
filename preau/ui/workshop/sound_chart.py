"""Picking sounds on a chart laid out by place, manner and voicing."""

from collections.abc import Callable, Collection
from functools import cache
from typing import Any

from engine import resources
from engine.phonics.sounds import catalogue, sound_named
from preau.ui import components


def _written(name: str) -> str:
    """With its usual spelling where that differs, such as "kr, cr"."""
    return ", ".join(dict.fromkeys((name, sound_named(name).usually_written)))


def _sound(name: str, voiced: bool = False) -> dict[str, Any]:
    return {"name": name, "written": _written(name), "ipa": sound_named(name).ipa, "voiced": voiced}


def _consonants(cell: str) -> list[dict[str, Any]]:
    return [_sound(name, voiced=at > 0) for at, name in enumerate(cell.split()) if name != "-"]


@cache
def _tables() -> list[dict[str, Any]]:
    chart = resources.toml("chart.toml")
    parsers: dict[str, Callable[[list[str]], list[Any]]] = {
        "consonants": lambda cells: [_consonants(cell) for cell in cells],
        "vowels": lambda cells: [[_sound(name) for name in cell.split(",") if name] for cell in cells],
        "clusters": lambda names: [[_sound(name) for name in names]],
    }
    return [
        {
            "name": name,
            "columns": chart[name].pop("columns", []),
            "rows": [(row, parse(cells)) for row, cells in chart[name].items()],
        }
        for name, parse in parsers.items()
    ]


@cache
def all_sounds() -> list[str]:
    clusters = (name for names in resources.toml("chart.toml")["clusters"].values() for name in names)
    return list(dict.fromkeys([*catalogue(), *clusters]))


def label(name: str) -> str:
    return f"{_written(name)}  /{sound_named(name).ipa}/"


def show(chosen: Collection[str], toggle: Callable[[str], None]) -> None:
    """`toggle` changes `chosen`."""
    for event in components.events("sound-chart"):
        toggle(event["sound"])
    components.interactive(
        "workshop/chart", {"tables": _tables(), "chosen": list(chosen)}, "sound-chart", "sound_chart"
    )
