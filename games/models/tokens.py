import secrets


def new_link_token() -> str:
    # It has only letters and digits, since mail programs drop trailing punctuation from links.
    # Drawing them one by one would take a long guest list a second.
    return secrets.token_urlsafe(64).replace("-", "").replace("_", "")[:28]
