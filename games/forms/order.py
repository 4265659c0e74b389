import uuid

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.cards.capacity import DEFAULT_CARDS, MAX_CARDS
from games.models import Game, Order
from games.orders.placing import Request, order_game
from games.refusal import Refusal


class OnceForm(forms.Form):
    """Each showing of the form has its own key, so that a double click makes one order."""

    key = forms.UUIDField(initial=uuid.uuid4, required=False, widget=forms.HiddenInput)

    def request(self, *details: object) -> Request:
        """Going back and changing a detail is a new request."""
        key = self.cleaned_data.get("key") or uuid.uuid4()
        return Request(":".join(map(str, ["form", key, *details])))


class OrderForm(OnceForm):
    cards = forms.IntegerField(
        label=_("How many cards?"),
        initial=DEFAULT_CARDS,
        widget=forms.NumberInput(attrs={"min": 1, "max": MAX_CARDS}),
        error_messages=dict.fromkeys(
            ["required", "invalid"], _("Enter the number of cards as a whole number, such as 30.")
        ),
    )

    def warnings(self, game: Game) -> list[str]:
        """None for an order that would be refused: placing it gives the reason."""
        try:
            return game.plan(self.cleaned_data["cards"]).check() if self.is_valid() else []
        except Refusal:
            return []

    def place(self, game: Game) -> Order | None:
        """The order, or None with the reason among the form's errors."""
        if not self.is_valid():
            return None
        cards = self.cleaned_data["cards"]
        try:
            return order_game(game, cards, now=timezone.now(), request=self.request(cards))
        except Refusal as refusal:
            self.add_error("cards" if refusal.field == "cards" else None, refusal.message)
            return None
