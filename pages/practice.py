import streamlit as st

from preau import access
from preau.ui import components, empty_state, notices, session, widgets
from preau.ui.classroom import dashboard, switch
from preau.ui.language import markdown_safe, t
from preau.ui.practice import chart_games, settings, starting
from preau.ui.progress import chart_view, skill_choice

store = session.store()
sitting = store.practice.sitting

if sitting is None or not sitting.is_open:
    st.title(t("nav.practice"))
    empty_state.needs_the_week(t("practising.not_running"))
    st.stop()

class_id = sitting.class_id
bar = st.container(horizontal=True, vertical_alignment="center", gap="small")
with bar:
    st.subheader(t(f"practising.{sitting.way}"), width="content")
    if len(store.classes.all()) > 1:
        st.caption(markdown_safe(store.classes.all()[class_id]), width="content")
    tabs = ["board", "kinds", "monitor", "games", "settings"] if sitting.charts else ["board", "monitor", "settings"]
    tab = widgets.tabs([f"practising.{name}" for name in tabs], f"tab-{sitting.way}")
    if sitting.way == "turns":
        starting.minutes(class_id)
    if st.button(t("practising.close"), icon=":material/check:"):
        store.practice.close()
        session.choose_class(class_id)
        if sitting.charts:
            skill_choice.ask_for("charts")
            notices.later(t("chart_class.closed"))
            st.switch_page("pages/progress.py")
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
    settings.show(class_id, is_reading=sitting.charts is None)
elif tab == "practising.kinds" and sitting.charts:
    chart_view.live(class_id, sitting.charts.kinds)
elif tab == "practising.games" and sitting.charts:
    chart_games.during_the_lesson(class_id, sitting.charts)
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
