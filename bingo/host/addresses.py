"""Where the host listens, and the address that phones can reach it by."""

import errno
import ipaddress
import socket

import ifaddr

from bingo.errors import HostError

LOOPBACK = "127.0.0.1"
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun", "wg", "tailscale")


def listen(port: int, *, on_lan: bool) -> socket.socket:
    try:
        return socket.create_server(("" if on_lan else LOOPBACK, port), backlog=1024)
    except OSError as error:
        cause = "is in use by another program" if error.errno == errno.EADDRINUSE else "is barred"
        raise HostError(f"port {port} {cause}: choose another with --port") from error


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest to be the hall's network first."""
    found = [
        (adapter.name.startswith(_VIRTUAL_ADAPTERS), not adapter.name.startswith("wl"), address)
        for adapter in ifaddr.get_adapters()
        for address in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not address.is_loopback
    ]
    found.sort(key=lambda entry: (entry[2].is_link_local, *entry))
    return [str(address) for *_, address in found]


def is_own_name(host: str) -> bool:
    """False for a name that a stranger's DNS could have pointed here."""
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        machine = socket.gethostname().lower()
        return host.lower() in ("localhost", machine, f"{machine.partition('.')[0]}.local")
    return True
