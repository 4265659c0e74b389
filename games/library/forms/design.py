"""Makes a form field for each option of a design."""

import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.core.language import LANGUAGES
from games.core.printing.design import OPTIONS, TYPES, Design
from games.core.printing.pages.tiling import per_page_choices
from games.core.printing.papers import PAPERS
from games.core.printing.themes.catalogue import OCCASION_THEMES, THEMES
from games.web.forms.fields import LineField, SizeField, one_of, radios

_PER_PAGE = sorted({*per_page_choices(in_strips=False), *per_page_choices(in_strips=True)})


class _ColourInput(forms.TextInput):
    def __init__(self, picker_label: Any) -> None:
        super().__init__({"placeholder": _("As in the look"), "spellcheck": "false"})
        self._picker_label = picker_label

    def render(self, name: str, value: Any, *args: Any, **kwargs: Any) -> SafeString:
        return format_html(
            '<div class="inline"><input type="color" value="{}" aria-label="{}">{}</div>',
            value or THEMES[Design.theme].accent,
            self._picker_label,
            super().render(name, value, *args, **kwargs),
        )


class _Slider(forms.NumberInput):
    input_type = "range"


def paper_field(first: Mapping[str, Any] | None = None) -> forms.Field:
    """Offers the named papers, after any choices that come `first`, and any other size."""
    papers = {**(first or {}), **PAPERS}
    return SizeField(_("Paper"), papers, _("Width and height"), _("Such as 5x7in or 120x170mm"))


def _with_thumbnails(route: str, labels: Mapping[str, str]) -> dict[str, SafeString]:
    shown = '<img src="{}" alt="" loading="lazy"><span>{}</span>'
    return {n: format_html(shown, reverse(route, args=[n]), _(text)) for n, text in labels.items()}


def design_field(name: str) -> forms.Field:
    option = OPTIONS[name]
    label, hint = _(option.label), _(option.help) if option.help else ""
    if name == "paper":
        return paper_field()
    if name == "per_page":
        return forms.TypedChoiceField(
            label=label,
            choices=[("", _("The usual")), *((number, number) for number in _PER_PAGE)],
            coerce=int,
            empty_value=None,
            required=False,
            error_messages=one_of(_PER_PAGE),
        )
    if name == "language":
        return radios(label, option.choices, help_text=hint, required=False)
    if name == "theme":
        # A row shows only its first few looks, and the plain ones would fill it.
        looks = {n: option.choices[n] for n in (Design.theme, *OCCASION_THEMES, *THEMES)}
        return radios(label, _with_thumbnails("theme-thumbnail", looks), required=False)
    if option.kind == "typeface":
        faces = _with_thumbnails("typeface-thumbnail", option.suggestions)
        return radios(label, {"": _("As in the look"), **faces}, required=False)
    if name == "text_size":
        sizes = {value: _(text) for value, text in option.suggestions.items()}
        return SizeField(label, sizes, _("The largest size, in points"), _("Points, such as 24"))
    if name == "square_opacity":
        slider = _Slider(attrs={"min": 0, "max": 100})
        return forms.IntegerField(label=label, widget=slider, required=False)
    if option.kind == "colour":
        picker = _("Pick a colour") if name == "accent" else format_lazy(_("Pick: {}"), label)
        hint = hint if name == "accent" else ""
        return LineField(label=label, widget=_ColourInput(picker), help_text=hint, required=False)
    shared: dict[str, Any] = {"help_text": hint, "required": False}
    if option.choices:
        return radios(label, {value: _(text) for value, text in option.choices.items()}, **shared)
    if TYPES[name] is bool:
        return forms.BooleanField(label=label, **shared)
    text = forms.TextInput(attrs={"placeholder": getattr(Design, name), "dir": "auto"})
    return LineField(label=label, max_length=option.max_length, widget=text, **shared)


def show_usual_free_text(form: forms.BaseForm) -> None:
    """The usual text is a placeholder, and never a value, since it follows the cards' language."""
    if "free_text" not in form.fields:
        return
    usual = {code: Design(language=code).free_square_text for code in LANGUAGES}
    form.fields["free_text"].widget.attrs |= {
        "placeholder": usual.get(form["language"].value(), Design.free_text),
        "data-by-language": json.dumps(usual),
    }
    if form.initial.get("free_text") == Design.free_text:
        form.initial = {**form.initial, "free_text": ""}
