"""Drop-down lists of sounds, in which any cluster can also be typed, as it is written."""

from collections.abc import Callable, Iterable, Sequence

import streamlit as st

from engine.errors import RefusalError
from engine.phonics.sounds import sound_named
from preau.ui import widgets
from preau.ui.language import markdown_safe, t
from preau.ui.workshop import sound_chart

_LONGEST_ECHO = 20


def _offered(key: str, first: Iterable[str] = (), last: Iterable[str] = ()) -> list[str]:
    return list(dict.fromkeys((*first, *sound_chart.all_sounds(), *last, *st.session_state.get(f"{key}-typed", ()))))


def _read(typed: str, key: str) -> str | None:
    """The sound's name, which the list offers from now on. A refusal waits to be shown under the list."""
    try:
        name = sound_named(typed).name
    except RefusalError:
        st.session_state[f"{key}-refused"] = typed
        return None
    st.session_state.setdefault(f"{key}-typed", []).append(name)
    return name


def _show_refusal(key: str) -> None:
    if typed := st.session_state.pop(f"{key}-refused", None):
        st.error(markdown_safe(t("words.not_a_sound", typed=typed[:_LONGEST_ECHO])))


def one(
    label: str,
    default: str,
    key: str,
    first: Sequence[str] = (),
    words: Callable[[str], str] = sound_chart.label,
    width: int = 170,
) -> str:
    """The choices in `first` head the list. What is no sound leaves the choice as it was."""
    offered = _offered(key, first)

    def take() -> None:
        if (typed := st.session_state[key]) not in offered:
            st.session_state[key] = _read(typed or "", key) or st.session_state[f"{key}-before"]

    chosen = widgets.pick(label, offered, default, words, key=key, width=width, accept_new_options=True, on_change=take)
    st.session_state[f"{key}-before"] = chosen
    _show_refusal(key)
    return chosen


def several(label: str, default: Sequence[str], key: str) -> list[str]:
    # The list keeps the sounds that it started with, so that it stays the same field when one is taken off.
    offered = _offered(key, last=st.session_state.setdefault(f"{key}-at-first", tuple(default)))

    def take() -> None:
        names = (typed if typed in offered else _read(typed, key) for typed in st.session_state[key])
        st.session_state[key] = list(dict.fromkeys(filter(None, names)))

    chosen = widgets.several(
        label, offered, default, sound_chart.label, key=key, wrap=True, accept_new_options=True, on_change=take
    )
    _show_refusal(key)
    return chosen
