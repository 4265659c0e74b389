"""Keeps the secret keys that a site had before it was restored, since mail already sent bears them.

They are stored as files, so that a leaked database gives away no key, and each backup has them.
"""

import hashlib
from collections.abc import Iterator

from games.files import storage
from games.models import Installation


def storage_key(prefix: str, secret: str) -> str:
    return f"{_folder(prefix)}{hashlib.sha256(secret.encode()).hexdigest()[:16]}.key"


def read_all() -> Iterator[str]:
    for key, _ in storage.listing(_folder(str(Installation.current()))):
        yield storage.read(key).decode()


def _folder(prefix: str) -> str:
    return f"{prefix}/former-keys/"
