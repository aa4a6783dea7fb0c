"""The user's own pictures and voice."""

from pathlib import PurePosixPath

import streamlit as st

from engine.errors import RefusalError
from engine.exercises import registry
from engine.files import photos, picture_banks
from engine.files.picture_banks import Found
from engine.phonics import lists, naming, pictures
from engine.phonics.own import OwnWords
from engine.store import media, records
from engine.voice import scripts
from preau.assets import picture_url
from preau.ui import components, notices, session, spoken, widgets
from preau.ui.language import markdown_safe, say, t
from preau.ui.workshop import tiles

_SHOWN = 60


def _known_word(typed: str, own: OwnWords) -> str:
    if known := lists.read([typed], own)[0]:
        return known[0].word
    raise RefusalError("media_word", word=typed)


def _one_word(own: OwnWords) -> None:
    store = session.store()
    if not (typed := widgets.text(t("words.word"), "", "media-word", placeholder="doudou").strip()):
        return
    word = _known_word(typed, own)
    for event in components.events("media-voice"):
        spoken.record_or_forget(event, store)
    picture = pictures.of(word, own.pictures)
    view = {
        "picture": picture_url(picture) if picture else "",
        "spoken": spoken.as_sent(word, store.own_words()),
        "format": spoken.FORMAT,
    }
    components.interactive("workshop/own_word", view, "media-voice", spoken.TEXTS)
    key = f"media-photo-{word}-{widgets.edition('photo')}"
    if file := widgets.upload(markdown_safe(t("media.photo_for", word=word)), key, photos.MAX_MEGABYTES):
        store.media.put("picture", [(word, photos.cleaned(file))])
        widgets.forget_upload(key)
        widgets.start_afresh("photo")
        notices.done(t("common.saved"))


def _read(file: bytes, key: str, own: OwnWords) -> list[Found]:
    held = st.session_state.get("bank")
    if not held or held[0] != (key, hash(file)):
        with st.spinner(t("media.reading")):
            held = st.session_state["bank"] = (key, hash(file)), list(picture_banks.read(file, own))
    return list(held[1])


def _doubts(found: list[Found], key: str, own: OwnWords) -> dict[str, str]:
    """The user's word for each file whose name is not plainly one. Empty leaves it out."""
    doubtful = [image for image in found if image.picture and (not image.word or image.others)]
    if not doubtful:
        return {}
    meant = {}
    with st.expander(t("media.doubts", n=len(doubtful)), expanded=True):
        for image in doubtful[:_SHOWN]:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.image(image.picture, width=56)
                why = say(image.reason) if image.reason else t("media.or_else", words=image.others)
                typed = widgets.text(markdown_safe(f"{image.name} · {why}"), image.word, f"{key}-{image.name}").strip()
            with notices.refusals():
                # It stays empty if the word is refused.
                meant[image.name] = ""
                if typed:
                    meant[image.name] = _known_word(typed, own)
        if rest := doubtful[_SHOWN:]:
            st.caption(
                markdown_safe(t("media.more_doubts", names=[f"{image.name} → {image.word or '∅'}" for image in rest]))
            )
    return meant


def _bank(own: OwnWords) -> None:
    key = f"media-bank-{widgets.edition('bank')}"
    st.caption(t("media.bank_help", n=picture_banks.MAX_FILES))
    if not (file := widgets.upload(t("media.bank"), key, picture_banks.MAX_MEGABYTES)):
        return
    found = _read(file, key, own)
    top = st.container()
    meant = _doubts(found, key, own)
    # Of two pictures for a word, the one that the user named comes last, and wins.
    in_order = sorted(found, key=lambda image: image.name in meant)
    taken = {word: image for image in in_order if (word := meant.get(image.name, image.word))}
    if refused := [image for image in found if not image.picture and image.reason]:
        st.warning(t("media.refused", n=len(refused)))
        rows = [[PurePosixPath(image.name).name, say(image.reason)] for image in refused if image.reason]
        widgets.table([[t("media.file"), t("media.why")], *rows], "bank-refused")
    with top:
        if replaced := sorted(taken.keys() & own.pictures.keys()):
            st.warning(markdown_safe(t("media.replaces", words=replaced)))
        st.caption(markdown_safe(", ".join(sorted(taken))))
        if st.button(t("media.add", n=len(taken)), type="primary", disabled=not taken):
            session.store().media.put("picture", [(word, image.picture) for word, image in taken.items()])
            widgets.forget_upload(key)
            widgets.start_afresh("bank")
            del st.session_state["bank"]
            notices.done(t("common.imported"))


def _saved_media(own: OwnWords) -> None:
    store = session.store()
    count, megabytes = store.media.used()
    st.caption(t("media.used", n=count, size=megabytes, count=media.MAX_COUNT, limit=media.MAX_MEGABYTES))
    kinds: dict[media.Kind, list[str]] = {"picture": list(own.pictures), "voice": list(own.voices)}
    for kind, words in kinds.items():
        if words:
            with st.container(horizontal=True, vertical_alignment="bottom"):
                chosen = widgets.several(
                    t(f"media.my_{kind}", n=len(words)), words, (), str, key=f"media-{kind}-{count}"
                )
                label = t("common.delete") if chosen else t("media.delete_all")
                if widgets.confirmed_delete(
                    t("media.delete_warning", words=(chosen or words)[:_SHOWN], n=len(chosen or words)),
                    f"media-{kind}",
                    label,
                ):
                    records.delete_media(store, store.copies, kind, chosen or words)
                    notices.done(t("common.deleted"))
    tiles.show([[naming.item(word, own=own)] for word in lists.read(kinds["picture"][:_SHOWN], own)[0]], "media-tiles")
    if len(own.pictures) > _SHOWN:
        st.caption(t("words.and_more", n=len(own.pictures) - _SHOWN))


def show() -> None:
    own = session.store().own_words()
    with st.container(key="wide-media"):
        left, right = st.columns(2)
    with left.container(border=True, key="card-word", height="stretch"), notices.refusals():
        st.subheader(t("media.one_word"))
        _one_word(own)
    with right.container(border=True, key="card-bank", height="stretch"), notices.refusals():
        st.subheader(t("media.many"))
        _bank(own)
    with st.expander(t("media.sounds_and_instructions")):
        titles = t("media.sounds"), t("media.instructions")
        spoken.rows(dict(zip(titles, (scripts.of_sounds(), registry.spoken_texts()), strict=True)), "media-spoken")
    _saved_media(session.store().own_words())
