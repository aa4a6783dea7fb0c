import streamlit as st

from preau.ui import notices, recovery, session, widgets
from preau.ui.language import t
from preau.ui.workshop import class_import

classes = session.store().classes
names = classes.all() | {0: t("classes.new")}
wanted = st.session_state.get("class", -1)

with st.container(horizontal=True, vertical_alignment="center", gap="large"):
    st.title(t("nav.classes"), width="content")
    key = f"class-{wanted}-{hash(tuple(names.items()))}"
    class_id = widgets.pick(
        t("setup.class"), list(names), wanted, names.__getitem__, key=key, label_visibility="collapsed", width=420
    )

recovery.uncleanable_files()
if not class_id:
    st.write(t("classes.start"))
    with notices.refusals():
        class_import.show(None)
    st.stop()

children = classes.children(class_id)
with st.container(border=True, key="card-children"):
    st.subheader(t("classes.count", n=len(children)))
    child = widgets.maybe_one(
        t("classes.pick_child"), list(children), children.__getitem__, key=f"child-{hash(tuple(children.items()))}"
    )
    old = children[child] if child else names[class_id]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input(
            t("classes.child_name" if child else "classes.name"), old, key=f"name-{class_id}-{child}-{old}", width=360
        )
        rename = st.button(t("classes.rename"), icon=":material/edit:")
        warning = t("classes.erase_child" if child else "classes.erase_class", name=old)
        erase = widgets.confirmed_delete(
            warning, "class", t("classes.delete_child" if child else "classes.delete_class")
        )
    if rename or erase:
        with notices.refusals():
            if erase:
                session.store().erase(class_id, child)
            elif child:
                classes.rename_child(class_id, child, name)
            else:
                classes.rename(class_id, name)
            st.session_state["class"] = class_id
            notices.done(t("common.deleted" if erase else "common.saved"))

with st.expander(t("classes.update"), icon=":material/group_add:", expanded=not children), notices.refusals():
    class_import.show(class_id)
