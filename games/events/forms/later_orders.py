"""Defines the forms that order more of an event's cards, or the same again."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.cards.capacity import MAX_CARDS
from games.core.printing.pages.tiling import per_page_choices
from games.events.later_orders import LONGEST_NUMBERS
from games.library.forms.design import paper_field
from games.models import Deal
from games.web.forms.fields import LineField, radios, whole_number
from games.web.forms.submitting import ActionForm


class TopUpForm(ActionForm):
    cards = whole_number(_("How many more?"), MAX_CARDS)

    def __init__(self, *args: Any, deal: Deal, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # With books, it is books that are counted.
        self._cards_each = deal.hand
        if deal.per_book:
            self.fields["cards"].label = _("How many more books?")
        elif deal.rounds > 1:
            self.fields["cards"].label = _("How many more in each round?")

    @property
    def cards_a_round(self) -> int:
        return int(self.cleaned_data["cards"] * self._cards_each)


class ReprintForm(ActionForm):
    numbers = LineField(
        label=_("Which cards?"),
        help_text=_("The numbers that are printed on them, such as 5, 10-20."),
        max_length=LONGEST_NUMBERS,
    )
    paper = paper_field()
    large_print = forms.BooleanField(
        label=_("Large print"),
        help_text=_("The largest text that fits, black on white, in a typeface for low vision."),
        required=False,
    )

    def __init__(self, *args: Any, deal: Deal, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        plan = deal.plan
        if deal.per_book:
            self.fields["numbers"].help_text = _("Their numbers, such as 5, 10-20; or: books 3-4.")
        now = {len(sheet.tiles) for sheet in plan.sheets}
        offered = [{*per_page_choices(bool(look.rules.strip))} for look in plan.looks]
        if plan.per_book and any(not look.rules.strip for look in plan.looks):
            offered = [{*per_page_choices(in_strips=False)}]
        choices: dict[object, object] = {n: n for n in sorted(set.intersection(*offered))}
        if len(now) > 1:
            choices = {0: _("As before"), **choices}
        self.fields["per_page"] = radios(_("Cards a page"), choices, int, required=False)
        self.initial.update(paper=plan.paper, per_page=now.pop() if len(now) == 1 else 0)

    @property
    def choices(self) -> dict[str, Any]:
        chosen = {name: self.cleaned_data[name] for name in ("numbers", "paper", "large_print")}
        return chosen | {"per_page": self.cleaned_data["per_page"] or None}
