"""Streamlit widgets with Préau's defaults."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import streamlit as st

from engine.deferred import go
from engine.files import source
from engine.phonics import decoding
from engine.phonics.lexicon import LEVELS
from engine.texts import section
from preau.ui import components, session
from preau.ui.language import language, plain, t

T = TypeVar("T")


def _relabel(settings: dict[str, Any]) -> None:
    """The browser holds a choice by its label, so after a change of language it must be sent the choice again."""
    key = settings.get("key")
    if key and st.session_state.get("language-changed") and key in st.session_state:
        st.session_state[key] = st.session_state[key]


def one_of(label: str, options: Sequence[T], default: T, words: Callable[[T], str], **settings: Any) -> T:
    """A few choices, side by side, one of them always chosen."""
    default = default if default in options else options[0]
    _relabel(settings)
    chosen: T | None = st.segmented_control(
        label,
        options,
        default=default,
        format_func=lambda option: plain(words(option)),
        required=True,
        wrap=True,
        **settings,
    )
    return default if chosen is None else chosen


def some_of(
    label: str, options: Sequence[T], default: Iterable[T], words: Callable[[T], str], **settings: Any
) -> list[T]:
    """In the order of the options, whatever the order of the clicks."""
    ticked = [option for option in default if option in options]
    _relabel(settings)
    chosen = st.pills(
        label,
        options,
        selection_mode="multi",
        wrap=True,
        default=ticked,
        format_func=lambda option: plain(words(option)),
        **settings,
    )
    return [option for option in options if option in chosen]


def _distinct_labels(options: Sequence[T], words: Callable[[T], str]) -> dict[T, str]:
    """Streamlit tells options apart by their labels, so no two may read the same."""
    seen: Counter[str] = Counter()
    labels = {}
    for option in options:
        seen[label := words(option)] += 1
        labels[option] = label if seen[label] == 1 else f"{label} ({seen[label]})"
    return labels


def pick(label: str, options: Sequence[T], default: T, words: Callable[[T], str], **settings: Any) -> T:
    """A drop-down list."""
    index = options.index(default) if default in options else 0
    labels = _distinct_labels(options, words)
    _relabel(settings)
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
    config = {
        "modeBarButtons": [["toImage"]],
        "displaylogo": False,
        "doubleClick": False,
        "showTips": False,
        "toImageButtonOptions": {"filename": "preau", "scale": 2},
        "locale": "preau",
        "locales": {"preau": {"dictionary": section("plotly", language())}},
    }
    return st.plotly_chart(figure, theme=None, height=height, config=config, alt=description, **settings)


def several(
    label: str, options: Sequence[T], default: Iterable[T], words: Callable[[T], str], **settings: Any
) -> list[T]:
    """Many choices, from a drop-down list."""
    labels = _distinct_labels(options, words)
    ticked = [option for option in default if option in labels]
    _relabel(settings)
    return st.multiselect(
        label, options, ticked, labels.__getitem__, placeholder=t("common.choose"), select_all=False, **settings
    )


def tabs(names: Sequence[str], key: str) -> str:
    """Only the chosen tab is computed. `names` are keys of texts."""
    return one_of(
        t("common.section"), names, names[0], t, key=key, label_visibility="collapsed", persist_state="session"
    )


def upload(label: str, key: str, megabytes: int = source.MAX_MEGABYTES) -> bytes | None:
    """The reader refuses a file past the limit, in the user's language; the widget only stops huge ones."""
    file = st.file_uploader(t("common.upload", label=label, limit=megabytes), key=key, max_upload_size=4 * megabytes)
    return file.getvalue() if file else None


def download(label: str, data: bytes | Callable[[], bytes], name: str, **settings: Any) -> None:
    """A callable runs at the click, outside the session."""
    file_name = re.sub(r"[^\w.]+", "-", name).strip("-.")
    # The browser checks at each redraw that ready-made bytes are there, and a quick second run has dropped them.
    at_click = data if callable(data) else lambda: data
    st.download_button(label, at_click, file_name, on_click="ignore", icon=":material/download:", **settings)


def confirmed_delete(warning: str, key: str, label: str = "") -> bool:
    # A new key after each deletion closes the question.
    key = f"{key}-{st.session_state.get('deletions', 0)}"
    with st.popover(label or t("common.delete"), icon=":material/delete:", key=f"ask-{key}"):
        st.write(plain(warning))
        confirmed = st.button(t("common.confirm_delete"), key=f"delete-{key}", type="primary")
    st.session_state["deletions"] = st.session_state.get("deletions", 0) + confirmed
    return confirmed


def maybe_one(label: str, options: Sequence[T], words: Callable[[T], str], **settings: Any) -> T | None:
    chosen: T | None = st.pills(label, options, wrap=True, format_func=lambda option: plain(words(option)), **settings)
    return chosen


def table(rows: Sequence[Sequence[object]], key: str) -> None:
    """The first row is the header. Cells stay text, and a screen reader can read them."""
    components.show("table", rows, key)
