"""Everything about an order but its seed. The site, the API and the commands all check it here."""

from dataclasses import asdict, dataclass
from typing import Any

from games.cards.capacity import check_count, warnings_for
from games.cards.kinds import rules_of
from games.cards.rules import Setup
from games.printing.design import Design
from games.printing.press import Press, press_for
from games.printing.sheets import Volume, split_into_volumes


@dataclass(frozen=True)
class Plan:
    setup: Setup
    design: Design
    cards: int

    def check(self) -> list[str]:
        """Raise a `Refusal` for all that can be known to go wrong, or return the warnings."""
        check_count(self.setup, self.cards)
        return warnings_for(self.setup, self.cards) + self.press().wording.warnings

    def press(self) -> Press:
        return press_for(rules_of(self.setup), self.design)

    def volumes(self) -> list[Volume]:
        return split_into_volumes(self.cards, rules_of(self.setup), self.design)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> "Plan":
        return cls(Setup.from_dict(saved["setup"]), Design(**saved["design"]), saved["cards"])
