import unicodedata


def one_line(text: str) -> str:
    """Returns the text as one plain line, fit for a page, a PDF or a mail's subject."""
    printable = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return " ".join(printable.split())
