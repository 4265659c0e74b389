"""Makes a form field for each option of a design."""

from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from games.forms.fields import LineField, one_of, radios
from games.printing.design import OPTIONS, TYPES, Design
from games.printing.sheets import per_page_choices
from games.printing.themes import THEMES

_PER_PAGE = sorted({*per_page_choices(in_strips=False), *per_page_choices(in_strips=True)})


class _ColourInput(forms.TextInput):
    def render(self, name: str, value: Any, *args: Any, **kwargs: Any) -> SafeString:
        return format_html(
            '<div class="inline"><input type="color" value="{}" aria-label="{}">{}</div>',
            value or THEMES[Design.theme].accent,
            _("Pick a colour"),
            super().render(name, value, *args, **kwargs),
        )


def design_field(name: str) -> forms.Field:
    option = OPTIONS[name]
    label, hint = _(option.label), _(option.help) if option.help else ""
    if name == "per_page":
        return forms.TypedChoiceField(
            label=label,
            choices=[("", _("The usual")), *((number, number) for number in _PER_PAGE)],
            coerce=int,
            empty_value=None,
            required=False,
            error_messages=one_of(_PER_PAGE),
        )
    shared: dict[str, Any] = {"help_text": hint, "required": False}
    if option.choices:
        return radios(label, {value: _(text) for value, text in option.choices.items()}, **shared)
    if TYPES[name] is bool:
        return forms.BooleanField(label=label, **shared)
    text = forms.TextInput(attrs={"placeholder": getattr(Design, name), "dir": "auto"})
    widget = _ColourInput if name == "accent" else text
    return LineField(label=label, max_length=option.max_length, widget=widget, **shared)
