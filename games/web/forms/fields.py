from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.core.text import one_line

PICTURE_TYPES = "image/png,image/jpeg,image/webp"
_OTHER = "other"


class LineField(forms.CharField):
    """Takes one line of plain text, fit for a page, a PDF or a mail's subject."""

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class SetByScript(forms.TextInput):
    """Holds a choice out of sight. After Back a browser restores it, unlike a hidden input."""

    def __init__(self) -> None:
        super().__init__({"hidden": True})

    @property
    def is_hidden(self) -> bool:
        return True


class _ChoiceOrText(forms.RadioSelect):
    """Offers the usual values, and a last choice that opens a box for any other."""

    def __init__(self, usual: Mapping[str, Any], box_label: Any, example: Any) -> None:
        super().__init__(choices=[*usual.items(), (_OTHER, _("Other"))])
        self._usual, self._box_label, self._example = set(usual), box_label, example

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        chosen = data.get(name)
        return data.get(f"{name}_other", "").strip() or chosen if chosen == _OTHER else chosen

    def render(self, name: str, value: Any, *args: Any, **kwargs: Any) -> SafeString:
        typed = "" if not value or value in {*self._usual, _OTHER} else value
        return format_html(
            '{}<input class="other" name="{}_other" value="{}" aria-label="{}" placeholder="{}">',
            super().render(name, _OTHER if typed else value or "", *args, **kwargs),
            name,
            typed,
            self._box_label,
            self._example,
        )


class SizeField(LineField):
    """Takes one of the usual sizes, or one that is typed. The design says if it is a size."""

    def __init__(self, label: Any, usual: Mapping[str, Any], box_label: Any, example: Any) -> None:
        widget = _ChoiceOrText(usual, box_label, example)
        super().__init__(label=label, widget=widget, max_length=40, required=False)

    def validate(self, value: Any) -> None:
        if value == _OTHER:
            raise forms.ValidationError(_("Type the size in the box, or choose a usual one."))


def one_of(choices: Iterable[object]) -> dict[str, Any]:
    message = format_lazy("{} {}.", _("Choose one of:"), ", ".join(map(str, choices)))
    return dict.fromkeys(["invalid_choice", "required"], message)


def radios(
    label: Any, choices: Mapping[Any, Any], coerce: Any = str, **options: Any
) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce=coerce,
        widget=forms.RadioSelect,
        error_messages=one_of(choices),
        **options,
    )


def several(data: Mapping[str, Any], name: str) -> list[str]:
    """Returns every value of a field, from a request's data or a form's initial values."""
    return list(data.getlist(name) if hasattr(data, "getlist") else data.get(name) or [])


def whole_number(label: Any, most: int, **options: Any) -> forms.Field:
    """`most` guides the browser's arrows. The refusal of too many, with its reason, comes later."""
    problems = dict.fromkeys(["required", "invalid"], _("Enter a whole number, such as 30."))
    widget = forms.NumberInput(attrs={"min": 1, "max": most})
    return forms.IntegerField(label=label, widget=widget, error_messages=problems, **options)
