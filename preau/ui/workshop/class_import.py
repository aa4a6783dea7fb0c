"""Bringing a class list in, with a preview before anything is saved."""

from collections import Counter

import streamlit as st

from engine.errors import RefusalError
from engine.files import pupils, rosters
from engine.files.pupils import Pupil
from preau.ui import notices, session, widgets
from preau.ui.language import plain, t

_NEW = 0


def _read(key: str) -> list[Pupil]:
    left, right = st.columns(2)
    typed = left.text_area(t("classes.paste"), height=130, key=f"{key}-text")
    # Leaving the field is what sends its text, so the button has nothing more to do.
    left.button(t("classes.see_preview"), icon=":material/visibility:", key=f"{key}-preview")
    with right:
        file = widgets.upload(t("classes.upload"), f"{key}-file")
    if file is None and not typed.strip():
        return []
    found = rosters.read_pupils(typed.encode() if file is None else file)
    groups = Counter(pupil.group for pupil in found)
    if len(groups) == 1:
        return found
    group = widgets.pick(
        t("classes.which"),
        list(groups),
        "",
        lambda g: t("classes.group", name=g or "?", n=groups[g]),
        key=f"{key}-group",
    )
    return [pupil for pupil in found if pupil.group == group]


def _recognise(found: list[Pupil], names: list[str], known: dict[int, str], key: str) -> list[int | None]:
    """Surnames are not stored, so where two pupils could be one known child, the teacher says which."""
    candidates = pupils.candidates(found, known)
    claims = Counter(child for children in candidates for child in children)
    ids: list[int | None] = []
    for name, children in zip(names, candidates, strict=True):
        if len(children) > 1 or any(claims[child] > 1 for child in children):
            labels = {-1: t("common.choose"), _NEW: t("classes.newcomer")} | {
                c: t("classes.same_as", name=known[c]) for c in children
            }
            ids.append(
                widgets.pick(
                    plain(t("classes.who_is", name=name)), list(labels), -1, labels.__getitem__, key=f"{key}-who-{name}"
                )
                or None
            )
        else:
            ids.append(children[0] if children else None)
    return ids


def show(class_id: int | None) -> None:
    """Makes a new class, or brings an existing one up to date."""
    classes = session.store().classes
    key = f"import-{class_id}-{st.session_state.get('imports', 0)}"
    found = _read(key)
    if not found:
        st.caption(t("classes.privacy"))
        return
    names, known = pupils.display_names(found), classes.children(class_id)
    st.subheader(t("classes.preview", n=len(names)))
    st.text(" · ".join(names))
    ids = _recognise(found, names, known, key)
    if known:
        stay = [name for child, name in known.items() if child not in ids]
        st.caption(plain(t("classes.changes", kept=sum(child in known for child in ids), new=ids.count(None))))
        if stay:
            st.caption(plain(t("classes.stay", names=stay)))
    title = (
        ""
        if class_id
        else st.text_input(
            t("classes.name"), found[0].group or t("setup.group_name"), key=f"{key}-name-{found[0].group}"
        )
    )
    if st.button(t("classes.save"), type="primary", icon=":material/save:", disabled=-1 in ids):
        if twice := [child for child in ids if child and ids.count(child) > 1]:
            raise RefusalError("listed_twice", value=known[twice[0]])
        if class_id:
            classes.enrol(class_id, list(zip(ids, names, strict=True)))
        st.session_state["class"] = class_id or classes.create(title, names)
        st.session_state["imports"] = st.session_state.get("imports", 0) + 1
        notices.done(t("common.saved"))
