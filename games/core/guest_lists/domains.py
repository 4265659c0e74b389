"""Writes domains in ASCII, as DNS and mail servers know them."""

import re
from functools import lru_cache

import idna

_DOMAIN_AT_THE_END = re.compile(r"(?<=@)[^@<>]+(?=>?\Z)")


@lru_cache(maxsize=100)
def in_ascii(domain: str) -> str:
    """Raises UnicodeError for a name that nobody can register.

    Python's own codec follows IDNA 2003, which turns straße into strasse: another domain.
    """
    # A local network's hosts, such as mail_relay, need not follow IDNA's rules.
    return domain if domain.isascii() else idna.encode(domain, uts46=True).decode()


def with_ascii_domain(mailbox: str) -> str:
    """Takes `ann@example.org` or `Ann Lee <ann@example.org>`, and changes only the domain."""
    return _DOMAIN_AT_THE_END.sub(lambda domain: in_ascii(domain[0]), mailbox)
