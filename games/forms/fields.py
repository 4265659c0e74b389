import unicodedata
from typing import Any

from django import forms


class LineField(forms.CharField):
    """One line of plain text, fit for a page, a PDF or a mail's subject."""

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        printable = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
        return " ".join(printable.split())
