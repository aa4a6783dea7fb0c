"""Making and changing a phoneme set."""

from dataclasses import dataclass, field, replace

import streamlit as st

from engine.errors import RefusalError
from engine.files import documents, phoneme_sets
from engine.phonics import search
from engine.phonics.naming import PLACES
from engine.phonics.sets import PhonemeCard, PhonemeSet
from engine.phonics.sounds import sound_named
from engine.store import names
from engine.tictacboum.saves import KIND
from preau.ui import notices, session, set_choice, widgets
from preau.ui.language import markdown_safe, t
from preau.ui.workshop import sound_chart


@dataclass
class _Draft:
    """`source` is the key of the set that it started from, or "" for a new one."""

    source: str = ""
    name: str = ""
    cards: dict[str, PhonemeCard] = field(default_factory=dict)
    edition: int = 0

    @property
    def saved_as(self) -> str | None:
        return self.source.removeprefix("own/") if self.source.startswith("own/") else None

    def toggle(self, sound: str) -> None:
        name = sound_named(sound).name
        if not self.cards.pop(name, None):
            places = [place for place in PLACES if search.count(search.Query(name, place, "CM"))]
            self.cards[name] = documents.validate(PhonemeCard, {"sound": name, "positions": places or ["anywhere"]})

    def as_set(self) -> PhonemeSet:
        if not self.cards:
            raise RefusalError("no_sounds")
        name = self.name.strip() or " / ".join(self.cards)[: names.MAX_LENGTH]
        return documents.validate(PhonemeSet, {"name": name, "cards": tuple(self.cards.values())})


def _draft() -> _Draft:
    draft: _Draft = st.session_state.setdefault("set-draft", _Draft())
    return draft


def open_set(source: str, saved: bool = True) -> None:
    """Unless the open one was `saved`, its edits wait for the user to come back to it."""
    waiting: dict[str, _Draft] = st.session_state.setdefault("set-drafts", {})
    previous = _draft()
    if not saved:
        waiting[previous.source] = previous
    chosen = set_choice.available().get(source)
    cards = {card.sound: card for card in chosen.cards} if chosen else {}
    fresh = _Draft(source if chosen else "", chosen.name if chosen else "", cards)
    earlier = waiting.pop(source, fresh)
    st.session_state["set-draft"] = replace(fresh if saved else earlier, edition=previous.edition + 1)


def add(phoneme_set: PhonemeSet) -> str:
    """Saves it under a name that is free, opens it, and gives its key."""
    shelf = session.store().sets
    name = names.unused(phoneme_set.name, shelf.names())
    key = f"own/{shelf.save(name, replace(phoneme_set, name=name))}"
    open_set(key)
    return key


def _save(draft: _Draft, asked: bool) -> str:
    """Only a set of the user's own is ever changed, and only when that is `asked`. Other edits make a new one."""
    edited = draft.as_set()
    store = session.store()
    origin = set_choice.available().get(draft.source)
    if edited == origin:
        return draft.source
    is_another_set = origin is not None and edited.name != origin.name and edited.cards != origin.cards
    if draft.saved_as is None or not asked or is_another_set:
        key = add(edited)
    else:
        key = f"own/{store.sets.save(edited.name, edited, replacing=draft.saved_as)}"
        store.follow_a_renaming("sounds", draft.source, key)
        for field_key in ("ttb-sounds", "printed-set"):
            if st.session_state.get(field_key) == draft.source:
                st.session_state[field_key] = key
        open_set(key)
    notices.later(t("common.saved_as", name=key.removeprefix("own/")))
    return key


def _row(draft: _Draft, card: PhonemeCard, level: str) -> None:
    key = f"set-{draft.edition}-{card.sound}"
    with st.container(border=True, key=f"card-{key}", gap="xsmall"):
        heading = st.container(horizontal=True, vertical_alignment="center")
        heading.markdown(f"**{card.sound}** /{sound_named(card.sound).ipa}/", width="stretch")
        counts = replace(card, positions=("start", "middle", "end", "anywhere")).usable_words(level)
        places = widgets.some_of(
            t("sets.positions"),
            list(counts),
            card.positions,
            lambda place: t("sets.place_count", place=t(f"position.{place}"), n=counts[place]),
            key=f"{key}-places-{level}",
            persist_state=None,
            label_visibility="collapsed",
        )
        strict = False
        if sound_named(card.sound).is_vowel:
            strict = heading.toggle(t("sets.strict"), card.strict, key=f"{key}-strict", help=t("sets.strict_help"))
        if not places:
            st.caption(t("sets.no_place"))
    draft.cards[card.sound] = PhonemeCard(card.sound, tuple(places) or ("anywhere",), strict)


def _add_cluster() -> None:
    typed = st.session_state["set-cluster"]
    st.session_state["set-cluster"] = ""
    with notices.refusals():
        if typed.strip() and sound_named(typed).name not in _draft().cards:
            _draft().toggle(typed)


def _actions(draft: _Draft) -> None:
    empty = not draft.cards
    with st.container(horizontal=True):
        play = st.button(t("sets.play"), type="primary", icon=":material/play_arrow:", disabled=empty)
        to_print = st.button(t("sets.print"), icon=":material/print:", disabled=empty)
        save = st.button(t("common.save"), icon=":material/save:", disabled=empty)
        copy = st.button(t("sets.copy"), icon=":material/content_copy:", disabled=not draft.source or empty)
        if not empty:
            widgets.download(t("common.export"), phoneme_sets.dump(draft.as_set()), f"{draft.as_set().name}.json")
        if draft.saved_as and widgets.confirmed_delete(t("sets.delete_warning"), "set"):
            session.store().sets.delete(draft.saved_as)
            open_set("")
            notices.done(t("common.deleted"))
    with notices.refusals():
        if copy:
            add(draft.as_set())
            notices.done(t("sets.copied"))
        if save:
            _save(draft, asked=True)
            st.rerun()
        if play or to_print:
            st.session_state["play-set" if play else "print-set"] = _save(draft, asked=False)
            if play:
                session.leave_game(KIND)
            st.switch_page("pages/tic_tac_boum.py" if play else "pages/printing.py")


def show() -> None:
    draft = _draft()
    available = set_choice.available()
    labels = {"": t("sets.new")} | set_choice.labels(available)
    key = f"set-{draft.edition}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        source = widgets.pick(t("sets.which"), list(labels), draft.source, labels.__getitem__, key=f"{key}-source")
        draft.name = st.text_input(
            t("common.name"), draft.name, names.MAX_LENGTH, f"{key}-name", placeholder=t("sets.name_hint")
        )
        with st.popover(t("common.import"), icon=":material/upload:"), notices.refusals():
            if file := widgets.upload(t("sets.import"), f"{key}-file"):
                add(phoneme_sets.read(file))
                notices.done(t("common.imported"))
    if source != draft.source:
        open_set(source, saved=False)
        st.rerun()
    actions = st.container()
    with st.container(key="wide-set"):
        left, right = st.columns([10, 9], gap="medium")
    with left:
        sound_chart.show(draft.cards, draft.toggle)
        st.text_input(
            t("sets.cluster"), key="set-cluster", on_change=_add_cluster, max_chars=12, width=260, placeholder="scr"
        )
    with right:
        level = widgets.level("CE", "set-level")
        if not draft.cards:
            st.info(markdown_safe(t("sets.empty")), icon=":material/touch_app:")
        for card in list(draft.cards.values()):
            _row(draft, card, level)
    with actions:
        _actions(draft)
