"""Reads a page's form as a browser without scripts would send it."""

import re
from html.parser import HTMLParser


class _HiddenFields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.fields = {}

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        is_hidden = attributes.get("type") == "hidden" or "hidden" in attributes
        if tag == "input" and is_hidden and "name" in attributes:
            self.fields[attributes["name"]] = attributes.get("value", "")


def hidden_fields(response):
    parser = _HiddenFields()
    parser.feed(response.text)
    return parser.fields


def squeezed(response):
    """Returns its HTML with white space as a browser shows it, and none just inside a tag."""
    return re.sub(r"(?<=>) (?=<)| (?=>|</)", "", " ".join(response.text.split()))
