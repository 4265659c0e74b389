"""Puts the names of `--players` on cards, and keeps those that a manifest has."""

from dataclasses import replace

from bingo_site.cli.guests import read_guests
from bingo_site.cli.inputs import Chosen
from bingo_site.command_errors import BadInput
from games.core.cards.manifest import Manifest, Names
from games.core.cards.sorting import by_group
from games.core.plan import Plan
from games.core.text import counted


def with_players(plan: Plan, earlier: Manifest | None, chosen: Chosen) -> tuple[Plan, Names]:
    """With a top-up, the file names the players of the new cards."""
    names = dict(earlier.names) if earlier else {}
    if "players" not in chosen and any(name.startswith("players_") for name in chosen):
        raise BadInput("The --players-… options read a guest list. Name its file with --players.")
    if "players" in chosen:
        if earlier and "after" not in chosen:
            raise BadInput("--players deals new cards. Leave it out, or top up with --after.")
        players, size = _read(chosen), plan.per_book or 1
        cards, first = len(players) * size, len(earlier.rounds[0].cards) if earlier else 0
        if chosen.get("cards", cards) < cards:
            who, needed = counted(len(players), "player"), counted(cards, "card")
            raise BadInput(f"The list has {who}. Ask for {needed} or more.")
        names |= {first + place: players[place // size] for place in range(cards)}
        plan = replace(plan, cards=chosen.get("cards", cards))
    return plan.with_design({"name_line": True}) if names else plan, names


def _read(chosen: Chosen) -> list[tuple[str, str]]:
    if not (guests := read_guests(chosen["players"], chosen, prefix="players-")):
        raise BadInput("Every row of the guest list was skipped. Take some in with --players-keep.")
    in_order = by_group([(guest.group, guest.name) for guest in guests])
    return [(guests[index].name, guests[index].group) for index in in_order]
