import streamlit as st

from engine import resources
from preau import __version__
from preau.ui import heading, widgets
from preau.ui.language import t

heading.show("about")
st.write(t("about.version", version=__version__))
st.subheader(t("about.privacy_title"))
st.markdown(t("about.privacy"))
st.subheader(t("about.voice_title"))
st.markdown(t("about.voice"))
st.subheader(t("about.credits_title"))
st.markdown(f"- {t('home.unofficial')}\n{t('about.credits')}")

with st.expander(t("about.licences")):
    paths = sorted(resources.CONTENT.rglob("LICENSE*"))
    path = widgets.pick(
        t("about.licences"),
        paths,
        paths[0],
        lambda licence: licence.relative_to(resources.CONTENT).as_posix(),
        label_visibility="collapsed",
    )
    widgets.download(t("common.export"), path.read_bytes, path.name)
    st.container(height=260).text(path.read_text(encoding="utf-8"))
