import streamlit as st

from engine.phonics import lists, sets
from engine.printing.orders import DOCUMENTS, Order
from preau.ui import heading, print_order, session, set_choice, widgets
from preau.ui.language import markdown_safe, t
from preau.ui.therapy import lock, targets
from preau.ui.workshop import sound_chart

store = session.store()
available = set_choice.available() | {"standard": sets.PhonemeSet(t("setup.all_sounds"), sets.standard_cards())}
labels = set_choice.labels(available)
if patient := targets.as_a_set():
    available = {"patient": patient} | available
    labels["patient"] = patient.name
if wanted := st.session_state.pop("print-set", None):
    st.session_state["printed-set"] = wanted

heading.show("printing")
document = widgets.one_of(t("print.what"), DOCUMENTS, "cards", lambda name: t(f"print.{name}"), key="print-document")
with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
    own_list = ""
    source = ""
    level = "all"
    count = 24
    if document in ("cards", "lotto", "where") and (names := store.word_lists.names()):
        own_list = widgets.pick(
            t("print.words"), ["", *names], "", lambda name: name or t("print.words_of_set"), key="print-list"
        )
    if own_list:
        key = f"print-sounds-{own_list}"
        sounds = widgets.several(t("print.list_sounds"), sound_chart.all_sounds(), (), sound_chart.label, key=key)
        cards = tuple(sets.PhonemeCard(sound) for sound in sounds)
    else:
        source = widgets.pick(t("sets.which"), list(available), "", labels.__getitem__, key="printed-set")
        cards = available[source].cards
        if source != "patient" or document == "deck":
            level = widgets.level("CM" if document == "pairs" else "CE", f"print-level-{document == 'pairs'}")
        count = print_order.count(document)

own = store.own_words()
known, unknown = lists.read(store.word_lists.get(own_list) or (), own)
with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
    button = st.container(width="content")
    with_words = True
    with_topics = False
    if document in ("cards", "lotto"):
        with_words = widgets.toggle(t("print.with_words"), True, "print-words")
    elif document == "deck":
        with_topics = widgets.toggle(t("print.with_topics"), source == "standard", f"print-topics-{source}")
title = own_list or available[source].name
words = tuple(known) if own_list else None
assignment = None
if source == "patient" and document != "deck":
    clinic = lock.clinic()
    child = st.session_state["patient"]
    assignment = clinic.assignment(child)
    st.markdown(markdown_safe(targets.worded(clinic.patient(child).targets)))
order = Order(document, title, cards, level, count, words, with_words, with_topics, own, store.media.body, assignment)

st.caption(t(f"print.{document}_help"))
if unknown:
    st.warning(markdown_safe(t("print.left_out", words=unknown)))
if document == "where" and not cards:
    st.info(t("print.pick_a_sound"))
    st.stop()
print_order.show(order, button)
