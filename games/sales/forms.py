"""Defines the door's form, and those of prize money."""

import uuid
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.core.cards.marking import BY_PLAYERS, CALLED
from games.core.guest_lists.checking import LONGEST_NAME
from games.core.play.patterns import title_of
from games.core.play.stakes import MOST_CALLS, Stake, Stakes
from games.core.refusal import Refusal
from games.models import Event, Round, Sale
from games.sales.selling import LONGEST_NUMBERS, MOST_A_SALE, Purchase
from games.web.forms.fields import LineField, whole_number
from games.web.forms.money import AmountField
from games.web.forms.submitting import ActionForm, SettingsForm


def _row_id() -> forms.Field:
    return forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)


class SaleForm(ActionForm):
    # Each showing of the form has a new one, so a sale that is sent again counts once.
    key = forms.CharField(max_length=100, initial=lambda: uuid.uuid4().hex)
    books = whole_number(_("How many books?"), MOST_A_SALE, required=False)
    numbers = LineField(max_length=LONGEST_NUMBERS, required=False)
    name = LineField(max_length=LONGEST_NAME, required=False)
    paid = AmountField(required=False)
    price_seen = forms.DecimalField(required=False, min_value=0, max_value=10**9)
    method = forms.ChoiceField(choices=Sale.Method)
    on_phone = forms.BooleanField(required=False)
    adds_to, reservation = _row_id(), _row_id()
    anyway = forms.BooleanField(required=False)

    def purchase(self) -> Purchase:
        """Numbers that are typed or scanned say how many books there are."""
        if not self.is_valid():
            raise Refusal(None, str(next(iter(self.errors.values()))[0]))
        sent = {name: value for name, value in self.cleaned_data.items() if name != "key"}
        purchase = Purchase(**sent)
        return replace(purchase, books=None) if purchase.numbers else purchase


class StakesForm(SettingsForm):
    """Has an amount for each prize, and for each that is called the terms of a jackpot."""

    def __init__(self, data: QueryDict | None, event: Event) -> None:
        self.rows = list(event.rounds.defer("corrections"))
        self._awarded = {
            *event.valid_awards.filter(is_finish=False).values_list("round", "pattern")
        }
        super().__init__(data, initial=self.values_in(self.rows))
        for name in self.initial:
            self.fields[name] = _STAKE_FIELDS[name.rpartition("-")[2]]()

    @staticmethod
    def values_in(rows: list[Round]) -> dict[str, Any]:
        """A name holds its pattern, so a programme that has changed gets no other prize's money."""
        return {
            f"{row.index}-{pattern}-{name}": value
            for row in rows
            for pattern in row.prizes
            for name, value in vars(row.stake_of(pattern)).items()
            if value is not None or _suits(row, name)
        }

    @property
    def which_prizes(self) -> str:
        return repr([row.prizes for row in self.rows])

    def require_same_prizes(self, rows: list[Round]) -> None:
        if not self.data.get("prizes") == self.which_prizes == repr([row.prizes for row in rows]):
            message = _("The programme has changed meanwhile. Check these amounts, and save again.")
            raise Refusal(None, str(message))

    @property
    def by_round(self) -> list[tuple[Round, list[tuple[str, dict[str, Any], bool]]]]:
        return [
            (
                row,
                [
                    (title_of(*p), self._of(row, p.pattern), (row.pk, p.pattern) in self._awarded)
                    for p in row.named_prizes
                ],
            )
            for row in self.rows
            if self._of(row, row.prizes[0])
        ]

    @property
    def stakes(self) -> list[Stakes]:
        def stake(row: Round, pattern: str) -> Stake:
            return Stake(
                **{k: self.cleaned_data[v.name] for k, v in self._of(row, pattern).items()}
            )

        return [{pattern: stake(row, pattern) for pattern in row.prizes} for row in self.rows]

    def show(self, refusal: Refusal) -> None:
        self.add_error(None, refusal.message)

    def _of(self, row: Round, pattern: str) -> dict[str, Any]:
        names = {name: f"{row.index}-{pattern}-{name}" for name in _STAKE_FIELDS}
        return {name: self[key] for name, key in names.items() if key in self.fields}


_STAKE_FIELDS: dict[str, Callable[[], forms.Field]] = {
    "amount": lambda: AmountField(label=_("Amount"), required=False),
    "within": lambda: whole_number(_("Won within how many calls?"), MOST_CALLS, required=False),
    "consolation": lambda: AmountField(label=_("Consolation, if it is won later"), required=False),
}


def _suits(row: Round, name: str) -> bool:
    return row.marking != BY_PLAYERS if name == "amount" else row.marking == CALLED
