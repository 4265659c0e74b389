from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.submitting import SettingsForm
from games.models.webhook import MAX_URL_LENGTH


class WebhookForm(SettingsForm):
    url = forms.CharField(
        label=_("Address to call"),
        max_length=MAX_URL_LENGTH,
        widget=forms.URLInput(attrs={"placeholder": "https://example.org/bingo"}),
    )
