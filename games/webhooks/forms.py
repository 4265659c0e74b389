from django import forms
from django.utils.translation import gettext_lazy as _

from games.models.webhook import MAX_URL_LENGTH
from games.web.forms.submitting import SettingsForm


class WebhookForm(SettingsForm):
    url = forms.CharField(
        label=_("Address to call"),
        max_length=MAX_URL_LENGTH,
        widget=forms.URLInput(attrs={"placeholder": "https://example.org/bingo"}),
    )
