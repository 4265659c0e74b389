"""The released first migration imports this function from here, so it cannot move."""

from django.utils.crypto import get_random_string


def new_scan_key() -> str:
    return get_random_string(10)
