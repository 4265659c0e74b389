from django import template
from django.utils.translation import pgettext

from games.core.text import one_stop

register = template.Library()
register.filter(one_stop, is_safe=True)


@register.simple_tag
def colon() -> str:
    """French puts a space before it."""
    return pgettext("between a label and its value", ":")
