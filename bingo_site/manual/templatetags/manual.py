from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from bingo_site.manual.parts import PARTS

register = template.Library()


@register.simple_tag(takes_context=True)
def help_link(context: template.Context) -> str:
    """It opens a new tab, so that a half-filled form or a game under way stays as it is."""
    page = context.template.name if context.template else None
    if page not in PARTS:
        return ""
    return format_html(
        '<a class="to-manual" href="{}" target="_blank" title="{}">{}</a>',
        reverse("manual") + PARTS[page],
        _("Opens the manual in a new tab"),
        _("Help"),
    )
