"""Streamlit widgets with Préau's defaults."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import streamlit as st

from engine.phonics import decoding
from engine.phonics.lexicon import LEVELS
from engine.store import names
from preau.ui import session
from preau.ui.language import plain, t

if TYPE_CHECKING:
    import plotly.graph_objects as go

T = TypeVar("T")


def one_of(label: str, options: Sequence[T], default: T, words: Callable[[T], str], **settings: Any) -> T:
    """A few choices, side by side, one of them always chosen."""
    default = default if default in options else options[0]
    chosen: T | None = st.segmented_control(
        label, options, default=default, format_func=lambda option: plain(words(option)), required=True, **settings
    )
    return default if chosen is None else chosen


def some_of(
    label: str, options: Sequence[T], default: Iterable[T], words: Callable[[T], str], **settings: Any
) -> list[T]:
    """In the order of the options, whatever the order of the clicks."""
    ticked = [option for option in default if option in options]
    chosen = st.pills(
        label,
        options,
        selection_mode="multi",
        default=ticked,
        format_func=lambda option: plain(words(option)),
        **settings,
    )
    return [option for option in options if option in chosen]


def pick(label: str, options: Sequence[T], default: T, words: Callable[[T], str], **settings: Any) -> T:
    """A drop-down list."""
    index = options.index(default) if default in options else 0
    # Streamlit tells options apart by their labels, so no two may read the same.
    labels: dict[T, str] = {}
    for option in options:
        labels[option] = names.unused(words(option), labels.values())
    chosen: T = st.selectbox(label, options, index, labels.__getitem__, **settings)
    return chosen


def level(default: str, key: str) -> Any:
    return one_of(
        t("common.level"), LEVELS, default, lambda name: t(f"level.{name}"), key=key, help=t("common.level_help")
    )


def taught_spellings(default: tuple[str, ...] | None, key: str) -> tuple[str, ...] | None:
    """None when words need not be decodable."""
    if not st.toggle(t("common.decodable"), default is not None, key=f"{key}-on"):
        return None
    periods = session.store().progression()
    default = default or decoding.taught_by(2)
    reached = max(periods[label] for label in default)
    period = one_of(t("common.period"), range(1, 6), reached, str, key=f"{key}-period")
    ticked = default if period == reached else [label for label in periods if periods[label] <= period]
    return tuple(some_of(t("common.spellings"), list(periods), ticked, str, key=f"{key}-{period}"))


def chart(figure: "go.Figure", description: str, height: int = 360, **settings: Any) -> Any:
    config = {"displayModeBar": False, "doubleClick": False, "showTips": False}
    return st.plotly_chart(figure, theme=None, height=height, config=config, alt=description, **settings)
