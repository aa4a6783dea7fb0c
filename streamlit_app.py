"""Navigation. Run: streamlit run streamlit_app.py"""

import streamlit as st

from preau import server
from preau.ui import frame
from preau.ui.language import t


def page(name: str, icon: str) -> st.Page:
    return st.Page(f"pages/{name}.py", title=t(f"nav.{name}"), icon=f":material/{icon}:", default=name == "home")


def main() -> None:
    with frame.around_page():
        pages = {
            "": [
                page("home", "home"),
                page("tic_tac_boum", "bomb"),
                page("not_my_turn", "cottage"),
            ],
            t("nav.master"): [
                page("replay", "monitoring"),
                page("groups", "compare"),
                page("lab", "science"),
                page("scenarios", "edit_note"),
                page("paper", "content_cut"),
            ],
            t("nav.workshop"): [page("sets", "graphic_eq"), page("words", "search"), page("printing", "print")],
            t("nav.pupils"): [page("classes", "groups"), page("progress", "trending_up")],
        }
        frame.run(st.navigation(pages, position="top"))


server.never_look_outside()
# Given a callable, Streamlit never runs a script of pages/ without it, even from a cold link.
app = st.App(main, routes=server.routes(), middleware=server.middleware())

# Streamlit's test harness runs this file as a script.
if __name__ == "__main__":
    main()
