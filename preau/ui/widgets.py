"""Streamlit widgets with Préau's defaults."""

import html
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import streamlit as st

from engine.deferred import go, pd
from engine.errors import RefusalError
from engine.files import source
from engine.phonics.lexicon import LEVELS
from engine.store import names
from engine.texts import section
from preau import streamlit_patches
from preau.ui import components, notices, session
from preau.ui.language import language, markdown_safe, say, t

T = TypeVar("T")


def _with_persistence(settings: dict[str, Any]) -> dict[str, Any]:
    """A widget with a key keeps its value for the session, unless it says otherwise.

    The browser holds a choice by its label, so after a change of language it must be sent the choice again.
    """
    if not (key := settings.get("key")):
        return settings
    if st.session_state.get("language-changed") and key in st.session_state:
        st.session_state[key] = st.session_state[key]
    return {"persist_state": "session"} | settings


def text(label: str, default: str, key: str, **settings: Any) -> str:
    settings = {"max_chars": names.MAX_LENGTH} | settings
    return str(st.text_input(label, default, key=key, persist_state="session", **settings))


def lines(label: str, default: str, key: str, **settings: Any) -> str:
    return str(st.text_area(label, default, key=key, persist_state="session", **settings))


def number(label: str, low: int, high: int, default: int, key: str, **settings: Any) -> int:
    return int(st.number_input(label, low, high, default, key=key, persist_state="session", **settings))


def slider(label: str, low: int, high: int, default: int, key: str, **settings: Any) -> int:
    return int(st.slider(label, low, high, default, key=key, persist_state="session", **settings))


def toggle(label: str, default: bool, key: str, **settings: Any) -> bool:
    return st.toggle(label, default, key=key, persist_state="session", **settings)


def edition(name: str) -> int:
    """Part of the keys of a form's fields. They start afresh once `start_afresh` is called."""
    return int(st.session_state.get(f"edition-{name}", 0))


def start_afresh(name: str) -> None:
    st.session_state[f"edition-{name}"] = edition(name) + 1


def grid(name: str, subject: object, current: "pd.DataFrame", **settings: Any) -> "pd.DataFrame":
    """An editable table. Streamlit forgets its edits with its page, so it then starts again from `current`."""
    state = st.session_state
    mounted, drawn_for, start = state.get(f"grid-{name}", (0, None, current))
    if drawn_for != subject or f"{name}-{mounted}" not in state:
        mounted = mounted + 1
        start = current
        state[f"grid-{name}"] = mounted, subject, start
    edited: pd.DataFrame = st.data_editor(start, key=f"{name}-{mounted}", **settings)
    return edited


def one_of(label: str, options: Sequence[T], default: T, words: Callable[[T], str], **settings: Any) -> T:
    """A few choices, side by side, one of them always chosen."""
    default = default if default in options else options[0]
    settings = _with_persistence(settings)
    chosen: T | None = st.segmented_control(
        label,
        options,
        default=default,
        format_func=lambda option: markdown_safe(words(option)),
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
    settings = _with_persistence(settings)
    chosen = st.pills(
        label,
        options,
        selection_mode="multi",
        wrap=True,
        default=ticked,
        format_func=lambda option: markdown_safe(words(option)),
        **settings,
    )
    return [option for option in options if option in chosen]


def _distinct_labels(options: Sequence[T], words: Callable[[T], str]) -> dict[T, str]:
    """Streamlit tells options apart by their labels, so no two may read the same."""
    seen: Counter[str] = Counter()
    labels = {}
    for option in options:
        label = words(option)
        seen[label] += 1
        labels[option] = label if seen[label] == 1 else f"{label} ({seen[label]})"
    return labels


def pick(label: str, options: Sequence[T], default: T, words: Callable[[T], str], **settings: Any) -> T:
    """A drop-down list."""
    index = options.index(default) if default in options else 0
    labels = _distinct_labels(options, words)
    settings = _with_persistence(settings)
    chosen: T = st.selectbox(label, options, index, labels.__getitem__, **settings)
    return chosen


def pick_class(others: dict[int, str] | None = None, **settings: Any) -> int:
    """One choice for every page that shows a class. `others` come after the classes."""
    labels = session.store().classes.all() | (others or {})
    wanted = session.wanted_class()
    key = f"class-{wanted}-{hash(tuple(labels.items()))}"

    def follow() -> None:
        session.choose_class(st.session_state[key])

    return pick(
        t("setup.class"),
        list(labels),
        wanted,
        labels.__getitem__,
        key=key,
        persist_state=None,
        on_change=follow,
        **settings,
    )


def level(default: str, key: str) -> Any:
    return one_of(
        t("common.level"), LEVELS, default, lambda name: t(f"level.{name}"), key=key, help=t("common.level_help")
    )


def taught_spellings(default: bool, class_id: int | None, key: str) -> tuple[str, ...] | None:
    """Those of the class, or None when words need not be decodable."""
    if not toggle(t("common.decodable"), default, f"{key}-on"):
        return None
    store = session.store()
    progression = store.progression(class_id)
    name = store.classes.all().get(class_id or 0)
    st.caption(markdown_safe(" · ".join(filter(None, (name, t("method.up_to", label=progression.week))))))
    return progression.decodable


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
    settings = {"placeholder": t("common.choose")} | _with_persistence(settings)
    return st.multiselect(label, options, ticked, labels.__getitem__, select_all=False, **settings)


def tabs(titles: Sequence[str], key: str) -> str:
    """Only the chosen tab is computed. `titles` are keys of texts."""
    return one_of(t("common.section"), titles, titles[0], t, key=key, label_visibility="collapsed")


def to_the_address(name: str, key: str) -> dict[str, Any]:
    """The settings of a widget whose choice goes in the address, where a reload finds it."""

    def follow() -> None:
        st.query_params[name] = st.session_state[key]

    return {"key": key, "on_change": follow}


class _Upload(NamedTuple):
    label: str
    name: str
    data: bytes


def upload(label: str, key: str, megabytes: int = source.MAX_MEGABYTES) -> bytes | None:
    """The chosen file, if it is within the limit. Streamlit forgets a file with its page, so it is held here.

    It leaves memory at `forget_upload`, or when its form starts afresh: when the same label comes with another key.
    """
    held: dict[str, _Upload] = st.session_state.setdefault("uploads", {})
    for earlier in [other for other, file in held.items() if file.label == label and other != key]:
        del held[earlier]
    chooser = f"{key}-chooser-{edition(key)}"

    def take() -> None:
        if not (chosen := st.session_state[chooser]):
            return
        held.pop(key, None)
        if chosen.size > megabytes * source.MEGABYTE:
            st.session_state[f"{key}-too-big"] = True
        else:
            held[key] = _Upload(label, chosen.name, chosen.getvalue())
        streamlit_patches.release_upload(chosen.file_id)
        start_afresh(key)

    # The browser refuses a bigger file before sending it, and counts a megabyte as a million bytes.
    browser_limit = min(math.ceil(megabytes * source.MEGABYTE / 1_000_000), st.get_option("server.maxUploadSize"))
    with st.container(gap="xsmall"):
        full_label = t("common.upload", label=label, limit=megabytes)
        st.file_uploader(full_label, key=chooser, max_upload_size=browser_limit, on_change=take)
        too_big = RefusalError("file_too_big", limit=megabytes)
        if st.session_state.pop(f"{key}-too-big", False):
            notices.show(too_big)
        # page.css shows this when the browser has refused a file, of which the server hears nothing.
        st.html(f'<p class="too-big" role="alert" data-message="{html.escape(say(too_big.phrase))}"></p>')
        if key in held:
            remove = markdown_safe(t("common.remove_file", name=held[key].name))
            st.button(remove, on_click=forget_upload, args=[key], icon=":material/close:", key=f"{key}-remove")
    return held[key].data if key in held else None


def upload_name(key: str) -> str:
    """The name of the file that `upload` holds under that key, if any."""
    held: dict[str, _Upload] = st.session_state.get("uploads", {})
    return held[key].name if key in held else ""


def forget_upload(key: str) -> None:
    st.session_state.get("uploads", {}).pop(key, None)


def download(label: str, data: bytes | Callable[[], bytes], name: str, **settings: Any) -> None:
    """A callable runs at the click, outside the session."""
    file_name = re.sub(r"[^\w.]+", "-", name).strip("-.")
    # The browser checks at each redraw that ready-made bytes are there, and a quick second run has dropped them.
    at_click = notices.reporting_refusals(data) if callable(data) else lambda: data
    st.download_button(label, at_click, file_name, on_click="ignore", icon=":material/download:", **settings)


def nothing_yet(sentence: str, page: str, label: str, icon: str, **link: Any) -> None:
    """What is missing, and the way to the page where it is made."""
    with st.container(horizontal_alignment="center", key=f"nothing-yet-{page}"):
        st.markdown(sentence, text_alignment="center")
        st.page_link(f"pages/{page}.py", label=label, icon=f":material/{icon}:", **link)


def confirmed_delete(warning: str, key: str, label: str = "") -> bool:
    # A new key after each deletion closes the question.
    key = f"{key}-{st.session_state.get('deletions', 0)}"
    with st.popover(label or t("common.delete"), icon=":material/delete:", key=f"ask-{key}"):
        st.write(markdown_safe(warning))
        confirmed = st.button(t("common.confirm_delete"), key=f"delete-{key}", type="primary")
    if confirmed:
        st.session_state["deletions"] = st.session_state.get("deletions", 0) + 1
    return confirmed


def maybe_one(label: str, options: Sequence[T], words: Callable[[T], str], **settings: Any) -> T | None:
    settings = _with_persistence(settings)
    chosen: T | None = st.pills(
        label, options, wrap=True, format_func=lambda option: markdown_safe(words(option)), **settings
    )
    return chosen


def table(rows: Sequence[Sequence[object]], key: str) -> None:
    """The first row is the header. Cells stay text, and a screen reader can read them."""
    components.show("table", rows, key)
