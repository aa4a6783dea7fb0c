"""Changing a class or a child's record."""

import streamlit as st

from engine.store import records
from preau.ui import notices, session, widgets
from preau.ui.language import markdown_safe, t

_MOST_CHILDREN_NAMED = 6


def _move(child: int, class_id: int, name: str) -> None:
    store = session.store()
    others = {other: title for other, title in store.classes.all().items() if other != class_id}
    with st.popover(t("classes.move"), icon=":material/move_down:", disabled=not others, key=f"move-{child}"):
        if others:
            target = widgets.pick(t("classes.move_to"), list(others), 0, others.__getitem__, key=f"move-to-{child}")
            if st.button(markdown_safe(t("classes.confirm_move", name=name)), type="primary"):
                with notices.refusals():
                    store.move(child, target)
                    notices.done(t("classes.moved", name=name, title=others[target]))


def _merge(child: int, class_id: int, name: str) -> None:
    store = session.store()
    classes = sorted(store.classes.all().items(), key=lambda pair: pair[0] != class_id)
    labels = {0: t("common.choose")} | {
        other: other_name if other_class == class_id else f"{other_name} ({title})"
        for other_class, title in classes
        for other, other_name in store.classes.children(other_class).items()
        if other != child
    }
    key = f"merge-{child}-{len(labels)}"
    with st.popover(t("classes.merge"), icon=":material/merge:", key=f"ask-{key}"):
        duplicate = widgets.pick(
            markdown_safe(t("classes.merge_with", name=name)), list(labels), 0, labels.__getitem__, key=key
        )
        if duplicate:
            st.write(markdown_safe(t("classes.merge_warning", name=name, other=labels[duplicate])))
        if st.button(t("classes.confirm_merge"), type="primary", disabled=not duplicate):
            with notices.refusals():
                store.merge(child, duplicate)
                notices.done(t("classes.merged"))


def edit(class_id: int, title: str) -> None:
    store = session.store()
    children = store.classes.children(class_id)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(t("classes.count", n=len(children)))
        if store.can_undo_import(class_id) and st.button(t("classes.undo_import"), icon=":material/undo:"):
            staying = store.undo_import(class_id)
            if len(staying) > _MOST_CHILDREN_NAMED:
                wording = "undone_but_many"
            elif staying:
                wording = "undone_but"
            else:
                wording = "undone"
            notices.done(t(f"classes.{wording}", names=staying, n=len(staying)))
    key = f"child-{hash(tuple(children.items()))}"
    child = widgets.maybe_one(t("classes.pick_child"), list(children), children.__getitem__, key=key)
    old = children[child] if child else title
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = t("classes.child_name" if child else "classes.name")
        name = widgets.text(label, old, f"name-{class_id}-{child}-{widgets.edition('name')}", width=300)
        rename = st.button(t("classes.rename"), icon=":material/edit:")
        if child:
            _move(child, class_id, old)
            _merge(child, class_id, old)
        warning = t("classes.erase_child" if child else "classes.erase_class", name=old)
        erase = widgets.confirmed_delete(
            warning, "class", t("classes.delete_child" if child else "classes.delete_class")
        )
    if rename or erase:
        with notices.refusals():
            if erase:
                store.erase(class_id, child)
            elif child:
                store.classes.rename_child(class_id, child, name)
            else:
                store.classes.rename(class_id, name)
            widgets.start_afresh("name")
            notices.done(t("common.deleted" if erase else "common.saved"))


def named_after_the_erased() -> None:
    store = session.store()
    flagged = records.named_after_the_erased(store)
    if flagged:
        st.warning(t("classes.flagged"), icon=":material/warning:")
    for at, (kind, name) in enumerate(flagged):
        key = f"flagged-{kind.shelf}-{name}"
        with st.container(horizontal=True, vertical_alignment="bottom", border=True, key=f"card-flagged-{at}"):
            new_name = widgets.text(t(f"shelf.{kind.shelf}"), name, key, width=360).strip()
            rename = st.button(t("classes.keep_name" if new_name == name else "classes.rename"), key=f"{key}-rename")
            delete = widgets.confirmed_delete(t("damage.delete_warning"), key)
        if rename or delete:
            with notices.refusals():
                records.rename_everywhere(store, store.copies, kind, name, None if delete else new_name)
                notices.done(t("common.deleted" if delete else "common.saved"))
