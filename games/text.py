import re

# These are Unicode's control characters and surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]+")


def one_line(text: str) -> str:
    """Returns the text as one plain line, fit for a page, a PDF or a mail's subject."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def plain_lines(text: str) -> str:
    """Returns the text with its line breaks, and with no other control character."""
    return "\n".join(map(one_line, text.splitlines())).strip()
