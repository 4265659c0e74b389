from django.utils.crypto import get_random_string


def new_link_token() -> str:
    # Letters and digits only: mail programs drop trailing punctuation from links.
    return get_random_string(28)
