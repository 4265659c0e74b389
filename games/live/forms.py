from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.cards.capacity import MAX_CARDS
from games.web.forms.fields import whole_number
from games.web.forms.submitting import SettingsForm


class PhonesForm(SettingsForm):
    shown_at = {"cards": "room_for_phones"}

    room_for_phones = whole_number(_("Room for how many players?"), MAX_CARDS, min_value=1)
    asks_names = forms.BooleanField(label=_("Ask each player for a name"), required=False)
    phones_see_calls = forms.BooleanField(
        label=_("Show the calls so far on phones"), required=False
    )
