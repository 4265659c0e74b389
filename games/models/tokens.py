from django.utils.crypto import get_random_string


def new_link_token() -> str:
    # It has only letters and digits, since mail programs drop trailing punctuation from links.
    return get_random_string(28)
