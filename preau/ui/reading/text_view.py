"""A text on screen: how much of it a class can read, its colours, and its doubtful words."""

from functools import partial

import streamlit as st

from engine.phonics import codes, guessing
from engine.phonics.own import OwnWord, as_typed, read_pronunciation
from engine.reading import analysis, colouring, words
from engine.reading.analysis import Analysis, Placed
from engine.reading.colouring import Style
from engine.reading.progression import Progression
from preau.ui import components, notices, session, widgets
from preau.ui.language import language, markdown_safe, t
from preau.ui.reading import progression as progression_view
from preau.ui.workshop import sound_chart

_KEY = "text-view"
_ADVISED, _LISTED, _GUESSES = 2 / 3, 60, 4


def style() -> Style:
    marks = widgets.some_of(
        t("texts.marks"),
        ("colours", "arcs", "silent", "wide"),
        ("colours", "silent"),
        lambda m: t(f"texts.{m}"),
        key="text-marks",
    )
    with st.container(horizontal=True):
        sounds = widgets.several(t("texts.sounds"), sound_chart.all_sounds(), (), sound_chart.label, key="text-sounds")
        size = widgets.number(t("texts.size"), 10, 48, 20, "text-size", step=2, width=130)
    return Style("colours" in marks, "arcs" in marks, "silent" in marks, tuple(sounds), "wide" in marks, size)


def _correct(one: Placed, sounds: str) -> None:
    store, word = session.store(), one.word
    if word.others:
        store.choices.put(word.key, words.chosen(store.choices.get(word.key) or {}, one.before, sounds))
    else:
        written = word.key.capitalize() if word.text[0].isupper() and one.before else word.key
        store.learn(OwnWord(written, codes.unmarked(sounds.replace(codes.DROPPED_E, "°"))))


def analysed(text: str, class_id: int | None, progression: Progression) -> Analysis:
    """With the correction that was just clicked."""
    store = session.store()

    def read() -> Analysis:
        return analysis.of(text, progression.knowledge, store.own_words(class_id), store.choices.all())

    result = read()
    for event in components.events(_KEY):
        number, placed = event["number"], [one for one, _ in analysis.placed(result)]
        st.session_state["text-open"] = hash(text), number
        if event["do"] != "open" and number in range(len(placed)):
            with notices.refusals():
                _correct(placed[number], event.get("sounds") or read_pronunciation(event["typed"]))
                del st.session_state["text-open"]
                result = read()
    return result


def _doubt(one: Placed) -> dict[str, object]:
    word = one.word
    guesses = [] if word.others else [entry.sounds for entry in guessing.readings(word.key, _GUESSES)]
    ways = {as_typed(sounds): sounds for sounds in reversed([word.sounds, *word.others, *guesses]) if sounds}
    order = dict.fromkeys(as_typed(sounds) for sounds in (word.sounds, *word.others, *guesses) if sounds)
    return {
        "text": word.text,
        "note": t("texts.which_way" if word.others else "texts.is_a_guess"),
        "typed": not word.others,
        "ways": [{"sounds": ways[label], "label": f"{label}  /{codes.ipa(ways[label])}/"} for label in order],
    }


def verdict(read: Analysis, class_id: int | None) -> None:
    share, hard = read.decodable, analysis.unreadable(read)
    judgement = "whole" if share == 1 else "enough" if share >= _ADVISED else "too_hard"
    st.progress(share, f"**{t('texts.share', share=int(100 * share))}** · {t(f'texts.{judgement}')}")
    if not hard:
        return
    listed = [word if count == 1 else f"{word} ×{count}" for word, count in hard.most_common(_LISTED)]
    st.caption(markdown_safe(t("texts.hard_words", n=len(hard), words=[*listed, *["…"] * (len(hard) > _LISTED)])))
    spellings, sight_words = analysis.most_helpful(read)
    if spellings:
        gains = [t("texts.gain", what=one.what, n=max(1, round(100 * one.share))) for one in spellings]
        st.caption(markdown_safe(t("texts.best_spellings", gains=gains)))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(t("texts.best_words"), width="content")
        for one in sight_words:
            label = markdown_safe(t("texts.gain", what=one.what, n=max(1, round(100 * one.share))))
            st.button(
                label,
                f"sight-{one.what}",
                on_click=progression_view.add_sight_word,
                args=[class_id, one.what],
                icon=":material/add:",
            )


def _pdf(title: str, read: Analysis, look: Style, page_language: str) -> bytes:
    from engine.printing.coloured import text_pdf

    return text_pdf(title, colouring.stretches(read, look), look, page_language)


def download(title: str, read: Analysis, look: Style) -> None:
    widgets.download(t("texts.print"), partial(_pdf, title, read, look, language()), f"{title}.pdf", type="primary")


def show(read: Analysis, look: Style) -> None:
    placed = list(analysis.placed(read))
    marks = {}
    for number, ((word, _, _), readable) in enumerate(placed):
        doubt = "guessed" if word.guessed else "ambiguous" if word.ambiguous else "other" * bool(word.others)
        if mark := f"{doubt} {'hard' * (not readable)}".strip():
            marks[number] = mark
    subject, number = st.session_state.get("text-open", (None, None))
    is_open = subject == hash(read.text) and number in range(len(placed))
    view = {
        "stretches": list(colouring.stretches(read, look)),
        "marks": marks,
        "open": {"number": number, "doubt": _doubt(placed[number][0])} if is_open else None,
        "style": {"arcs": look.arcs, "wide": look.wide, "size": look.size},
        "html": colouring.as_html(read, look),
        "text": read.text,
    }
    components.interactive("reading/text", view, _KEY, "text_view")
    doubts = sum(word.guessed or word.ambiguous for (word, _, _), _ in placed)
    st.caption(" ".join([t("texts.legend"), *[t("texts.doubts", n=doubts)] * bool(doubts)]))
