"""Defines the form that deals an event again."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from games.core.cards.capacity import MAX_CARDS
from games.core.refusal import Refusal
from games.corrections.redealing import Redeal
from games.events.forms.order import draw_method_field, offers_sealing
from games.events.forms.programme import ProgrammeForm
from games.events.programmes import choices_as_now
from games.models import Event
from games.web.forms.fields import whole_number


class RedealForm(ProgrammeForm):
    cards = whole_number(_("How many cards?"), MAX_CARDS)
    draw_method = draw_method_field()

    def __init__(self, *args: Any, event: Event) -> None:
        super().__init__(*args, event=event, rounds=choices_as_now(event))
        for name in ("name", "date", "language", "price", "currency"):
            del self.fields[name]
        self.initial["draw_method"] = event.draw_method
        if not offers_sealing(event):
            del self.fields["draw_method"]
        usual, deal = Redeal(event), event.ready_deal
        self.initial["cards"] = usual.usual_cards // deal.hand
        if not usual.paper:
            self.fields["cards"].label = _("How many players?")
        elif deal.per_book:
            self.fields["cards"].label = _("How many books?")
        elif deal.rounds > 1:
            self.fields["cards"].label = _("How many cards in each round?")

    def show(self, refusal: Refusal) -> None:
        if refusal.field == "cards" and not refusal.round:
            self.add_error("cards", refusal.message)
        else:
            super().show(refusal)

    def redeal(self) -> Redeal:
        cards = self.cleaned_data["cards"] * self._event.ready_deal.hand
        draw_method = self.cleaned_data.get("draw_method") or None
        return Redeal(self._event, self.cleaned_data["rounds"], cards, draw_method)
