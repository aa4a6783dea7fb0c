"""Bringing a class list in, with a preview before anything is saved."""

from collections import Counter

import streamlit as st

from engine.errors import RefusalError
from engine.files import office, pupils, rosters
from engine.files.pupils import Pupil
from engine.files.roster_columns import Block
from engine.files.tables import folded
from preau.ui import encoding_choice, notices, session, widgets
from preau.ui.language import markdown_safe, t
from preau.ui.workshop import preview

# What a pupil of the list is linked to, when it is not a known child's id.
_UNDECIDED = -1
_NEW = 0
_NO_COLUMN = -1
_MOST_TO_LINK = 120
_LONGEST_NOTE = 120


def _source(key: str) -> tuple[bytes, str | None]:
    """The file or the typed list, which may be empty, and its encoding if that is known."""
    left, right = st.columns(2)
    with left:
        typed = widgets.lines(t("classes.paste"), "", f"{key}-text", height=130)
        # Leaving the field is what sends its text, so the button has nothing more to do.
        st.button(t("classes.see_preview"), icon=":material/visibility:", key=f"{key}-preview")
    with right:
        file = widgets.upload(t("classes.upload"), f"{key}-file", office.MAX_MEGABYTES)
        if file and typed.strip():
            which = widgets.one_of(
                t("classes.both"),
                ("file", "typed"),
                "file",
                lambda source: t(f"classes.use_{source}"),
                key=f"{key}-which",
            )
            file = file if which == "file" else None
        if file:
            return file, encoding_choice.pick(file, key)
    return typed.encode() if typed.strip() else b"", "utf-8"


def _read(data: bytes, encoding: str | None, key: str) -> rosters.Roster:
    """With the columns that the teacher points at, if she does."""
    roster = rosters.read(data, encoding=encoding)
    labels = preview.column_labels(roster.sheets)
    if len(labels) <= 1:
        return roster
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if not widgets.toggle(t("preview.point"), not roster.taken, f"{key}-point"):
            return roster
        detected = roster.blocks[0] if roster.blocks else Block(next(iter(labels)))
        optional = {_NO_COLUMN: t("common.none")} | labels
        names = widgets.pick(
            t("classes.names_column"), list(labels), detected.names, labels.__getitem__, key=f"{key}-names"
        )

        def pick_column(role: str, default: int) -> int:
            label = t(f"classes.{role}_column")
            return widgets.pick(label, list(optional), default, optional.__getitem__, key=f"{key}-{role}")

        last = pick_column("last", detected.lasts[-1] if detected.lasts else _NO_COLUMN)
        group = pick_column("group", _NO_COLUMN if detected.group is None else detected.group)
    lasts = () if last in (_NO_COLUMN, names) else (last,)
    return rosters.read(
        data, Block(names, lasts, None if group == _NO_COLUMN else group, only_first=bool(lasts)), encoding
    )


def _classes(roster: rosters.Roster, class_name: str, key: str) -> list[str]:
    """The file's classes that the teacher ticks. Only one named exactly `class_name` is ticked at first."""
    groups = Counter(pupil.group for pupil in roster.taken)
    if len(groups) <= 1:
        return list(groups) or [""]
    return widgets.some_of(
        t("classes.which"),
        list(groups),
        [group for group in groups if class_name and folded(group) == folded(class_name)],
        lambda group: t("classes.group", name=group or t("classes.no_group"), n=groups[group]),
        key=f"{key}-groups-{hash(tuple(groups))}",
    )


def _note(line: rosters.Line) -> str:
    """The line as it was written, if it says more than the name, or is a title that was cut like one."""
    if line.reason in ("title", "header") and line.pupil.last:
        return line.text[:_LONGEST_NOTE]
    in_the_table = set(folded(f"{line.pupil.first} {line.pupil.last}").split())
    return "" if in_the_table.issuperset(folded(line.text).split()) else line.text[:_LONGEST_NOTE]


def _previewed(roster: rosters.Roster, groups: list[str], key: str) -> list[Pupil]:
    corrections = preview.corrections(key)
    others = {pupil.group for pupil in roster.taken} - set(groups)
    lines = [line for line in roster.lines if line.pupil.group not in others or (line.reason and not line.pupil.group)]
    rows = []
    found: dict[str, Pupil] = {}
    for line in lines:
        row = f"{line.id} {line.text}"
        as_read = (pupils.cased(line.pupil.first), line.pupil.last)
        first, last = cells = corrections.cells(row, as_read)
        reason = corrections.reason(row, line.reason, cells)
        rows.append(preview.Row(row, cells, reason, _note(line), was_taken=not line.reason))
        if not reason:
            found[row] = Pupil(first, last, line.pupil.group)
    names = dict(zip(found, pupils.display_names(list(found.values())), strict=True))
    for at, shown in enumerate(rows):
        if shown.id in names and names[shown.id] != shown.cells[0]:
            rows[at] = shown._replace(note=t("preview.shown_as", name=names[shown.id]))
    preview.show(rows, t("classes.preview", n=len(found)), (t("preview.first_name"), t("preview.surname")), key)
    return list(found.values())


def _links(found: list[Pupil], known: dict[int, str], key: str) -> list[int]:
    """Every link is shown, and only one to the very same name is proposed. Surnames are not stored."""
    if not known or not found:
        return [_NEW] * len(found)
    if len(found) > _MOST_TO_LINK:
        raise RefusalError("too_many_pupils", limit=_MOST_TO_LINK)
    st.markdown(t("classes.who_is_who"))
    rows = list(zip(found, pupils.display_names(found), pupils.candidates(found, known), strict=True))
    labels = {_NEW: t("classes.newcomer")} | {child: t("classes.same_as", name=name) for child, name in known.items()}
    links = []
    with st.container(horizontal=True):
        for pupil, name, children in rows:
            same = [child for child in children if known[child].casefold() == name.casefold()]
            if same:
                default = same[0]
            elif children:
                default = _UNDECIDED
            else:
                default = _NEW
            words = {_UNDECIDED: t("common.choose")} | labels
            options = list(dict.fromkeys([default, _NEW, *children, *known]))
            label = markdown_safe(t("classes.who_is", name=f"{pupils.cased(pupil.first)} {pupil.last}".strip()))
            label = f":red[**{label}**]" if default == _UNDECIDED else label
            links.append(widgets.pick(label, options, default, words.__getitem__, key=f"{key}-who-{name}", width=270))
    return links


def show(class_id: int | None) -> None:
    """Makes a new class, or brings an existing one up to date."""
    store = session.store()
    form = f"import-{class_id}"
    key = f"{form}-{widgets.edition(form)}"
    data, encoding = _source(key)
    if not data:
        st.caption(t("classes.privacy"))
        return
    is_typed = data == st.session_state[f"{key}-text"].encode()
    source_key = f"{key}-{'typed' if is_typed else hash(data)}"
    roster = _read(data, encoding, source_key)
    known = store.classes.children(class_id)
    groups = _classes(roster, store.classes.all().get(class_id or 0, ""), source_key)
    if not groups:
        st.info(t("classes.tick_a_class"), icon=":material/touch_app:")
        return
    found = _previewed(roster, groups, source_key)
    links = _links(found, known, source_key)
    ids = [child if child > 0 else None for child in links]
    if twice := [child for child in ids if child and ids.count(child) > 1]:
        raise RefusalError("listed_twice", value=known[twice[0]])
    names = pupils.settled_names(found, ids, known)
    if known and _UNDECIDED not in links:
        new = [name for name, child in zip(names, ids, strict=True) if child is None]
        lines = [t("classes.changes", kept=len(ids) - len(new), new=len(new))]
        if new:
            lines.append(t("classes.new_ones", names=new))
        lines += [
            t("classes.renamed", old=known[child], new=name)
            for name, child in zip(names, ids, strict=True)
            if child and known[child] != name
        ]
        if stay := [name for child, name in known.items() if child not in ids]:
            lines.append(t("classes.stay", names=stay))
        st.caption(markdown_safe(" ".join(lines)))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        title = " / ".join(filter(None, groups))[:60] or t("setup.group_name")
        title = "" if class_id else widgets.text(t("classes.name"), title, f"{key}-name-{title}", width=360)
        save = st.button(
            t("classes.save"), type="primary", icon=":material/save:", disabled=_UNDECIDED in links or not found
        )
    if save:
        session.choose_class(store.import_list(class_id, title, list(zip(ids, names, strict=True))))
        widgets.forget_upload(f"{key}-file")
        widgets.start_afresh(form)
        notices.done(t("common.saved"))
