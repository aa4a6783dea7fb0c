"""Navigation. Run: streamlit run streamlit_app.py"""

import streamlit as st

from preau import menus, server, streamlit_patches
from preau.ui.language import t


def navigation(role: str, door: str) -> st.Page:
    """The door's menu. The role's other pages are hidden, and keep their addresses."""
    first, *others = menus.pages(role)
    entries = menus.menu(role, door)
    sections: dict[str, list[st.Page]] = {}
    for entry in entries:
        name = entry.tabs[0]
        page = st.Page(
            f"pages/{name}.py", title=t(f"nav.{entry.title}"), icon=f":material/{entry.icon}:", default=name == first
        )
        sections.setdefault(t("nav.more") if entry.is_under_more else "", []).append(page)
    listed = {entry.tabs[0] for entry in entries}
    for name in others:
        if name not in listed:
            sections[""].append(st.Page(f"pages/{name}.py", title=t(f"nav.{name}"), visibility="hidden"))
    return st.navigation(sections, position="top")


def main() -> None:
    server.load_in_background().join()
    from preau.ui import frame, session

    with frame.around_page():
        frame.run(navigation(session.role(), session.door()))


def on_error(error: Exception) -> bool:
    """For fragments and callbacks, which run without `main`."""
    from preau.ui import frame

    frame.explain(error)
    return True


streamlit_patches.apply()
# Given a callable, Streamlit never runs a script of pages/ without it, even from a cold link.
app = st.App(
    main, lifespan=server.lifespan, routes=server.routes(), middleware=server.middleware(), on_script_error=on_error
)

# Streamlit's test harness runs this file as a script.
if __name__ == "__main__":
    main()
