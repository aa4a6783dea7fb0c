"""Navigation. Run: streamlit run streamlit_app.py"""

from typing import Literal

import streamlit as st

from preau import server, streamlit_patches
from preau.menus import MENUS, UNLISTED
from preau.ui.language import t


def page(name: str, icon: str, section: str, default: bool, is_listed: bool = True) -> st.Page:
    title = t("home.play" if name == section else f"nav.{name}")
    visibility: Literal["visible", "hidden"] = "visible" if is_listed else "hidden"
    return st.Page(f"pages/{name}.py", title=title, icon=f":material/{icon}:", default=default, visibility=visibility)


def main() -> None:
    server.load_in_background().join()
    from preau.ui import frame, session

    with frame.around_page():
        menu = MENUS[session.role()]
        first = next(iter(menu[""]))
        pages = {}
        for section, icons in menu.items():
            heading = t(f"nav.{section}") if section else ""
            pages[heading] = [page(name, icon, section, default=name == first) for name, icon in icons.items()]
        unlisted = UNLISTED.get(session.role(), {})
        pages[""] += [page(name, icon, "", default=False, is_listed=False) for name, icon in unlisted.items()]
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
