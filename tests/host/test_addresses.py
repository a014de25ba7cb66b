import contextlib

import pytest

addresses = pytest.importorskip("bingo.host.addresses", reason="the host extra is not installed")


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
            ("Hyper-V Virtual Ethernet Adapter", "172.20.0.1"),
            ("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1"),
            ("Realtek PCIe GbE Family Controller", "192.168.1.20"),
        ],
    ],
)
def test_the_halls_network_comes_before_containers_and_tunnels(adapters):
    assert addresses.ranked(adapters)[0] == "192.168.1.20"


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
def test_a_resumed_night_keeps_an_address_that_the_laptop_still_has(
    monkeypatch, last, typed, expected
):
    from bingo.host import network

    monkeypatch.setattr(network, "lan_addresses", lambda: ["192.168.1.20", "10.0.0.5"])
    with contextlib.closing(network.Network(0, is_open=True, address=typed)) as hall:
        hall.return_to(last)
        assert hall.address == expected
