"""Which hosts and addresses belong to the public internet."""

import re
from ipaddress import IPv4Address, ip_address, ip_network

_UNICAST_IPV6 = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Depending on Python's version, `is_global` accepts some or all of each of these networks.
_SPECIAL = [
    ip_network(network)
    for network in (
        "168.63.129.16/32",  # Azure's host services
        "192.0.0.0/24",  # protocol assignments
        "192.88.99.0/24",  # 6to4 relays
        "224.0.0.0/4",  # multicast
        "2001::/23",  # protocol assignments, with Teredo
        "2002::/16",  # 6to4
        "3fff::/20",  # documentation
    )
]
_LOCAL_OR_NUMERIC_ENDING = re.compile(r"(?:^|\.)(?:localhost|\d+|0x[0-9a-f]*)\.*$", re.IGNORECASE)


def is_public_address(text: str) -> bool:
    try:
        address = ip_address(text)
    except ValueError:
        return False
    if address in _NAT64:
        # On an IPv6-only network, every IPv4 site has an address of this form.
        return is_public_address(str(IPv4Address(address.packed[-4:])))
    if address.version == 6 and address not in _UNICAST_IPV6:
        return False
    return address.is_global and not any(address in network for network in _SPECIAL)


def may_be_public(host: str) -> bool:
    """Check a host before its DNS look-up, since resolvers disagree on numbers such as 0x7f.1."""
    if ":" in host or _LOCAL_OR_NUMERIC_ENDING.search(host):
        return is_public_address(host)
    return True
