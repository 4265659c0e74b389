from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.utils.translation import gettext_lazy as _

from games.cards.capacity import MAX_CARDS
from games.forms.fields import whole_number
from games.forms.submitting import SettingsForm


class PhonesForm(SettingsForm):
    shown_at = {"phones_from": NON_FIELD_ERRORS}

    phones_from = whole_number(_("From card"), MAX_CARDS, required=False)
    phones_to = whole_number(_("To card"), MAX_CARDS, required=False)
    asks_names = forms.BooleanField(label=_("Ask each player for a name"), required=False)
    phones_see_calls = forms.BooleanField(
        label=_("Show the calls so far on phones"), required=False
    )
