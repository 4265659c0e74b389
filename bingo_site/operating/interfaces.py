"""Finds this machine's addresses by reading its interfaces. It sends nothing."""

import re
import socket
from ipaddress import IPv4Address

import psutil

# Containers, virtual machines and VPNs have these, and a phone in the room is on none of them.
_VIRTUAL = re.compile(
    r"docker|br-|virbr|vboxnet|vmnet|lxc|lxd|podman|cni|u?tun|tap|wg|zt|tailscale"
    r"|vEthernet|VirtualBox|VMware",
    re.IGNORECASE,
)


def addresses() -> dict[str, str]:
    """Maps each address that a phone might reach to its interface's name, the likeliest first."""
    states = psutil.net_if_stats()
    found = [
        (IPv4Address(each.address), name)
        for name, assigned in psutil.net_if_addrs().items()
        # Linux names a second address of an interface as in "eth0:1".
        if (state := states.get(name) or states.get(name.partition(":")[0])) and state.isup
        for each in assigned
        if each.family == socket.AF_INET
    ]
    usable = [(ip, name) for ip, name in found if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda pair: (bool(_VIRTUAL.match(pair[1])), not pair[0].is_private))
    return {str(ip): name for ip, name in usable}
