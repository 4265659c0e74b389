"""Finds what has been edited in an event's saved games and lists since its cards were made."""

from dataclasses import dataclass, field
from functools import cache

from games.core.corrections.applying import OF_A_WHOLE_BOOK, with_those_that_fit
from games.core.corrections.changes import Change, across_rounds, design_changes
from games.core.corrections.pairing import Edits, edits_between
from games.core.plan import Plan
from games.models import Event, Game


@dataclass(frozen=True)
class SavedEdits:
    # A correction can make these.
    changes: list[Change] = field(default_factory=list)
    # The edits to these games reach the cards only by dealing again.
    to_deal_again: dict[Game, Edits] = field(default_factory=dict)


def of(event: Event) -> SavedEdits:
    deal, rows = event.ready_deal, list(event.rounds.all())
    saved = Game.objects.filter(pk__in={row.saved_game_id for row in rows}).in_bulk()
    setups = {pk: game.setup() for pk, game in saved.items() if game.can_be_ordered}
    compared, corrected = cache(edits_between), cache(with_those_that_fit)
    by_round: list[list[Change]] = []
    to_deal_again: dict[Game, Edits] = {}
    for row, dealt in zip(rows, deal.plan.rounds, strict=False):
        by_round.append(own := [])
        if row.saved_game_id not in setups:
            continue
        game, carried = saved[row.saved_game_id], tuple(row.carried_changes)
        setup, design = corrected(setups[game.pk], game.design.with_blanks_filled(), carried)
        edits = compared(dealt.setup, setup)
        settled = _settled_by_the_order(event, deal.plan, row.index)
        own += edits.changes
        if has_other_marking := dealt.design.marking != design.marking:
            settled |= {"marking", "proof"}
        if dealt.setup.game == setup.game:
            own += [c for c in design_changes(dealt.design, design) if c.name not in settled]
        # An order straight from a game takes its prizes, and an event has its own.
        has_other_prizes = deal.original_order.game_id and game.prizes != row.prizes
        has_other_rules = has_other_prizes or has_other_marking
        if edits.added or edits.removed or edits.has_other_grid or has_other_rules:
            to_deal_again[game] = edits
    return SavedEdits(across_rounds(by_round), to_deal_again)


def _settled_by_the_order(event: Event, plan: Plan, index: int) -> set[str]:
    """Names the options in which a round's cards never followed its saved game."""
    settled, design = {"language"}, plan.rounds[index].design
    if design.name_line:
        settled.add("name_line")
    if event.order_choices.get("qr_codes"):
        settled.add("qr_code")
    if event.order_choices.get("pads") is not None:
        settled.add("pads")
    # The first releases did not record whether a programme's paper was chosen with the order.
    is_unknown = plan.options.shows_prizes and "paper" not in event.order_choices
    settled |= {n for n in ("paper", "per_page") if is_unknown or event.order_choices.get(n)}
    if plan.per_book and plan.options.fits_books:
        settled |= {*OF_A_WHOLE_BOOK} if index else {"per_page"}
    return settled
