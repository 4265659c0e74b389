"""Says what a prize pays. No card prints that, so it can change after the cards are dealt."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Self

from games.core.language import gettext as _
from games.core.money import Money
from games.core.refusal import Refusal

MOST_CALLS = 9_999


@dataclass(frozen=True)
class Stake:
    amount: Decimal | None = None
    # A jackpot pays its amount only if it is won within so many calls, and else the consolation.
    within: int | None = None
    consolation: Decimal | None = None

    def __bool__(self) -> bool:
        return self != NO_STAKE

    def checked(self, money: Money) -> "Stake":
        if self.within is not None and not 1 <= self.within <= MOST_CALLS:
            raise Refusal("within", _("A jackpot’s limit is 1 to {n:,} calls.", n=MOST_CALLS))
        if self.consolation is not None and self.within is None:
            message = _("A consolation goes with a jackpot. Give its limit of calls too.")
            raise Refusal("within", message)
        amount, consolation = (
            None if each is None else money.checked(each, field)
            for field, each in [("amount", self.amount), ("consolation", self.consolation)]
        )
        if amount is not None and consolation is not None and consolation > amount:
            raise Refusal("consolation", _("The consolation is more than the jackpot. Check both."))
        return Stake(amount, self.within, consolation)

    def is_in_time(self, won_on_call: int | None) -> bool | None:
        """Returns None where there is no limit."""
        if self.within is None:
            return None
        return won_on_call is not None and won_on_call <= self.within

    def pays(self, is_in_time: bool | None) -> Decimal | None:
        return self.consolation if is_in_time is False else self.amount

    def to_stored(self) -> dict[str, Any]:
        stored = {name: value for name, value in vars(self).items() if value is not None}
        return {name: value if name == "within" else f"{value:f}" for name, value in stored.items()}

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        amount, consolation = (
            Decimal(stored[name]) if name in stored else None for name in ("amount", "consolation")
        )
        return cls(amount, stored.get("within"), consolation)


NO_STAKE = Stake()
Stakes = Mapping[str, Stake]
