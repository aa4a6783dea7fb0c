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
    found = (Adapter(ip.ip, one.nice_name) for one in ifaddr.get_adapters() for ip in one.ips if isinstance(ip.ip, str))
    parsed = ((one, ipaddress.ip_address(one.address)) for one in found)
    usable = [one for one, ip in parsed if not (ip.is_loopback or ip.is_link_local) and _is_up(one.address)]
    return sorted(
        usable,
        key=lambda one: (one.is_virtual, not one.address.startswith("192.168."), not one.address.startswith("10.")),
    )


def local_addresses() -> list[str]:
    return [one.address for one in adapters()]
