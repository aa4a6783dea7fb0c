import streamlit as st

from engine.reading import analysis, library
from preau.ui import notices, session, widgets
from preau.ui.language import markdown_safe, t
from preau.ui.reading import progression, text_file, text_view

with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
    st.title(t("nav.texts"), width="content")
    class_id = progression.pick_class()
    method = progression.current(class_id)
    with st.popover(markdown_safe(t("method.we_are_at", label=method.week)), icon=":material/flag:", key="method"):
        progression.spellings(class_id, method)
        progression.options(class_id, method)

with st.container(key="wide-texts"):
    left, right = st.columns([2, 3], gap="medium")

edition = widgets.edition("text")
drafts = session.store().drafts
if "text-given" not in st.session_state:
    st.session_state["text-given"] = (drafts.get("text") or {}).get("body", "")
with left:
    text = widgets.lines(t("texts.paste"), st.session_state.get("text-given", ""), f"text-{edition}", height=190)
    if text != st.session_state.get("own-text") and len(text) <= analysis.MAX_CHARACTERS:
        drafts.put("text", {"body": text})
    st.session_state["own-text"] = text
    text_file.accents(text)
    with st.container(horizontal=True):
        with st.popover(t("texts.open_file"), icon=":material/upload:", key=f"open-{edition}"):
            if text.strip():
                st.caption(t("texts.replaces"))
            text_file.chooser(f"text-file-{edition}")
        with st.popover(t("texts.library"), icon=":material/menu_book:", key=f"library-{edition}"):
            caption = t("texts.library_help")
            if text.strip():
                caption += " " + t("texts.replaces")
            st.caption(caption)
            readable = library.readable_texts(method.knowledge)
            for story in library.texts():
                icon = ":material/check:" if story in readable else ":material/hourglass_empty:"
                if st.button(markdown_safe(story.title), icon=icon, type="tertiary"):
                    st.session_state.update({"text-given": story.body, "text-title": story.title})
                    widgets.start_afresh("text")
                    st.rerun()
        printing = st.container(width="content")
    style = text_view.style()
    title = widgets.text(t("texts.title"), "", "text-title").strip() or t("texts.untitled")

with right, notices.refusals():
    if text.strip():
        analysed = text_view.analysed(text, class_id, method)
        text_view.verdict(analysed, class_id)
        text_view.show(analysed, style)
        with printing:
            text_view.download(title, analysed, style)
    else:
        st.info(t("texts.empty"), icon=":material/content_paste:")
