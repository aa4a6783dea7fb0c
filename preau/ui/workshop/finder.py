"""The word finder and the minimal pairs."""

from collections import Counter
from dataclasses import replace

import streamlit as st

from engine.phonics import lists, marking, naming, pairs, search, topics
from engine.phonics.own import OwnWords
from engine.phonics.sounds import sound_named
from preau.ui import session, widgets
from preau.ui.language import say, t
from preau.ui.workshop import sound_chart, sound_fields, tiles

_PAGE = 60
_WORDS_SAMPLED_FOR_SPELLINGS = 600
_MOST_SPELLINGS = 8
_ITS_CONSONANTS = "its consonants"
_SHAPES = ("V", "CV", "VC", "CVC", "CCV", "CCVC", "CVCC", "CCCV")


def _partners(first: str) -> tuple[str, ...]:
    """A cluster is opposed to each of its consonants, unless another sound is chosen."""
    reductions = sound_named(first).reductions
    if not reductions:
        return (sound_fields.one(t("words.second_sound"), "b", "pair-second"),)
    chosen = sound_fields.one(
        t("words.second_sound"),
        _ITS_CONSONANTS,
        f"pair-second-{first}",
        (_ITS_CONSONANTS, *reductions),
        lambda name: t("words.its_consonants") if name == _ITS_CONSONANTS else sound_chart.label(name),
        width=230,
    )
    return reductions if chosen == _ITS_CONSONANTS else (chosen,)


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
        exclude = sound_fields.several(t("words.exclude"), (), "find-exclude")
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
        sound = sound_fields.one(t("progress.sound"), "ch", "find-sound")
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
        first = sound_fields.one(t("words.first_sound"), "p", "pair-first")
        partners = _partners(first)
        position = _position("pair-position")
        level = widgets.level("CM", "pair-level")
    own = session.store().own_words()
    found = naming.in_turn(
        [
            [naming.paired(word, first, position, own), naming.paired(partner, second, position, own)]
            for word, partner in pairs.find_pairs(first, second, position, level, tuple(own.pictures))
        ]
        for second in partners
    )
    found.sort(key=lambda pair: not all(item.picture for item in pair))
    subject = (first, partners, position, level)
    shown = _shown(subject, len(found))
    if found:
        summary = t("words.pairs_found", n=len(found))
    elif pairs.one_sound_apart(sound_named(first), sound_named(partners[0])):
        summary = t("words.nothing")
    else:
        summary = t("words.two_sounds_apart", first=first, second=partners[0])
    tiles.to_tick(found[:shown], summary, "found-pairs")
    _more(subject, shown, len(found))
