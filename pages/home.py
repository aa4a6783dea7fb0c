from collections.abc import Iterator
from contextlib import contextmanager
from html import escape

import streamlit as st

from engine.tictacboum.saves import KIND
from preau.ui import folder_warnings, notices, recovery, sample, saved_games, session
from preau.ui.classroom import reach
from preau.ui.language import t

st.title(t("home.title"))
st.write(t("home.tagline"))
folder_warnings.show()
recovery.lost_data()
recovery.damaged_records()

store, is_teacher = session.store(), session.role() == "teacher"
if is_teacher:
    reach.announce()
with st.container(key="home-cards"):
    columns = iter(st.columns(3 if is_teacher else 2))


@contextmanager
def card(name: str) -> Iterator[None]:
    with next(columns).container(border=True, key=f"card-{name}", height="stretch"):
        description = escape(t(f"home.{name}_picture"))
        st.html(f'<img class="game-picture" src="preau/pictures/scenes/{name}.svg" alt="{description}">')
        st.subheader(t(f"home.{name}_title"))
        st.write(t(f"home.{name}"))
        with st.container(horizontal=True, gap="xsmall"):
            yield


def link(page: str, label: str, icon: str, first: bool = False) -> None:
    if st.button(t(label), type="primary" if first else "secondary", icon=f":material/{icon}:", key=f"play-{page}"):
        session.leave_game(page.replace("_", "-"))
        st.switch_page(f"pages/{page}.py")


with card("tic_tac_boum"):
    if is_teacher:
        link("week", "home.week", "flag", first=True)
    link("tic_tac_boum", "home.play_bomb", "bomb", first=not is_teacher)
    if (plan := store.tic_tac_boum.last_plan()) and st.button(t("home.again"), icon=":material/replay:"):
        with notices.refusals():
            session.go_to_game(KIND, store.tic_tac_boum.launch(plan))
    if is_teacher and not store.classes.all():
        sample.offer()
if is_teacher:
    with card("visit"):
        link("visit", "home.open_visit", "record_voice_over", first=True)
        link("printing", "home.print", "print")
with card("not_my_turn"):
    link("not_my_turn", "home.play_family", "cottage", first=True)
    link("replay", "home.replay", "monitoring")

saved_games.unfinished()
st.caption(t("home.unofficial"))
