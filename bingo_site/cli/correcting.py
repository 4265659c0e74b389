"""Makes the next edition of a manifest, for `bingo make --reprint --replace`."""

from pathlib import Path

import click

from bingo_site.cli.inputs import Chosen
from bingo_site.command_errors import BadInput
from games.core.cards.manifest import Manifest
from games.core.cards.ranges import as_ranges
from games.core.corrections import asking
from games.core.corrections.applying import applied
from games.core.corrections.editions import changed_cards, next_edition
from games.core.plan import Plan
from games.core.text import counted

# With this, --only picks the cards that the correction has changed.
CHANGED = "changed"


def corrected(earlier: Manifest, path: Path, plan: Plan, chosen: Chosen) -> tuple[Plan, Manifest]:
    """Returns the plan of the reprint, and the new edition. It keeps the plan's look."""
    replacements = [asking.Replacement(old, new) for old, new in chosen["replace"]]
    if not (changes := asking.of_items(plan, range(len(plan.rounds)), replacements)):
        raise BadInput(f"That changes nothing: {path} says this already.")
    plan = applied(plan, changes)
    plan.printing_warnings()
    edition = next_edition(earlier, plan)
    numbers = earlier.cards.numbers[changed_cards(earlier, Plan.of_manifest(earlier, 1), plan)]
    changed, every = as_ranges(numbers.tolist(), "-"), f"1-{len(earlier.cards)}"
    if (only := chosen.get("only", every)).strip().lower() == CHANGED:
        only = changed
    if not only:
        raise BadInput("No card looks different, only the caller's sheet. Leave out --only.")
    click.echo(
        f"Edition {edition.edition}: {len(numbers):,} of {counted(len(earlier.cards), 'card')} "
        f"{'differs' if len(numbers) == 1 else 'differ'}.",
        err=True,
    )
    return plan.reprinting(only, edition), edition
