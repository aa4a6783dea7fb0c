"""Navigation. Run: streamlit run streamlit_app.py"""

import streamlit as st

from preau import server, streamlit_patches
from preau.ui.language import t

# Sections of the menu, and the icon of each page. A page that is not listed for a role does not exist for it.
GAMES = {"home": "home", "tic_tac_boum": "bomb", "not_my_turn": "cottage"}
MENUS = {
    "teacher": {
        "": GAMES,
        "master": {
            "replay": "monitoring",
            "groups": "compare",
            "lab": "science",
            "scenarios": "edit_note",
            "paper": "content_cut",
        },
        "reading": {"week": "flag", "texts": "article", "fluency": "timer"},
        "workshop": {"visit": "record_voice_over", "sets": "graphic_eq", "words": "search", "printing": "print"},
        "pupils": {"classes": "groups", "progress": "trending_up", "rooms": "tablet"},
        "more": {"games": "list", "settings": "settings", "about": "info"},
    },
    "guest": {"": GAMES | {"replay": "monitoring", "games": "list", "about": "info"}},
    "student": {"": {"replay": "monitoring", "not_my_turn": "cottage", "sign_in": "login"}},
    "stranger": {"": {"sign_in": "login"}},
}


def page(name: str, icon: str, default: bool) -> st.Page:
    return st.Page(f"pages/{name}.py", title=t(f"nav.{name}"), icon=f":material/{icon}:", default=default)


def main() -> None:
    server.load_in_background().join()
    from preau.ui import frame, session

    with frame.around_page():
        menu = MENUS[session.role()]
        first = next(iter(menu[""]))
        pages = {
            section and t(f"nav.{section}"): [page(name, icon, name == first) for name, icon in icons.items()]
            for section, icons in menu.items()
        }
        frame.run(st.navigation(pages, position="top"))


def on_error(error: Exception) -> bool:
    """For fragments and callbacks, which run without `main`."""
    from preau.ui import frame

    frame.explain(error)
    return True


streamlit_patches.apply()
server.load_in_background()
# Given a callable, Streamlit never runs a script of pages/ without it, even from a cold link.
app = st.App(
    main, lifespan=server.lifespan, routes=server.routes(), middleware=server.middleware(), on_script_error=on_error
)

# Streamlit's test harness runs this file as a script.
if __name__ == "__main__":
    main()
