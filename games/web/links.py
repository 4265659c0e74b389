"""Makes the addresses that leave the site, in mail, files and answers."""

from django.conf import settings


def absolute(path: str) -> str:
    """Uses the configured address, and never a request's Host header."""
    return f"{settings.BINGO_BASE_URL}{path}"
