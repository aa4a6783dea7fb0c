"""The word finder and the minimal pairs."""

from collections import Counter
from dataclasses import replace

import streamlit as st

from engine.phonics import lists, marking, naming, pairs, search, topics
from engine.phonics.own import OwnWords
from preau.ui import session, widgets
from preau.ui.language import say, t
from preau.ui.workshop import sound_chart, tiles

_PAGE = 60
_WORDS_SAMPLED_FOR_SPELLINGS = 600
_MOST_SPELLINGS = 8
_SHAPES = ("V", "CV", "VC", "CVC", "CCV", "CCVC", "CVCC", "CCCV")


def _sound(label: str, default: str, key: str) -> str:
    return widgets.pick(t(label), sound_chart.all_sounds(), default, sound_chart.label, key=key, width=170)


def _position(key: str) -> str:
    places = ("anywhere", "start", "middle", "end")
    return widgets.one_of(t("progress.position"), places, "anywhere", lambda place: t(f"position.{place}"), key=key)


def _spellings(query: search.Query) -> list[str]:
    words = search.search(replace(query, level="CM"), _WORDS_SAMPLED_FOR_SPELLINGS)
    counts = Counter(marking.spelling_of_sound(word.letters(query.sound, query.position)) for word in words)
    return [spelling for spelling, _ in counts.most_common(_MOST_SPELLINGS)]


def _filters(query: search.Query) -> search.Query:
    own = OwnWords(themes=session.store().themes.all())
    left, middle, right = st.columns(3)
    with left:
        spelt = widgets.some_of(
            t("words.spelling"), _spellings(query), (), str, key=f"find-spelt-{query.sound}-{query.position}"
        )
        counts = widgets.some_of(
            t("words.syllables"), range(1, 6), (), str, key="find-syllables", help=t("words.syllables_help")
        )
        pictured = widgets.toggle(t("words.pictured"), False, "find-pictured")
    with middle:
        shapes = widgets.some_of(t("words.shape"), _SHAPES, (), str, key="find-shapes", help=t("words.shape_help"))
        kinds = widgets.some_of(
            t("words.pos"), list(search.PARTS_OF_SPEECH), (), lambda kind: t(f"words.{kind}"), key="find-pos"
        )
    with right:
        exclude = widgets.several(
            t("words.exclude"), sound_chart.all_sounds(), (), sound_chart.label, key="find-exclude"
        )
        themes = ["", *own.themes, *topics.titles("themes"), *topics.titles("scenes")]
        theme = widgets.pick(
            t("words.theme"), themes, "", lambda name: say(topics.title(name)) or t("words.any_theme"), key="find-theme"
        )
    return replace(
        query,
        spelt=tuple(spelt),
        syllables=tuple(counts),
        shapes=tuple(shapes),
        exclude=tuple(exclude),
        parts_of_speech=tuple(kinds),
        pictured=pictured,
        among=topics.words(theme, own) if theme else None,
        decodable=widgets.taught_spellings(False, session.chosen_class(), "find-taught"),
    )


def _shown(subject: object, total: int) -> int:
    """How many results to show: one more page at each click, until the search changes."""
    if st.session_state.get("more", (None, 0))[0] != subject:
        st.session_state["more"] = (subject, _PAGE)
    return min(total, int(st.session_state["more"][1]))


def _more(subject: object, shown: int, total: int) -> None:
    if shown < total:
        st.button(t("words.more"), on_click=st.session_state.update, kwargs={"more": (subject, shown + _PAGE)})


def words() -> None:
    with st.container(horizontal=True, gap="medium"):
        sound = _sound("progress.sound", "ch", "find-sound")
        position = _position("find-position")
        level = widgets.level("CE", "find-level")
    own = session.store().own_words()
    with st.expander(t("words.filters"), icon=":material/filter_list:"):
        query = _filters(lists.with_own_pictures(search.Query(sound, position, level), own))
    total = search.count(query)
    shown = _shown(query, total)
    found = [
        [naming.item(word, sound, "anywhere" if sound == "ui" else position, own)]
        for word in search.search(query, shown)
    ]
    tiles.to_tick(found, t("words.found", n=total) if total else t("words.nothing"), "found-words")
    _more(query, shown, total)


def minimal_pairs() -> None:
    with st.container(horizontal=True, gap="medium"):
        first = _sound("words.first_sound", "p", "pair-first")
        second = _sound("words.second_sound", "b", "pair-second")
        position = _position("pair-position")
        level = widgets.level("CM", "pair-level")
    own = session.store().own_words()
    found = pairs.find_pairs(first, second, position, level, tuple(own.pictures))
    subject = (first, second, position, level)
    shown = _shown(subject, len(found))
    items = [
        [naming.paired(word, first, position, own), naming.paired(partner, second, position, own)]
        for word, partner in found[:shown]
    ]
    tiles.to_tick(items, t("words.pairs_found", n=len(found)) if found else t("words.nothing"), "found-pairs")
    _more(subject, shown, len(found))
