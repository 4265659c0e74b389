from django import template
from django.utils.translation import pgettext

register = template.Library()


@register.simple_tag
def colon() -> str:
    """French puts a space before it."""
    return pgettext("between a label and its value", ":")
