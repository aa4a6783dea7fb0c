"""This machine's addresses, read from its interfaces without sending anything."""

import ipaddress
import re
import socket
from typing import NamedTuple

import ifaddr

_VIRTUAL = re.compile(
    r"virtual|vmware|vmnet|vbox|hyper-v|vethernet|wsl|vpn|tailscale|zerotier|wireguard|bluetooth|\btap\b"
    r"|^(docker|br-|virbr|veth|u?tun|tap|wg|bridge)",
    re.IGNORECASE,
)


class Adapter(NamedTuple):
    address: str
    name: str

    @property
    def is_virtual(self) -> bool:
        return bool(_VIRTUAL.search(self.name))


def _is_up(address: str) -> bool:
    """Windows still lists the address of an unplugged adapter, but refuses to listen on it."""
    with socket.socket() as probe:
        try:
            probe.bind((address, 0))
        except OSError:
            return False
    return True


def adapters() -> list[Adapter]:
    """Real ones first, and among them the usual school networks."""
    found = (
        Adapter(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )
    parsed = ((adapter, ipaddress.ip_address(adapter.address)) for adapter in found)
    usable = [adapter for adapter, ip in parsed if not (ip.is_loopback or ip.is_link_local) and _is_up(adapter.address)]
    return sorted(
        usable,
        key=lambda adapter: (
            adapter.is_virtual,
            not adapter.address.startswith("192.168."),
            not adapter.address.startswith("10."),
        ),
    )


def local_addresses() -> list[str]:
    return [adapter.address for adapter in adapters()]
