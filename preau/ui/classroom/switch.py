"""Opening Préau to the tablets, and choosing the address that they are given."""

from urllib.parse import urlsplit

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.errors import RefusalError
from preau import access
from preau.classroom import network
from preau.classroom.network import Adapter
from preau.tablet_listener import LISTENER
from preau.tablet_opening import OPENING
from preau.ui import notices, session, widgets
from preau.ui.classroom import reach
from preau.ui.language import t


def _label(adapter: Adapter) -> str:
    return f"{adapter.address} ({t('rooms.virtual', name=adapter.name) if adapter.is_virtual else adapter.name})"


def _require_the_machine_itself() -> None:
    if not access.is_private(st.context.headers):
        raise RefusalError("not_allowed")


def _open(adapter: Adapter) -> None:
    _require_the_machine_itself()
    OPENING.open(adapter)
    st.rerun()


def _pick(found: list[Adapter]) -> Adapter:
    """Picking another moves Préau there, if it is open."""
    by_address = {adapter.address: adapter for adapter in found}
    before = by_address.get(LISTENER.address) or reach.settings().chosen(found) or found[0]
    if len(found) == 1:
        return before
    labels = {adapter.address: _label(adapter) for adapter in found}
    key = f"address-{before.address}-{len(found)}"
    address = widgets.pick(
        t("rooms.address"), list(labels), before.address, labels.__getitem__, key=key, persist_state=None, width=380
    )
    picked = by_address[address]
    if picked != before:
        if OPENING.is_wanted:
            _open(picked)
        reach.remember(address=picked.address, adapter=picked.name)
        st.rerun()
    return picked


def _choose_at_launch() -> None:
    before = reach.settings().at_launch
    if st.toggle(t("rooms.at_launch"), before, key=f"at-launch-{before}") != before:
        _require_the_machine_itself()
        reach.remember(at_launch=not before)
        st.rerun()
    st.caption(t("rooms.at_launch_help"), width=380)


def _first_opening(found: list[Adapter]) -> None:
    with st.container(border=True, key="card-network"), notices.refusals():
        st.markdown(f"{t('rooms.shut')} {t('rooms.first_password')}")
        adapter = _pick(found)
        at_launch = widgets.toggle(t("rooms.at_launch"), False, "first-at-launch", help=t("rooms.at_launch_help"))
        with st.form("door", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            password = st.text_input(t("settings.new_password"), type="password", width=260)
            again = st.text_input(t("settings.again"), type="password", width=260)
            opening = st.form_submit_button(t("rooms.switch_on"), icon=":material/wifi:")
        if opening:
            if password != again:
                raise RefusalError("passwords_differ")
            session.store().password.change(password)
            reach.remember(at_launch=at_launch)
            _open(adapter)


def _while_shut(bar: DeltaGenerator, found: list[Adapter]) -> None:
    with bar:
        opening = st.button(t("rooms.switch_on"), type="primary", icon=":material/wifi:", disabled=not found)
        with st.popover(t("rooms.options"), key="door-shut"):
            adapter = _pick(found) if found else None
            _choose_at_launch()
    if opening and adapter:
        _open(adapter)


def _while_wanted(bar: DeltaGenerator, found: list[Adapter]) -> None:
    label, icon = ("rooms.is_on", "wifi") if reach.network_link() else ("rooms.is_waiting", "wifi_off")
    with bar, st.popover(t(label), icon=f":material/{icon}:", key="door-open"):
        with notices.refusals():
            if found:
                _pick(found)
        _choose_at_launch()
        if st.button(t("rooms.switch_off")):
            OPENING.shut()
            st.rerun()
    reach.show_failure()


def controls(bar: DeltaGenerator, needs_tablets: bool = True) -> None:
    """The switch goes in `bar`, and its messages where this is called. Only the machine itself can use it.

    On a page that can do without tablets, the form that asks for a first password is folded away.
    """
    reach.keep_up_to_date()
    found = network.adapters()
    is_here = access.is_private(st.context.headers)
    with notices.refusals():
        if is_here and OPENING.is_wanted:
            _while_wanted(bar, found)
        elif is_here and session.store().password.is_set:
            _while_shut(bar, found)
        elif is_here and found and needs_tablets:
            _first_opening(found)
        elif is_here and found:
            with bar, st.popover(t("rooms.switch_on"), type="primary", icon=":material/wifi:", key="door-first"):
                _first_opening(found)
        elif found and reach.listens_everywhere():
            with bar, st.popover(t("rooms.is_on"), icon=":material/wifi:", key="door-open"):
                st.text(_label(_pick(found)))
    if not found and not OPENING.is_wanted and (is_here or reach.listens_everywhere()):
        st.warning(t("refusal.no_network"), icon=":material/wifi_off:")
    reach.show_address_change()


def reaches_tablets() -> bool:
    """Whether another device can open `join_address()` now, unless a firewall is in the way."""
    return bool(reach.network_link()) or not reach.page_is_local()


def join_address() -> str:
    """To show to the tablets. It is remembered, so that the teacher is told when it changes."""
    link = reach.network_link()
    if not link:
        url = urlsplit(st.context.url or "")
        return f"{url.scheme}://{url.netloc}/join"
    if link != (given := reach.settings().given):
        reach.remember(given=link, replaced=given)
    return link
