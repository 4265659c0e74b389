"""Tells from an address alone who can open it. Nothing is looked up."""

from enum import StrEnum
from ipaddress import ip_address

# Special-use names, and those that routers commonly give their own networks.
_OF_ONE_NETWORK = (".local", ".internal", ".home.arpa", ".lan", ".home", ".corp", ".localdomain")


class Reach(StrEnum):
    COMPUTER = "computer"
    NETWORK = "network"
    ANYONE = "anyone"


def reach_of(host: str) -> Reach:
    name = host.lower().removesuffix(".")
    try:
        address = ip_address(name)
    except ValueError:
        if name == "localhost" or name.endswith(".localhost"):
            return Reach.COMPUTER
        is_local = "." not in name or name.endswith(_OF_ONE_NETWORK)
        return Reach.NETWORK if is_local else Reach.ANYONE
    if address.is_loopback or address.is_unspecified:
        return Reach.COMPUTER
    return Reach.ANYONE if address.is_global else Reach.NETWORK
