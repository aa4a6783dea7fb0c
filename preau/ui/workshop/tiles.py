"""Words on the screen, and the basket that ticked words go into."""

import re
from collections.abc import Sequence
from typing import Any

import streamlit as st

from engine.phonics import codes
from engine.phonics.naming import Item
from engine.phonics.own import OwnWords
from preau.assets import picture_url
from preau.ui import components, notices, session, spoken, widgets
from preau.ui.language import t


def _entry(item: Item, own: OwnWords) -> dict[str, Any]:
    word = item.word
    return {
        "word": word.word,
        "letters": item.letters,
        "picture": picture_url(item.picture) if item.picture else "",
        "ipa": codes.ipa(word.sounds),
        "syllables": re.sub("([- ])·", r"\1", "·".join(word.syllables)),
        "spoken": spoken.as_sent(word.word, own),
    }


def _draw(tiles: Sequence[Sequence[Item]], key: str, **view: object) -> None:
    own = session.store().own_words()
    view |= {"tiles": [[_entry(item, own) for item in tile] for tile in tiles], "format": spoken.FORMAT}
    components.interactive("workshop/words", view, key, spoken.TEXTS)
    if tiles:
        st.caption(t("words.spoken_syllables"))


def _basket() -> dict[str, None]:
    basket: dict[str, None] = st.session_state.setdefault("basket", {})
    return basket


def _tick(basket: dict[str, None], event: components.Event) -> None:
    for word in event["words"]:
        if event["do"] == "add":
            basket[word] = None
        else:
            basket.pop(word, None)


def show(tiles: Sequence[Sequence[Item]], key: str) -> None:
    store = session.store()
    for event in components.events(key):
        spoken.record_or_forget(event, store)
    _draw(tiles, key)


def to_tick(tiles: Sequence[Sequence[Item]], summary: str, key: str) -> None:
    basket = _basket()
    store = session.store()
    shelf = store.word_lists
    for event in components.events(key):
        if "words" in event:
            _tick(basket, event)
        else:
            spoken.record_or_forget(event, store)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(summary, width="stretch")
        everything = dict.fromkeys(item.word.word for tile in tiles for item in tile)
        st.button(t("words.tick_all"), on_click=basket.update, args=[everything], type="tertiary", disabled=not tiles)
        st.button(t("words.untick_all"), on_click=basket.clear, type="tertiary", disabled=not basket)
        with st.popover(
            t("words.keep", n=len(basket)), icon=":material/playlist_add:", disabled=not basket, key=f"{key}-keep"
        ):
            target = widgets.pick(
                t("words.list"), ["", *shelf.names()], "", lambda name: name or t("words.new_list"), key=f"{key}-list"
            )
            name = target or widgets.text(t("common.name"), "", f"{key}-name")
            if st.button(t("common.save"), type="primary", key=f"{key}-save"):
                with notices.refusals():
                    already_listed = shelf.get(target) or ()
                    shelf.save(name, tuple(dict.fromkeys((*already_listed, *basket))), replacing=target or None)
                    basket.clear()
                    notices.done(t("words.kept", name=name))
    _draw(tiles, key, ticked=list(basket))
