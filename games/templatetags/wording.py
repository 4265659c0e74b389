"""On an organiser's page, an order is always an order of cards.

The API and the manifests have released sentences in which it is the calling order, so those are
reworded where a page shows them. Only English has one word for both.
"""

from django import template
from django.utils.translation import pgettext

register = template.Library()

_PAGE_WORDS = {
    "The calling order was screened": "The calls were screened",
    "Draw a new calling order": "Draw new calls",
    "A new calling order has been drawn": "New calls have been drawn",
    "a new calling order gives": "a new draw gives",
    "This calling order has been": "This draw has been",
    "the latest calling order": "the latest draw",
    "every calling order ties": "every draw ties",
    "your calling order is": "your draw is",
    "calling orders gave": "draws gave",
    "follows the printed order": "follows the prepared calls",
}


@register.filter
def in_page_words(message: object) -> object:
    for released, wording in _PAGE_WORDS.items():
        if released in str(message):
            message = str(message).replace(released, wording)
    return message


@register.simple_tag
def colon() -> str:
    """French puts a space before it."""
    return pgettext("between a label and its value", ":")
