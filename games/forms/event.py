"""Defines the forms on an event's page."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.cards.capacity import DEFAULT_CARDS, MAX_CARDS
from games.events.programmes import PrintChoices
from games.forms.design import paper_field
from games.forms.fields import LineField, radios, whole_number
from games.forms.order import FirstOrderForm, by_play
from games.forms.submitting import SettingsForm
from games.models import Event
from games.printing.sheets import per_page_choices
from games.refusal import Refusal

_PER_PAGE = sorted({*per_page_choices(in_strips=False), *per_page_choices(in_strips=True)})


class EventOrderForm(FirstOrderForm):
    layout = radios(_("Print"), {"books": _("As books"), "rounds": _("Round by round")})
    cards = whole_number(_("How many?"), MAX_CARDS, initial=DEFAULT_CARDS)
    per_book = forms.TypedChoiceField(
        label=_("Cards a book"),
        help_text=_("Of each round."),
        choices={n: n for n in (1, 2, 3, 6)},
        coerce=int,
        required=False,
    )
    cover = forms.BooleanField(
        label=_("Give each book a cover"),
        help_text=_("It shows the event’s name, date, logo and programme."),
        required=False,
    )
    paper = paper_field({"": _("As in the games")})
    per_page = forms.TypedChoiceField(
        label=_("Cards a page"),
        choices=[("", _("What fits best")), *((n, n) for n in _PER_PAGE)],
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(self, *args: Any, event: Event, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["cards"].label = by_play(self.fields["cards"].label, _("How many players?"))
        self.initial["layout"] = "books" if event.rounds.count() > 1 else "rounds"
        self.initial["cards"] = DEFAULT_CARDS
        # The cover is the only place for the event's logo.
        self.initial["cover"] = bool(event.logo)
        if self.is_bound:
            return
        if last_week := event.avoid.filter(is_printed=True).order_by("created_at").last():
            self._start_from(last_week)
        self.initial["cards"] = event.guests.count() or self.initial["cards"]
        # An event that can still be ordered has an order only if that one failed.
        self._start_from(event)

    def _start_from(self, event: Event) -> None:
        if order := event.first_order:
            self.initial.update(
                play="phones" if event.phones_only else "paper",
                layout="books" if order.books else "rounds",
                cards=order.books or order.cards,
                per_book=order.cards // (order.books or order.cards),
                cover=(event.occasion or {}).get("has_cover"),
            )

    def show(self, refusal: Refusal) -> None:
        self.add_error(
            refusal.field if refusal.field in self.fields and not refusal.round else None,
            refusal.message,
        )

    @property
    def printing(self) -> PrintChoices:
        """With books, it is books that are counted."""
        chosen = self.cleaned_data
        if self.on_phones:
            return PrintChoices(chosen["cards"])
        per_book = (chosen["per_book"] or 1) if chosen["layout"] == "books" else 0
        cards, cover = chosen["cards"] * (per_book or 1), bool(per_book and chosen["cover"])
        return PrintChoices(cards, per_book, cover, chosen["paper"], chosen["per_page"])


class InPlayForm(SettingsForm):
    shown_at = {"card": "numbers"}

    numbers = LineField(label=_("Which were sold?"), max_length=2_000, required=False)

    def __init__(self, *args: Any, event: Event, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["numbers"] = event.sold_as_typed
        field = self.fields["numbers"]
        field.widget.attrs["placeholder"] = _("All of them")
        if event.first_order and event.first_order.books:
            field.help_text = _("Such as: books 1-310. Leave it blank for all.")
        else:
            field.help_text = _("The cards’ numbers, such as 1-25, 31. Leave it blank for all.")
