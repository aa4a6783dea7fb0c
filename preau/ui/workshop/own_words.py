"""The user's own word lists and themes, and the words that they taught the judge."""

from dataclasses import replace
from pathlib import Path

import streamlit as st

from engine.errors import RefusalError
from engine.files import exports, office, word_entries, word_lists
from engine.phonics import codes, lists, lookup, naming, typed_text
from engine.phonics.own import OwnWord, as_typed, read_pronunciation
from engine.store.shelves import EVERY_CLASS, Shelf
from engine.tictacboum import dealing
from preau.ui import encoding_choice, notices, session, widgets
from preau.ui.language import markdown_safe, t
from preau.ui.workshop import preview, tiles

_SHOWN = 120


def _pronounce(unknown: list[str], key: str) -> None:
    st.warning(markdown_safe(t("words.unknown", n=len(unknown), words=unknown[:_SHOWN])), icon=":material/help:")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word = widgets.pick(t("words.word"), unknown, "", str, key=f"{key}-unknown")
        guess = next((as_typed(entry.sounds) for entry in lookup.guessed(lookup.pieces(word))), "")
        typed = widgets.text(
            t("words.pronunciation"),
            guess,
            max_chars=150,
            key=f"{key}-sounds-{word}",
            placeholder="p o k é m o n",
            help=t("words.pronunciation_help"),
        )
        teach = st.button(t("words.teach"), key=f"{key}-teach")
    if guess:
        st.caption(t("words.guessed_sounds"))
    if teach:
        with notices.refusals():
            sounds = read_pronunciation(typed)
            session.store().learn(
                OwnWord(word if typed_text.tidy(word) == word.lower() else typed_text.tidy(word), sounds)
            )
            notices.done(f"{word} /{codes.ipa(sounds)}/")


def _lines(typed: str, file: bytes | None, saved: tuple[str, ...], key: str) -> list[word_lists.Line]:
    """Entries that are already saved are not read again: the user has settled them."""
    rows = typed.splitlines()
    fresh = "\n".join("" if row.strip() in saved else row for row in rows)
    lines = [word_lists.Line(-1, at, 0, 0, row.strip()) for at, row in enumerate(rows, 1) if row.strip() in saved]
    if fresh.strip():
        lines += [replace(line, sheet=-1) for line in word_lists.read(fresh.encode(), encoding="utf-8").lines]
    lines.sort(key=lambda line: line.row)
    if file:
        encoding = encoding_choice.pick(file, key)
        listed = word_lists.read(file, encoding=encoding)
        labels = preview.column_labels(listed.sheets)
        if len(labels) > 1 and widgets.toggle(t("preview.point"), False, f"{key}-point"):
            columns = widgets.several(t("words.columns"), list(labels), (), labels.__getitem__, key=f"{key}-columns")
            listed = word_lists.read(file, columns, encoding)
        lines += listed.lines
    return lines


def _corrected(line: word_lists.Line, row: str, corrections: preview.Corrections) -> word_lists.Line:
    cells = corrections.cells(row, [line.word])
    line = replace(line, reason=corrections.reason(row, line.reason, cells))
    if (typed := cells[0]) == line.word:
        return line
    return replace(line, text=typed, spellings=tuple(word_entries.spellings(typed)) if typed else ())


def _previewed(read: list[word_lists.Line], key: str) -> tuple[tuple[str, ...], bool]:
    """The words, and whether each that could be several has been settled."""
    corrections = preview.corrections(key)
    ids = [f"{line.id} {line.text}" for line in read]
    lines = [_corrected(line, row, corrections) for line, row in zip(read, ids, strict=True)]
    doubts = {line.text: line.spellings for line in lines if not line.reason and len(line.spellings) > 1}
    meant = {}
    if doubts:
        st.warning(t("words.which_one", n=len(doubts)), icon=":material/help:")
    with st.container(horizontal=True, gap="medium"):
        for text, spellings in list(doubts.items())[:_SHOWN]:
            meant[text] = widgets.maybe_one(markdown_safe(text), spellings, str, key=f"{key}-means-{text}")
    if None in meant.values() and widgets.toggle(t("words.likeliest"), False, f"{key}-likeliest"):
        meant = {text: word for text, word in meant.items() if word}
    words: dict[str, None] = {}
    rows = []
    for row, line, as_read in zip(ids, lines, read, strict=True):
        word = meant.get(line.text) or line.word
        reason = line.reason
        if not reason and word in words:
            reason = "repeated"
        if not reason:
            words[word] = None
        is_in_doubt = line.text in meant and meant[line.text] is None
        note = t("preview.in_doubt") if is_in_doubt else ""
        rows.append(preview.Row(row, (word,), reason, note, was_taken=not as_read.reason))
    preview.show(rows, t("words.preview", n=len(words)), (t("words.word"),), key)
    return tuple(words), None not in meant.values()


def _save(shelf: Shelf[tuple[str, ...]], kind: str, current: str, name: str, words: tuple[str, ...]) -> None:
    """A list whose name and words have both changed is saved as a new one, beside the old."""
    if not words:
        raise RefusalError("no_words")
    is_another = name.strip() != current and words != shelf.get(current)
    name = shelf.save(name, words, replacing=None if is_another else current)
    if kind == "list" and current and not is_another:
        session.store().follow_a_renaming("word_list", current, name)
        for key in ("ttb-list", "print-list"):
            if st.session_state.get(key) == current:
                st.session_state[key] = name
    st.session_state[f"{kind}-open"] = name
    widgets.start_afresh(f"{kind}-{current}")
    notices.done(t("words.list_saved", n=len(words)))


def editor(shelf: Shelf[tuple[str, ...]], kind: str) -> None:
    """`kind` is "list" or "theme"."""
    st.caption(t(f"words.{kind}_help"))
    saved = shelf.names()
    wanted = st.session_state.get(f"{kind}-open", saved[0] if saved else "")
    left, right = st.columns([1, 2], gap="medium")
    with left:
        choice = f"{kind}-{wanted}-{hash(tuple(saved))}"
        current = widgets.pick(
            t(f"words.{kind}"),
            [*saved, ""],
            wanted,
            lambda list_name: list_name or t(f"words.new_{kind}"),
            key=choice,
            persist_state=None,
            on_change=lambda: st.session_state.update({f"{kind}-open": st.session_state[choice]}),
        )
        words = shelf.get(current) or ()
        key = f"{kind}-{current}-{hash(words)}-{widgets.edition(f'{kind}-{current}')}"
        name = widgets.text(t("common.name"), current, f"{key}-name")
        typed = widgets.lines(t("words.typed"), "\n".join(words), f"{key}-words", height=180)
        file = widgets.upload(t("words.upload"), f"{key}-file", office.MAX_MEGABYTES)
        messages = st.container()
        buttons = st.container(horizontal=True)
    changed = bool(file) or typed.split() != " ".join(words).split() or len(typed.strip().splitlines()) != len(words)
    new_words = words
    settled = not changed
    if changed:
        with right, notices.refusals():
            new_words, settled = _previewed(_lines(typed, file, words, key), f"{key}-preview")
    with buttons:
        save = st.button(t("common.save"), type="primary", icon=":material/save:", key=f"{kind}-save")
        if current:
            rows = [["mot"], *([word] for word in new_words)]
            widgets.download(t("common.export"), exports.csv_bytes(rows), f"{name.strip() or current}.csv")
            if widgets.confirmed_delete(t("words.delete_warning"), kind):
                shelf.delete(current)
                notices.done(t("common.deleted"))
    if save:
        with messages, notices.refusals():
            if not settled:
                raise RefusalError("list_unsettled")
            _save(shelf, kind, current, name.strip() or Path(widgets.upload_name(f"{key}-file")).stem, new_words)
    if changed:
        return
    with right:
        own = session.store().own_words()
        known, unknown = lists.read(words, own)
        if kind == "theme" and words:
            letters = dealing.playable_letters(current, words)
            if letters:
                st.success(t("words.letters", letters=letters))
            else:
                st.warning(t("words.no_letters", letters=letters))
        if unknown:
            _pronounce(unknown, key)
        tiles.show([[naming.item(word, own=own)] for word in known[:_SHOWN]], f"{kind}-tiles")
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
            markdown_safe(owners[owner]), words, (), labels.__getitem__, key=f"learnt-{owner}-{len(words)}"
        )
        if st.button(t("words.forget"), key=f"forget-{owner}", disabled=not picked):
            store.learnt.put(owner, tuple(word for word in words if word not in picked))
            notices.done(t("common.deleted"))
