"""The open text's fields, and the ways to open another."""

from collections import Counter
from dataclasses import dataclass, field

import streamlit as st

from engine.reading import library
from engine.reading.decodable import Knowledge
from engine.store.open_text import OpenText
from preau.ui import notices, session, widgets
from preau.ui.language import markdown_safe, t

# Past this many, her texts scroll in a box of that height, in pixels.
_MOST_TEXTS_IN_SIGHT = 9
_LIST_HEIGHT = 340
# The list of Préau's texts ends halfway through a title, which shows that it scrolls.
_LIBRARY_WIDTH, _LIBRARY_HEIGHT = 380, 405


@dataclass
class Form:
    """The open text, and the keys of its fields. A field with a new key starts again from the text.

    Streamlit may end a run at any use of session state. Both are in one object, so that they always change together.
    """

    opened: OpenText
    editions: Counter[str] = field(default_factory=Counter)

    def key(self, name: str) -> str:
        return f"text-{name}-{self.editions[name]}"

    def refill(self) -> None:
        self.editions.update(("title", "body", "liaisons", "menu"))


def _take_what_was_typed(form: Form) -> None:
    store = session.store()
    opened = form.opened
    title = st.session_state.get(form.key("title"))
    body = st.session_state.get(form.key("body"))
    finds_liaisons = st.session_state.get(form.key("liaisons"))
    if title is not None:
        opened.retitle(store, title)
    if finds_liaisons is not None and finds_liaisons != opened.text.corrections.finds_liaisons:
        opened.change(store, opened.text.finding_liaisons(finds_liaisons))
    if body is None or body == opened.text.body:
        return
    before = opened.text
    left = opened.edit(store, body)
    if opened.text.title != before.title:
        form.editions["title"] += 1
    if opened.text.corrections.finds_liaisons != before.corrections.finds_liaisons:
        form.editions["liaisons"] += 1
    if left:
        notices.later(t("texts.left", name=left))


def current() -> Form:
    """With what was just typed, which is saved, or else with what was changed elsewhere."""
    store = session.store()
    if "text-form" not in st.session_state:
        st.session_state["text-form"] = Form(OpenText.last(store))
    form: Form = st.session_state["text-form"]
    with notices.refusals():
        _take_what_was_typed(form)
        if form.opened.is_stale(store):
            form.opened.open_saved(store, form.opened.name)
            form.refill()
    return form


def saved_texts(form: Form) -> None:
    store = session.store()
    saved = sorted(store.texts.names(), key=str.casefold)
    with st.popover(t("texts.mine", n=len(saved)), icon=":material/folder_open:", key=f"{form.key('menu')}-mine"):
        st.caption(t("texts.mine_help"))
        is_long = len(saved) > _MOST_TEXTS_IN_SIGHT
        with st.container(height=_LIST_HEIGHT if is_long else "content", border=False, gap="xsmall"):
            for name in saved:
                icon = ":material/edit:" if name == form.opened.name else ":material/article:"
                if st.button(markdown_safe(name), f"open-text-{name}", icon=icon, type="tertiary"):
                    form.opened.open_saved(store, name)
                    _show_afresh(form)


def story_label(story: library.Text) -> str:
    return story.title if story.level == "CP" else t("questions.of_level", title=story.title, level=story.level)


def stories(form: Form, known: Knowledge) -> None:
    with st.popover(t("texts.library"), icon=":material/menu_book:", key=f"{form.key('menu')}-library"):
        st.caption(t("texts.library_help"))
        readable = library.readable_texts(known)
        with st.container(height=_LIBRARY_HEIGHT, width=_LIBRARY_WIDTH, border=False, gap="xsmall"):
            for story in (
                *library.latest_first(readable),
                *(story for story in library.texts() if story not in readable),
            ):
                icon = ":material/check:" if story in readable else ":material/hourglass_empty:"
                if st.button(markdown_safe(story_label(story)), icon=icon, type="tertiary"):
                    form.opened.open_story(session.store(), story)
                    _show_afresh(form)


def new_text(form: Form) -> None:
    if st.button(t("texts.new"), icon=":material/add:"):
        form.opened.open_new(session.store())
        _show_afresh(form)


def _show_afresh(form: Form) -> None:
    form.refill()
    st.rerun()


def fields(form: Form) -> None:
    text = form.opened.text
    widgets.text(t("texts.title"), text.title, form.key("title"), placeholder=t("texts.title_hint"))
    widgets.lines(t("texts.paste"), text.body, form.key("body"), height=170)


def liaison_switch(form: Form) -> None:
    widgets.toggle(t("texts.finds_liaisons"), form.opened.text.corrections.finds_liaisons, form.key("liaisons"))


def saved_as(form: Form) -> None:
    name = form.opened.name
    st.caption(markdown_safe(t("texts.saved_as", name=name) if name else t("texts.will_be_saved")))


def duplicate_or_delete(form: Form) -> None:
    name = form.opened.name
    if st.button(t("texts.duplicate"), icon=":material/content_copy:", disabled=not name) and name:
        form.opened.duplicate(session.store())
        notices.done(t("texts.duplicated", name=form.opened.name))
    if not name:
        st.button(t("common.delete"), icon=":material/delete:", disabled=True)
    elif widgets.confirmed_delete(t("texts.delete_warning", name=name), "text"):
        form.opened.delete(session.store())
        form.refill()
        notices.done(t("common.deleted"))
