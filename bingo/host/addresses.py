"""The addresses by which phones might reach this computer."""

import ipaddress
import re
import socket

import psutil

LOOPBACK = "127.0.0.1"

_VIRTUAL = re.compile(
    r"(?i)^(?:docker|br-|bridge|veth|virbr|vmnet|vmenet|vbox|podman|cni|lx[cd]|incus|u?tun|tap|wg"
    r"|zt|ppp|ipsec|awdl|llw)|virtual|vpn|vmware|wireguard|tailscale|zerotier|tunnel|bluetooth"
)
_WIRELESS = re.compile(r"(?i)^wl|wi-?fi|wireless|wlan")
_WIRED = re.compile(r"(?i)^(?:en|eth)|ethernet")


def lan_addresses() -> list[str]:
    """The likeliest to be the hall's network first."""
    adapters = psutil.net_if_addrs()
    try:
        live = {name for name, state in psutil.net_if_stats().items() if state.isup}
    except OSError:  # An emulator may not say which are up.
        live = set(adapters)
    found = [
        (name, ipaddress.IPv4Address(entry.address))
        for name, entries in adapters.items()
        for entry in entries
        if entry.family == socket.AF_INET and name.partition(":")[0] in live  # eth0:1 is eth0
    ]
    found.sort(key=lambda entry: _doubts(*entry))
    usable = (address for _, address in found if not (address.is_loopback or address.is_link_local))
    return list(dict.fromkeys(map(str, usable)))


def _doubts(adapter: str, address: ipaddress.IPv4Address) -> tuple[bool, ...]:
    is_wireless = bool(_WIRELESS.search(adapter))
    return (
        bool(_VIRTUAL.search(adapter)),
        not (is_wireless or _WIRED.search(adapter)),
        not address.is_private,
        not is_wireless,
        address.packed[-1] == 1,  # Windows calls a virtual machine's network just "Ethernet 2".
    )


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
