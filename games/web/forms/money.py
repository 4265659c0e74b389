from decimal import Decimal
from typing import Any

from django import forms
from django.utils.formats import get_format

from games.core.money import currencies, typed_amount
from games.core.refusal import Refusal


class AmountField(forms.Field):
    """Takes money as people write it. The event then checks that its currency can pay that."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off", "maxlength": 30})

    def to_python(self, value: Any) -> Decimal | None:
        try:
            return typed_amount(str(value), "") if str(value or "").strip() else None
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, Decimal):
            return value
        shown = f"{value:.3f}".removesuffix("0").removesuffix(".00")
        return shown.replace(".", get_format("DECIMAL_SEPARATOR"))


def currency_choices() -> list[tuple[str, str]]:
    return [(code, code) for code in currencies()]
