"""Keeps a round's corrections to its saved game, so that the next cards from it have them too."""

from collections.abc import Sequence

from games.core.cards.rules import Setup
from games.core.corrections.changes import Change, entries_of, key_of, option_of
from games.core.printing.design import Design


def carried_on(
    earlier: Sequence[Change], latest: Sequence[Change], setup: Setup, design: Design
) -> list[Change]:
    """Returns the changes that lead from the saved game, as it is now, to the corrected one."""
    saved = {key_of(entry): entry._replace(heading="", clip=None) for entry in entries_of(setup)}
    # Each item on the cards is listed here with the saved one that it stands for.
    items = {
        key_of(each.after): each
        for each in earlier
        if each.kind == "item" and key_of(each.before) in saved
    }
    options = {
        each.name: each.after
        for each in earlier
        if each.kind == "design" and each.before == option_of(design, each.name)
    }
    options |= {each.name: each.after for each in latest if each.kind == "design"}
    followed = [
        Change("item", "", items.pop(key_of(each.before), each).before, each.after)
        for each in latest
        if each.kind == "item"
    ]
    return [
        *_of_headings(earlier, latest, setup),
        *(
            each
            for each in (*items.values(), *followed)
            if each.before.as_printed != each.after.as_printed
            and saved.get(key_of(each.before)) not in (None, each.after.as_printed)
        ),
        *(
            Change("design", name, option_of(design, name), value)
            for name, value in options.items()
            if value != option_of(design, name)
        ),
    ]


def _of_headings(earlier: Sequence[Change], latest: Sequence[Change], setup: Setup) -> list[Change]:
    was, now = (
        {c.before: c.after for c in each if c.kind == "heading"} for each in (earlier, latest)
    )
    printed = {saved: was.get(saved, saved) for saved in setup.headings}
    changes = (Change("heading", "", saved, now.get(own, own)) for saved, own in printed.items())
    return [change for change in changes if change.before != change.after]
