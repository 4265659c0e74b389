"""Reading PDFs back."""

import re

import pypdfium2


def page_texts(pdf):
    """Each page's text in drawing order, on one line."""
    pages = pypdfium2.PdfDocument(pdf)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def items_in(text, items):
    """The items that a text holds, in order."""
    longest_first = sorted(items, key=len, reverse=True)
    return re.findall(rf"(?<!\S)(?:{'|'.join(map(re.escape, longest_first))})(?!\S)", text)
