"""Workers leave a sign of life in the shared cache, since the SQLite broker cannot ping them."""

from django.core.cache import cache

_KEY = "worker-pulse"
_LASTS_SECONDS = 10


def beat() -> None:
    cache.set(_KEY, True, _LASTS_SECONDS)


def is_beating() -> bool:
    return bool(cache.get(_KEY))
