"""Writes a whole plan as plain data, and reads it back."""

from dataclasses import asdict
from typing import Any

from games.core.cards.programme import PrintOptions, Prize
from games.core.cards.rounds import Banner
from games.core.cards.rules import Setup
from games.core.formats import FORMAT, require_known_format
from games.core.language import gettext as _
from games.core.plan import Plan, PlannedRound
from games.core.printing.design import Design


def plan_to_stored(plan: Plan) -> dict[str, Any]:
    """A set-up can be megabytes long, so rounds share theirs."""
    setups = list(dict.fromkeys(each.setup for each in plan.rounds))
    rounds = [
        {
            "setup": setups.index(each.setup),
            "design": each.design.to_stored(),
            "banner": asdict(each.banner),
            "prizes": each.prizes,
            "skips_unused": each.skips_unused,
        }
        for each in plan.rounds
    ]
    return {
        "format": FORMAT,
        "setups": [setup.to_dict() for setup in setups],
        "rounds": rounds,
        "cards": plan.cards,
        "one_winner": plan.one_winner,
        "options": asdict(plan.options),
    } | ({"is_sealed": True} if plan.is_sealed else {})


def plan_from_stored(stored: dict[str, Any]) -> Plan:
    require_known_format(stored, _("plan"))
    setups = list(map(Setup.from_dict, stored["setups"]))
    rounds = tuple(
        PlannedRound(
            setups[each["setup"]],
            Design.from_stored(each["design"]),
            Banner(**each["banner"]),
            tuple(map(Prize._make, each["prizes"])),
            each["skips_unused"],
        )
        for each in stored["rounds"]
    )
    options, is_sealed = PrintOptions(**stored["options"]), stored.get("is_sealed", False)
    return Plan(rounds, stored["cards"], stored["one_winner"], options, is_sealed=is_sealed)
