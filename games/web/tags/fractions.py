"""Stacks on a screen the fractions that the press stacks on paper."""

from django import template
from django.utils.html import format_html, format_html_join

from games.core.printing.text.fractions import fractions_in, parts_of

register = template.Library()

# A screen reader gets the fraction as it was typed, and the style sheet draws the stack.
_STACK = (
    '<span class="fraction"><span class="unseen">{}</span>'
    '<span aria-hidden="true" data-above="{}" data-below="{}"></span></span>'
)


@register.simple_tag
def with_fractions(text: str, are_stacked: bool) -> str:
    if not are_stacked:
        return text
    pieces, done = [], 0
    for span in fractions_in(text):
        fraction = text[span.start : span.stop]
        pieces.append((text[done : span.start], format_html(_STACK, fraction, *parts_of(fraction))))
        done = span.stop
    return format_html_join("", "{}{}", [*pieces, (text[done:], "")])
