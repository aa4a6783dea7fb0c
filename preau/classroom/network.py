"""This machine's addresses, read from its interfaces without sending anything."""

import ipaddress

import ifaddr


def local_addresses() -> list[str]:
    """Those of the usual school networks first."""
    found = [
        ipaddress.ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))
