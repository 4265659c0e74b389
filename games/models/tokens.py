import secrets

from games.core.cards.codes import ALPHABET


def new_link_token() -> str:
    # It has only letters and digits, since mail programs drop trailing punctuation from links.
    # Drawing them one by one would take a long guest list a second.
    return secrets.token_urlsafe(64).replace("-", "").replace("_", "")[:28]


def new_reserve_code() -> str:
    """People type it from a poster."""
    return "".join(secrets.choice(ALPHABET) for _ in range(8))


def new_join_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(7))
