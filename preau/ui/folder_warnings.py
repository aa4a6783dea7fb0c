"""What puts the data folder at risk, and what to do about it."""

import streamlit as st

from preau.ui import session
from preau.ui.language import markdown_safe, say, t


def show() -> None:
    """A guest sees nothing, since only the main database is watched."""
    database = session.store().database
    if database.is_damaged:
        st.error(markdown_safe(t("refusal.store_found_damaged")), icon=":material/error:")
    if warning := database.sharing_warning:
        st.warning(markdown_safe(say(warning)), icon=":material/cloud_sync:")
