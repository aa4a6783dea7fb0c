"""Where tablets can reach Préau now, and what the teacher is told of it."""

from urllib.parse import urlsplit

import streamlit as st

from preau import access, tablet_opening, tablet_settings
from preau.classroom import network
from preau.tablet_listener import LISTENER
from preau.tablet_opening import OPENING
from preau.tablet_settings import TabletSettings
from preau.ui import session
from preau.ui.language import markdown_safe, say, t

_EVERYWHERE = "0.0.0.0"


def settings() -> TabletSettings:
    return tablet_settings.read(session.store().database)


def remember(**changes: object) -> None:
    tablet_settings.update(session.store().database, **changes)


def page_is_local() -> bool:
    """Whether this page is at an address that means nothing to another device."""
    host = urlsplit(st.context.url or "").hostname
    return host in (None, _EVERYWHERE) or access.is_loopback(host)


def listens_everywhere() -> bool:
    """Whether the server listens on every address, while the teacher's page is on one that no tablet can reach."""
    return page_is_local() and st.get_option("server.address") == _EVERYWHERE


def network_link() -> str:
    """Where tablets join, at one of this machine's own addresses. Empty if Préau listens at none."""
    found = network.adapters()
    if (address := LISTENER.address) in (adapter.address for adapter in found):
        return tablet_opening.link(address)
    if found and listens_everywhere():
        return tablet_opening.link((settings().chosen(found) or found[0]).address)
    return ""


def _standing() -> object:
    link = network_link()
    return link, OPENING.is_wanted, OPENING.failure, network.adapters(), settings().change(link)


@st.fragment(run_every=tablet_opening.CHECK_SECONDS)
def _redraw_unless(drawn: object) -> None:
    if _standing() != drawn:
        st.rerun()


def keep_up_to_date() -> None:
    """A page that is left open follows a restart, a change of network, and what is done in another window."""
    _redraw_unless(_standing())


def show_failure() -> None:
    if failure := OPENING.failure:
        st.warning(markdown_safe(say(failure)), icon=":material/wifi_off:")


def show_address_change() -> None:
    if not (change := settings().change(network_link())):
        return
    old = urlsplit(change.old)
    new = urlsplit(change.new)
    cause = "rooms.port_changed" if old.hostname == new.hostname else "rooms.network_changed"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.warning(t("rooms.address_changed", old=old.netloc, new=new.netloc), icon=":material/qr_code:")
        with st.popover(t("rooms.why_changed")):
            st.write(t(cause))
        st.button(t("rooms.understood"), on_click=remember, kwargs={"given": change.new, "replaced": ""})


def announce() -> None:
    """For a teacher's page that has no switch."""
    if OPENING.is_wanted or settings().at_launch or listens_everywhere():
        keep_up_to_date()
    if link := network_link():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.success(markdown_safe(t("rooms.opened", url=link)), icon=":material/wifi:")
            st.page_link("pages/rooms.py", label=t("nav.rooms"), icon=":material/tablet:")
    show_failure()
    show_address_change()
