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
from engine.phonics.sounds import sound_named
from engine.school.clinic import Clinic
from engine.therapy.patients import Targets
from preau.ui import session, set_choice, spoken, widgets
from preau.ui.language import markdown_safe, t
from preau.ui.therapy import lock
from preau.ui.workshop import sound_fields

_EVERYWHERE = cast(tuple[Position, ...], naming.PLACES)
_MAX_SET_NAME_LENGTH = 60
_EXAMPLES_SHOWN = 6
_PAIRS_SHOWN = 3
_LEFT_OUT_SHOWN = 40
_USUAL_SYLLABLE_COUNTS = (1, 2, 3, 4)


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


def _cards(sounds: Sequence[str], before: Targets, key: str) -> tuple[PhonemeCard, ...]:
    """A set or a screening gives each sound its own positions, which stay until others are ticked."""
    cards_before = {card.sound: card for card in before.cards}
    in_use = [place for place in _EVERYWHERE if any(place in naming.places(card) for card in before.cards)]
    ticked = widgets.some_of(
        t("visit.positions"), _EVERYWHERE, in_use or _EVERYWHERE, lambda place: t(f"position.{place}"), key=key
    )
    were_changed = ticked != st.session_state.get(f"{key}-before", ticked)
    st.session_state[f"{key}-before"] = ticked
    places = tuple(ticked) or _EVERYWHERE
    cards = (cards_before.get(sound, PhonemeCard(sound, places)) for sound in sounds)
    return tuple(replace(card, positions=places) if were_changed else card for card in cards)


def _with_sounds(clinic: Clinic, child: int, before: Targets) -> Targets:
    key = f"target-{child}-{widgets.edition('targets')}"
    left, right = st.columns(2)
    with left:
        sounds = sound_fields.several(t("visit.sounds"), [card.sound for card in before.cards], f"{key}-sounds")
    with right:
        _from_a_set(clinic, child)
    return replace(before, cards=_cards(sounds, before, f"{key}-places"))


def _with_limits(child: int, before: Targets) -> Targets:
    key = f"target-{child}-{widgets.edition('targets')}"
    lengths = sorted({*_USUAL_SYLLABLE_COUNTS, *before.syllables})
    counts = widgets.some_of(t("words.syllables"), lengths, before.syllables, str, key=f"{key}-syllables")
    left, right = st.columns(2)
    with left:
        avoid = sound_fields.several(t("visit.avoid"), before.avoid, f"{key}-avoid")
    with right:
        names = list(dict.fromkeys(("", *session.store().word_lists.names(), before.word_list)))
        listed = widgets.pick(
            t("print.words"), names, before.word_list, lambda name: name or t("print.words_of_set"), key=f"{key}-list"
        )
    return replace(before, avoid=tuple(avoid), syllables=tuple(counts), word_list=listed)


def _for_whom(child: int, before: Targets) -> Targets:
    key = f"target-{child}-{widgets.edition('targets')}"
    with st.container(horizontal=True, gap="small"):
        any_age = widgets.toggle(t("field.any_age"), before.any_age, f"{key}-any-age")
        adult = widgets.toggle(t("visit.adult"), before.adult, f"{key}-adult")
    return replace(before, any_age=any_age, adult=adult)


def _contrasts(clinic: Clinic, child: int, assignment: Assignment) -> None:
    """Those of sounds that are no longer worked on are not shown, and stay as they are."""
    # In turn, so that each target's likeliest contrast is near the top of the list.
    offered = naming.in_turn(
        [(card.sound, other, count) for other, count in speech_words.possible_contrasts(assignment, card).items()]
        for card in assignment.cards
    )
    labels = {(sound, other): t("targets.contrast", sound=sound, other=other, n=n) for sound, other, n in offered}
    chosen = [
        (card.sound, other)
        for card in assignment.cards
        for other in speech_words.chosen_contrasts(assignment, card.sound)
    ]
    # The browser holds a choice by its label, so new counts need a new field.
    key = f"target-{child}-{widgets.edition('targets')}-contrasts-{hash(tuple(labels.values()))}"

    def take() -> None:
        before = clinic.patient(child).targets
        worked_on = {card.sound for card in assignment.cards}
        not_shown = [pair for pair in before.contrasts if sound_named(pair[0]).name not in worked_on]
        contrasts = (*st.session_state[key], *not_shown)
        clinic.set_targets(child, replace(before, contrasts=contrasts))
        shown = st.session_state["targets-shown"]
        shown[child] = replace(shown[child], contrasts=contrasts)

    widgets.several(
        t("field.contrasts"),
        list(labels),
        chosen,
        labels.__getitem__,
        key=key,
        persist_state=None,
        on_change=take,
        placeholder=t("targets.contrasts_placeholder"),
        help=t("targets.contrasts_help"),
    )


def _about_the_pairs(assignment: Assignment) -> None:
    by_sound = {card.sound: speech_words.minimal_pairs(assignment, card) for card in assignment.cards}
    if pairs := naming.in_turn(by_sound.values()):
        contrasts = dict.fromkeys(f"[{ours.sound}] / [{other.sound}]" for ours, other in pairs)
        examples = [f"{ours.word.word} / {other.word.word}" for ours, other in pairs]
        wording = t(
            "targets.pairs",
            n=len(pairs),
            contrasts=_first_of(list(contrasts), _EXAMPLES_SHOWN),
            examples=_first_of(examples, _PAIRS_SHOWN),
        )
        st.caption(markdown_safe(wording))
    if without := [f"[{sound}]" for sound, found in by_sound.items() if not found]:
        st.caption(markdown_safe(t("targets.no_pair_for", sounds=without)))


def _first_of(listed: Sequence[str], count: int) -> str:
    return ", ".join(listed[:count]) + ("…" if len(listed) > count else "")


def _about_the_level(assignment: Assignment, is_age_known: bool) -> None:
    if assignment.speech_level == "all":
        st.caption(t("targets.every_level"))
        return
    wording = "targets.level_of_age" if is_age_known else "targets.level_without_age"
    st.caption(t(wording, level=t(f"level.{assignment.speech_level}")))
    if not is_age_known:
        return
    shortages = []
    if places := [f"[{sound}] {t(f'position.{place}')}" for sound, place in speech_words.short_of_words(assignment)]:
        shortages.append(t("targets.few_words", targets=places))
    if sounds := [f"[{sound}]" for sound in speech_words.short_of_pairs(assignment)]:
        shortages.append(t("targets.few_pairs", sounds=sounds))
    if shortages:
        st.info(markdown_safe(" ".join((*shortages, t("targets.widen")))))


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
    targets = _for_whom(child, _with_sounds(clinic, child, before))
    # A limit that is in use shows from the start, and clearing it does not fold the fields away.
    has_limits = bool(before.avoid or before.syllables or before.word_list or before.contrasts)
    is_open = st.session_state.setdefault(f"target-{child}-{widgets.edition('targets')}-open", has_limits)
    with st.expander(t("folded.targets"), icon=":material/tune:", expanded=is_open):
        targets = _with_limits(child, targets)
        # The counts of pairs depend on every other field, so this place is filled last.
        contrasts = st.container()
    if targets != before:
        clinic.set_targets(child, targets)
    st.session_state["targets-shown"][child] = targets
    if not targets.cards:
        return
    assignment = clinic.brief(child).assignment(clinic.own_words())
    with contrasts:
        _contrasts(clinic, child, assignment)
    _about_the_level(assignment, is_age_known=bool(clinic.patient(child).birth))
    piles = speech_words.piles(assignment)
    items = naming.distinct(naming.in_turn(piles.values()))
    pictured = sum(bool(item.picture) for item in items)
    first = [item.word.word for item in items[:_EXAMPLES_SHOWN]]
    if items:
        wording = "visit.all_pictured" if pictured == len(items) else "visit.available"
        st.caption(markdown_safe(t(wording, n=len(items), pictured=pictured, words=first)))
    _about_the_pairs(assignment)
    if items:
        _hear_the_words(assignment, items)
    if empty := [f"[{sound}] {t(f'position.{place}')}" for (sound, place), pile in piles.items() if not pile]:
        st.caption(markdown_safe(t("visit.no_word_for", targets=empty)))
    if both := [f"[{card.sound}]" for card in targets.cards if card.sound in targets.avoid]:
        st.warning(markdown_safe(t("visit.worked_and_avoided", sounds=both)))
    if targets.word_list and not assignment.words:
        st.warning(markdown_safe(t("visit.list_gone", name=targets.word_list)))
    if unused := speech_words.left_out(assignment):
        st.warning(markdown_safe(t("visit.list_left_out", n=len(unused), words=unused[:_LEFT_OUT_SHOWN])))
