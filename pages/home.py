import streamlit as st

from preau.ui import folder_warnings, recovery, saved_games, session
from preau.ui.classroom import reach
from preau.ui.home import doors, games
from preau.ui.language import t

has_doors = session.role() == "teacher"
# Someone who had a class before there were doors is a teacher.
is_new = has_doors and not session.chosen_door() and not session.store().classes.all()
has_work = has_doors and not is_new and session.door() != "student"

with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
    st.title(t("home.title"), width="content")
    if has_doors and not is_new:
        doors.to_change()
st.write(t("home.tagline"))
folder_warnings.show()
recovery.lost_data()
recovery.damaged_records()
if has_doors:
    reach.announce()

if is_new:
    doors.to_choose()
if has_work:
    # Loaded only now, so that a first launch does not wait for either.
    with st.container(border=True, key="card-my-work"):
        if session.door() == "therapist":
            from preau.ui.home import therapist

            therapist.work()
        else:
            from preau.ui.home import teacher

            teacher.work()
games.show(are_first=not (is_new or has_work))

saved_games.unfinished()
st.caption(t("home.unofficial"))
