"""Opening Préau to the tablets, and choosing the address that they are given."""

from urllib.parse import urlsplit

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.errors import RefusalError
from preau import access
from preau.classroom import network
from preau.classroom.network import Adapter
from preau.tablet_listener import LISTENER
from preau.ui import notices, session, widgets
from preau.ui.language import t

# Among the drafts, since it belongs to this machine and not in a backup.
_CHOSEN = "network"


def _label(adapter: Adapter) -> str:
    return f"{adapter.address} ({t('rooms.virtual', name=adapter.name) if adapter.is_virtual else adapter.name})"


def _chosen(found: list[Adapter]) -> str:
    addresses = [adapter.address for adapter in found]
    remembered = LISTENER.address or (session.store().drafts.get(_CHOSEN) or {}).get("address")
    return str(remembered) if remembered in addresses else addresses[0]


def _pick(found: list[Adapter]) -> str:
    labels = {adapter.address: _label(adapter) for adapter in found}
    before = _chosen(found)
    if len(found) == 1:
        return before
    key = f"address-{before}-{len(found)}"
    address = widgets.pick(
        t("rooms.address"), list(labels), before, labels.__getitem__, key=key, persist_state=None, width=380
    )
    if address != before:
        session.store().drafts.put(_CHOSEN, {"address": address})
    return address


def _open(address: str) -> None:
    if not access.is_private(st.context.headers):
        raise RefusalError("not_allowed")
    LISTENER.open(address, st.get_option("server.port"))
    st.rerun()


def _while_shut(found: list[Adapter]) -> None:
    password = session.store().password
    with st.container(border=True, key="card-network"), notices.refusals():
        st.markdown(t("rooms.local") if password.is_set else f"{t('rooms.local')} {t('rooms.first_password')}")
        address = _pick(found)
        with st.form("door", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            labels = () if password.is_set else ("new_password", "again")
            typed = [st.text_input(t(f"settings.{label}"), type="password", width=260) for label in labels]
            opening = st.form_submit_button(t("rooms.switch_on"), icon=":material/wifi:")
        if opening:
            if len(set(typed)) > 1:
                raise RefusalError("passwords_differ")
            if typed:
                password.change(typed[0])
            _open(address)


def controls(bar: DeltaGenerator) -> None:
    """Only someone at the machine itself opens or shuts anything."""
    found = network.adapters()
    is_here = access.is_private(st.context.headers)
    if not found and (is_here or _listens_everywhere()):
        st.warning(t("rooms.no_network"), icon=":material/wifi_off:")
    elif is_here and not LISTENER.address:
        _while_shut(found)
    elif is_here or _listens_everywhere():
        with bar, st.popover(t("rooms.is_on"), icon=":material/wifi:", key="door-open"), notices.refusals():
            address = _pick(found)
            if is_here and st.button(t("rooms.switch_off")):
                LISTENER.shut()
                st.rerun()
            if is_here and address != LISTENER.address:
                if LISTENER.address not in (adapter.address for adapter in found):
                    notices.later(t("rooms.address_gone", old=LISTENER.address, new=address))
                _open(address)


def _listens_everywhere() -> bool:
    """Whether the server listens on every address, while the teacher's page is on one that no tablet can reach."""
    return access.is_loopback(urlsplit(st.context.url or "").hostname) and st.get_option("server.address") == "0.0.0.0"


def join_address() -> str:
    url = urlsplit(st.context.url or "")
    if LISTENER.address:
        return f"http://{LISTENER.address}:{st.get_option('server.port')}/join"
    if _listens_everywhere() and (found := network.adapters()):
        return f"{url.scheme}://{_chosen(found)}:{url.port}/join"
    return f"{url.scheme}://{url.netloc}/join"
