"""The addresses by which phones might reach this computer."""

import ipaddress
import re
import socket
from collections.abc import Iterable

import ifaddr

LOOPBACK = "127.0.0.1"

# An adapter's name on Linux or macOS, or its description on Windows.
_VIRTUAL = re.compile(
    r"(?i)^(?:docker|br-|bridge|veth|virbr|vmnet|vmenet|vbox|podman|cni|lx[cd]|incus|u?tun|tap|wg"
    r"|zt|ppp|ipsec|awdl|llw)|virtual|vpn|vmware|hyper-v|wireguard|tailscale|zerotier|tunnel|bluetooth"
)
_WIRELESS = re.compile(r"(?i)^wl|wi-?fi|wireless|wlan|802\.11")
_WIRED = re.compile(r"(?i)^(?:en|eth)|ethernet|gbe")


def lan_addresses() -> list[str]:
    """The likeliest to be the hall's network first."""
    return ranked(
        (adapter.nice_name, str(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    )


def ranked(adapters: Iterable[tuple[str, str]]) -> list[str]:
    """From each adapter's name and address."""

    def doubts(name: str, address: ipaddress.IPv4Address) -> tuple[bool, ...]:
        is_wireless = bool(_WIRELESS.search(name))
        return (
            address.is_link_local,
            bool(_VIRTUAL.search(name)),
            not (is_wireless or _WIRED.search(name)),
            not address.is_private,
            not is_wireless,
        )

    found = [(name, ipaddress.IPv4Address(address)) for name, address in adapters]
    found.sort(key=lambda entry: doubts(*entry))
    return list(dict.fromkeys(str(address) for _, address in found if not address.is_loopback))


def local_name() -> str:
    """It stays the same on any network, but not every phone can look it up."""
    return f"{socket.gethostname().lower().partition('.')[0]}.local"


def is_own_name(host: str) -> bool:
    """False for a name that a stranger's DNS could have pointed here."""
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host.lower() in ("localhost", socket.gethostname().lower(), local_name())
    return True
