"""Tells visitors who have no account apart, for limits."""

import ipaddress

from django.http import HttpRequest

# Whoever has one IPv6 address has all of such a network.
_OF_ONE_HOUSEHOLD = 64


def network_of(request: HttpRequest) -> str:
    written = str(request.META.get("REMOTE_ADDR", ""))
    try:
        address = ipaddress.IPv6Address(written)
    except ValueError:
        return written
    return str(
        address.ipv4_mapped
        or ipaddress.IPv6Network((int(address), _OF_ONE_HOUSEHOLD), strict=False)
    )
