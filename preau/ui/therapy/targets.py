"""A patient's targets. Each change is saved as it is made."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

import streamlit as st

from engine.exercises import speech_words
from engine.exercises.assignment import Assignment
from engine.phonics import naming
from engine.phonics.naming import Item
from engine.phonics.sets import PhonemeCard, PhonemeSet, Position
from engine.school.clinic import Clinic
from engine.therapy.patients import Targets
from preau.ui import session, set_choice, spoken, widgets
from preau.ui.language import markdown_safe, t
from preau.ui.therapy import lock
from preau.ui.workshop import sound_chart

_EVERYWHERE = cast(tuple[Position, ...], naming.PLACES)
_MAX_SET_NAME_LENGTH = 60
_EXAMPLES_SHOWN = 6
_LEFT_OUT_SHOWN = 40


def worded(targets: Targets) -> str:
    sounds = (
        f"[{card.sound}] {', '.join(t(f'position.{position}') for position in naming.places(card))}"
        for card in targets.cards
    )
    limits = []
    if targets.avoid:
        limits.append(t("visit.without", sounds=[f"[{sound}]" for sound in targets.avoid]))
    if targets.syllables:
        limits.append(t("visit.of_syllables", counts=targets.syllables, n=max(targets.syllables)))
    if targets.word_list:
        limits.append(targets.word_list)
    return t("visit.targets_are", targets=" · ".join((*sounds, *limits)))


def as_a_set() -> PhonemeSet | None:
    """Those of the patient last looked at."""
    clinic = lock.clinic()
    child = st.session_state.get("patient", 0)
    if not lock.is_open() or child not in clinic.everyone() or not (cards := clinic.patient(child).targets.cards):
        return None
    return PhonemeSet(t("visit.targets_of", name=clinic.everyone()[child])[:_MAX_SET_NAME_LENGTH], cards)


def _from_a_set(clinic: Clinic, child: int) -> None:
    available = set_choice.available()
    key = f"target-set-{child}-{widgets.edition('targets')}"
    labels = {"": t("common.choose")} | set_choice.labels(available)

    def take() -> None:
        if chosen := available.get(st.session_state[key]):
            clinic.set_targets(child, replace(clinic.patient(child).targets, cards=chosen.cards))
            widgets.start_afresh("targets")

    widgets.pick(
        t("visit.from_a_set"), list(labels), "", labels.__getitem__, key=key, persist_state=None, on_change=take
    )


def _edited(clinic: Clinic, child: int, before: Targets) -> Targets:
    key = f"target-{child}-{widgets.edition('targets')}"
    sounds = sound_chart.all_sounds()
    cards_before = {card.sound: card for card in before.cards}
    left, right = st.columns(2)
    with left:
        offered = list(dict.fromkeys((*sounds, *cards_before)))
        chosen = widgets.several(t("visit.sounds"), offered, cards_before, sound_chart.label, key=f"{key}-sounds")
    with right:
        _from_a_set(clinic, child)
    places_before = tuple(
        place
        for place in _EVERYWHERE
        if not cards_before or any(place in naming.places(card) for card in cards_before.values())
    )
    with st.container(horizontal=True, gap="medium"):
        ticked = widgets.some_of(
            t("visit.positions"),
            _EVERYWHERE,
            places_before,
            lambda position: t(f"position.{position}"),
            key=f"{key}-places",
        )
        counts = widgets.some_of(t("words.syllables"), range(1, 5), before.syllables, str, key=f"{key}-syllables")
    places = tuple(ticked) or _EVERYWHERE
    # A set gives each sound its own positions, which stay until others are ticked.
    cards = tuple(
        cards_before[sound] if sound in cards_before and places == places_before else PhonemeCard(sound, places)
        for sound in chosen
    )
    left, right = st.columns(2)
    with left:
        avoid = widgets.several(t("visit.avoid"), sounds, before.avoid, sound_chart.label, key=f"{key}-avoid")
    with right:
        names = list(dict.fromkeys(("", *session.store().word_lists.names(), before.word_list)))
        listed = widgets.pick(
            t("print.words"), names, before.word_list, lambda name: name or t("print.words_of_set"), key=f"{key}-list"
        )
    adult = widgets.toggle(t("visit.adult"), before.adult, f"{key}-adult")
    return Targets(cards, tuple(avoid), tuple(counts), listed, adult)


def _hear_the_words(assignment: Assignment, items: Sequence[Item]) -> None:
    if not widgets.toggle(t("visit.hear_the_words"), False, "visit-hear"):
        return
    rows = {t("visit.words_to_say"): [item.word.word for item in items]}
    for card in assignment.cards:
        if pairs := speech_words.minimal_pairs(assignment, card):
            rows[t("visit.pairs_of", sound=card.sound)] = [item.word.word for pair in pairs for item in pair]
    spoken.rows(rows, "visit-spoken")


def editor(clinic: Clinic, child: int) -> None:
    before = clinic.patient(child).targets
    # Another tab, a restore or a merge may have changed them since these fields were drawn.
    if st.session_state.setdefault("targets-shown", {}).get(child, before) != before:
        widgets.start_afresh("targets")
    if (targets := _edited(clinic, child, before)) != before:
        clinic.set_targets(child, targets)
    st.session_state["targets-shown"][child] = targets
    if not targets.cards:
        return
    assignment = clinic.brief(child).assignment(clinic.own_words())
    piles = speech_words.piles(assignment)
    items = naming.distinct(naming.in_turn(piles.values()))
    pictured = sum(bool(item.picture) for item in items)
    first = [item.word.word for item in items[:_EXAMPLES_SHOWN]]
    if items:
        wording = "visit.all_pictured" if pictured == len(items) else "visit.available"
        st.caption(markdown_safe(t(wording, n=len(items), pictured=pictured, words=first)))
        _hear_the_words(assignment, items)
    if empty := [f"[{sound}] {t(f'position.{place}')}" for (sound, place), pile in piles.items() if not pile]:
        st.caption(markdown_safe(t("visit.no_word_for", targets=empty)))
    if both := [f"[{card.sound}]" for card in targets.cards if card.sound in targets.avoid]:
        st.warning(markdown_safe(t("visit.worked_and_avoided", sounds=both)))
    if targets.word_list and not assignment.words:
        st.warning(markdown_safe(t("visit.list_gone", name=targets.word_list)))
    if unused := speech_words.left_out(assignment):
        st.warning(markdown_safe(t("visit.list_left_out", n=len(unused), words=unused[:_LEFT_OUT_SHOWN])))
