import streamlit as st

from preau import access
from preau.ui import components, notices, session, widgets
from preau.ui.classroom import dashboard, switch
from preau.ui.language import markdown_safe, t
from preau.ui.practice import settings, starting

store = session.store()
sitting = store.practice.sitting

if sitting is None or not sitting.is_open:
    st.title(t("nav.practice"))
    st.write(t("practising.not_running"))
    st.page_link("pages/week.py", label=t("nav.week"), icon=":material/flag:")
    st.stop()

class_id = sitting.class_id
bar = st.container(horizontal=True, vertical_alignment="center", gap="small")
with bar:
    st.subheader(t(f"practising.{sitting.way}"), width="content")
    if len(store.classes.all()) > 1:
        st.caption(markdown_safe(store.classes.all()[class_id]), width="content")
    tab = widgets.tabs([f"practising.{name}" for name in ("board", "monitor", "settings")], f"tab-{sitting.way}")
    if sitting.way == "turns":
        starting.minutes(class_id)
    if st.button(t("practising.close"), icon=":material/check:"):
        store.practice.close()
        session.choose_class(class_id)
        notices.later(t("practising.closed"))
        st.switch_page("pages/week.py")
switch.controls(bar, needs_tablets=False)
if sitting.text:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(markdown_safe(t("questions.set", title=sitting.text)), width="content")
        st.button(
            t("questions.withdraw"), type="tertiary", icon=":material/close:", on_click=store.practice.withdraw_text
        )

if tab == "practising.settings":
    settings.show(class_id)
else:
    screen = tab.removeprefix("practising.")
    code = store.practice.tablets.code()
    list(components.events(f"practice-{screen}"))
    components.live(
        f"practice-{screen}",
        {"practice": screen},
        {"way": sitting.way, "class": class_id, "code": code},
        isHere=access.is_private(st.context.headers),
        **dashboard.way_in(code),
    )
