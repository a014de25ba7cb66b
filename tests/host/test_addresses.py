import contextlib
import socket
from types import SimpleNamespace

import pytest

addresses = pytest.importorskip("bingo.host.addresses", reason="the host extra is not installed")


def addresses_of(monkeypatch, adapters, down=()):
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in adapters}
    states = {name: SimpleNamespace(isup=name not in down) for name in entries}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: entries)
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)
    return addresses.lan_addresses()


def test_an_adapter_that_is_down_or_was_given_no_address_is_left_out(monkeypatch):
    adapters = [("Wi-Fi", "192.168.0.7"), ("Ethernet", "169.254.3.3"), ("lo", "127.0.0.1")]
    assert addresses_of(monkeypatch, adapters) == ["192.168.0.7"]
    assert addresses_of(monkeypatch, adapters, down=["Wi-Fi"]) == []


@pytest.mark.parametrize(
    "adapters",
    [
        [
            ("podman0", "10.88.0.1"),
            ("lxcbr0", "10.0.3.1"),
            ("proton0", "10.2.0.2"),
            ("enp3s0", "192.168.1.20"),
        ],
        [
            ("bridge100", "192.168.64.1"),
            ("utun4", "10.8.0.2"),
            ("en5", "169.254.3.3"),
            ("en0", "192.168.1.20"),
        ],
        [("lo", "127.0.0.1"), ("eth0", "10.0.0.5"), ("wlp2s0", "192.168.1.20")],
        [
            ("vEthernet (WSL)", "172.20.0.1"),
            ("Local Area Connection* 2", "192.168.137.1"),
            ("Ethernet 2", "192.168.56.1"),
            ("Ethernet", "192.168.1.20"),
        ],
    ],
)
def test_the_halls_network_comes_before_containers_and_tunnels(monkeypatch, adapters):
    assert addresses_of(monkeypatch, adapters)[0] == "192.168.1.20"


@pytest.mark.parametrize(
    ("last", "typed", "expected"),
    [
        ("http://10.0.0.5:8075/", None, "10.0.0.5"),
        ("http://10.0.0.5:8075/", "hall.example", "hall.example"),
        ("http://10.9.9.9:8075/", None, "192.168.1.20"),
        ("http://127.0.0.1:8075/", None, "192.168.1.20"),
        (None, None, "192.168.1.20"),
    ],
)
def test_a_resumed_session_keeps_an_address_that_the_laptop_still_has(
    monkeypatch, last, typed, expected
):
    from bingo.host import network

    monkeypatch.setattr(network, "lan_addresses", lambda: ["192.168.1.20", "10.0.0.5"])
    with contextlib.closing(network.Network(0, is_open=True, address=typed)) as hall:
        hall.return_to(last)
        assert hall.address == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("https://bingo.example", "https://bingo.example/"),
        (" HTTPS://Bingo.Example:443/ ", "https://bingo.example/"),
        ("https://bingo.example:8443/", "https://bingo.example:8443/"),
    ],
)
def test_a_public_address_is_written_as_a_browser_writes_it(typed, expected):
    from bingo.host.network import Network

    with contextlib.closing(Network(0, is_open=True, address=typed)) as hall:
        assert hall.public_url == hall.join_url == expected
    with contextlib.closing(Network(0, is_open=False, address=typed)) as hall:
        assert (hall.public_url, hall.join_url) == (None, hall.local_url)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("https://example.org/bingo", 'cannot have a path such as "/bingo"'),
        ("https://example.org/?x", "cannot have a path"),
        ("https://127.0.0.1:8075", "does not serve https"),
        *(
            (typed, "such as 192.168.1.20 or https://")
            for typed in ("https://", "http://a.example", "https://a:0", "https://a:65536")
        ),
        ("https://me@a.example", "not an address"),
    ],
)
def test_an_address_that_could_not_work_is_refused(typed, cause):
    from bingo.errors import UsageError
    from bingo.host.network import Network

    with pytest.raises(UsageError, match=cause):
        Network(8075, is_open=False, address=typed)
