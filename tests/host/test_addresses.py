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
