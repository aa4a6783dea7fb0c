"""The user's own word lists and themes, and the words that they taught the judge."""

import streamlit as st

from engine.errors import RefusalError
from engine.files import exports, read_word_list
from engine.phonics import codes, lists, spelling
from engine.phonics.own import OwnWord, read_pronunciation
from engine.printing.selection import Item
from engine.store import names
from engine.store.learnt import EVERY_CLASS
from engine.store.shelves import Shelf
from engine.tictacboum import dealing
from preau.ui import notices, session, widgets
from preau.ui.language import plain, t
from preau.ui.workshop import tiles

_SHOWN = 120


def _pronounce(unknown: list[str], key: str) -> None:
    st.warning(plain(t("words.unknown", n=len(unknown), words=unknown[:_SHOWN])), icon=":material/help:")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word = widgets.pick(t("words.word"), unknown, "", str, key=f"{key}-unknown")
        typed = st.text_input(
            t("words.pronunciation"),
            key=f"{key}-sounds-{word}",
            placeholder="p o k é m o n",
            help=t("words.pronunciation_help"),
        )
        teach = st.button(t("words.teach"), key=f"{key}-teach")
    if teach:
        with notices.refusals():
            sounds = read_pronunciation(typed)
            session.store().learn(OwnWord(word if spelling.tidy(word) == word.lower() else spelling.tidy(word), sounds))
            notices.done(f"{word} /{codes.ipa(sounds)}/")


def editor(shelf: Shelf[tuple[str, ...]], kind: str) -> None:
    """`kind` is "list" or "theme"."""
    st.caption(t(f"words.{kind}_help"))
    saved = shelf.names()
    wanted = st.session_state.get(f"{kind}-open", saved[0] if saved else "")
    left, right = st.columns([1, 2], gap="medium")
    with left:
        current = widgets.pick(
            t(f"words.{kind}"),
            [*saved, ""],
            wanted,
            lambda n: n or t(f"words.new_{kind}"),
            key=f"{kind}-{wanted}-{len(saved)}",
        )
        words = shelf.get(current) or ()
        key = f"{kind}-{current}-{hash(words)}-{len(saved)}"
        name = st.text_input(t("common.name"), current, names.MAX_LENGTH, f"{key}-name")
        typed = st.text_area(t("words.typed"), "\n".join(words), height=180, key=f"{key}-words")
        file = widgets.upload(t("words.upload"), f"{key}-file")
        with st.container(horizontal=True):
            save = st.button(t("common.save"), type="primary", icon=":material/save:", key=f"{kind}-save")
            if current:
                widgets.download(
                    t("common.export"), exports.csv_bytes([["mot"], *([word] for word in words)]), f"{current}.csv"
                )
                if widgets.confirmed_delete(t("words.delete_warning"), kind):
                    shelf.delete(current)
                    notices.done(t("common.deleted"))
        if save:
            with notices.refusals():
                pasted = read_word_list(typed.encode()) if typed.strip() else []
                read = dict.fromkeys([*pasted, *(read_word_list(file) if file else [])])
                if not read:
                    raise RefusalError("no_words")
                st.session_state[f"{kind}-open"] = shelf.save(name, tuple(read), replacing=current or None)
                notices.done(t("words.list_saved", n=len(read)))
    with right:
        known, unknown = lists.read(words, session.store().own_words())
        if kind == "theme" and words:
            letters = dealing.playable_letters(current, words)
            (st.success if letters else st.warning)(
                t("words.letters" if letters else "words.no_letters", letters=letters)
            )
        if unknown:
            _pronounce(unknown, key)
        tiles.show([[Item(word, "", "anywhere")] for word in known[:_SHOWN]], f"{kind}-tiles")
        if len(known) > _SHOWN:
            st.caption(t("words.and_more", n=len(known) - _SHOWN))


def learnt() -> None:
    """What the judge was taught, which the user may take back."""
    store = session.store()
    owners = {EVERY_CLASS: t("words.every_class")} | {str(key): name for key, name in store.classes.all().items()}
    taught = {owner: words for owner, words in store.learnt.all().items() if words and owner in owners}
    st.caption(t("words.learnt_help" if taught else "words.learnt_none"))
    for owner, words in taught.items():
        labels = {word: f"{word.word} /{codes.ipa(word.sounds)}/" if word.sounds else word.word for word in words}
        picked = widgets.some_of(
            plain(owners[owner]), words, (), labels.__getitem__, key=f"learnt-{owner}-{len(words)}"
        )
        if st.button(t("words.forget"), key=f"forget-{owner}", disabled=not picked):
            store.learnt.put(owner, tuple(word for word in words if word not in picked))
            notices.done(t("common.deleted"))
