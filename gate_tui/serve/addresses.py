"""The addresses by which a class can reach this machine."""

import os
import socket
from ipaddress import ip_address

import psutil

# Containers, virtual machines and tunnels, which a student's laptop seldom reaches.
_VIRTUAL = ("docker", "br-", "virbr", "veth", "vmnet", "vboxnet", "lxc", "lxd", "cni", "tun", "utun", "wg")


def reachable_addresses(family: socket.AddressFamily) -> list[str]:
    """Returns the likeliest first. A host's name will not do, since few rooms can look it up."""
    states = psutil.net_if_stats()
    # If the teacher came in over SSH, the address that they used is known to work.
    used = os.environ.get("SSH_CONNECTION", "").split()[2:3]
    found = [
        (entry.address not in used, interface.startswith(_VIRTUAL), entry.address)
        for interface, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == family and interface in states and states[interface].isup
    ]
    ranked = (address for *_, address in sorted(found, key=lambda each: each[:2]))
    return [each for each in ranked if not (ip_address(each).is_loopback or ip_address(each).is_link_local)]
