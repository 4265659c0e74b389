from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.cards.capacity import MAX_CARDS
from games.forms.fields import whole_number
from games.night import calling, phones
from games.night.stage import Stage
from games.refusal import Refusal


class PhonesForm(forms.Form):
    phones_from = whole_number(_("From card"), MAX_CARDS, required=False)
    phones_to = whole_number(_("To card"), MAX_CARDS, required=False)

    def __init__(self, *args: Any, stage: Stage, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._stage = stage
        self.initial.update(phones_from=stage.night.phones_from, phones_to=stage.night.phones_to)

    def apply(self) -> bool:
        """False, with the reason among the form's errors, if nothing was changed."""
        if not self.is_valid():
            return False
        stage, chosen = self._stage, self.cleaned_data
        try:
            with calling.changing(stage):
                phones.set_aside(stage, chosen["phones_from"], chosen["phones_to"])
        except Refusal as refusal:
            self.add_error(None, refusal.message)
        return not self.errors
