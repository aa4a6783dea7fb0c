import streamlit as st

from preau import access, instance
from preau.ui import components
from preau.ui.language import t

st.title(t("nav.quit"))
if not access.is_private(st.context.headers):
    st.write(t("quit.elsewhere"))
    st.stop()
st.write(t("quit.help"))
if st.button(t("quit.now"), type="primary", icon=":material/power_settings_new:"):
    instance.stop_soon()
    components.show("leaving", {}, "leaving")
