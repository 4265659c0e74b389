"""Says what would follow from a correction, or from dealing again, before anything is done."""

from collections.abc import Iterator

import numpy as np
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.core.cards import runs
from games.core.cards.manifest import Cards
from games.core.cards.marking import CALLED
from games.core.language import grouped
from games.corrections.drafts import Correction
from games.corrections.redealing import Redeal
from games.events import deletion, holdings, later_orders
from games.models import Event, Invitation, Proof

_MAILED = Q(invitation__state=Invitation.State.DONE, invitation__is_outdated=False)


def of_correction(correction: Correction, changed: Cards) -> Iterator[str]:
    event, deal = correction.event, correction.event.ready_deal
    if not correction.reaches_the_cards:
        yield _("The cards do not show this, so they stay as they are.")
        return
    places = np.unique(changed.places)
    yield " ".join(filter(None, [_how_many(event, changed), _who_has_them(event, {*places})]))
    if any(change.kind == "design" and change.name == "proof" for change in correction.changes):
        yield _("Squares that are ticked already stay ticked, with whatever proof they have.")
    if _changes_a_call_made(correction):
        yield _("An item that has been called stays called, whatever it says now.")
    if runs.count(holdings.printed_places(event)):
        yield _("Every link that you have sent will give the corrected files.")
        if len(changed):
            yield _("Printed cards still count. You can print all, or only those that changed.")
    if deal.places and event.players.exclude(holding=None).exists():
        yield _("Players’ own links and phones follow by themselves. No mail goes to them.")


def _changes_a_call_made(correction: Correction) -> bool:
    rounds = (correction.event.ready_deal.plan.programme, correction.plan.programme)
    calls = correction.event.rounds.values_list("called", flat=True)
    return any(
        was.rules.labels[value - 1] != now.rules.labels[value - 1]
        for called, was, now in zip(calls, *rounds, strict=False)
        if was.is_called
        for value in called
    )


def _how_many(event: Event, changed: Cards) -> str:
    """Cards that wait for phones are counted only where there are no others."""
    deal, unprintable = event.ready_deal, later_orders.unprintable_places(event)
    if not len(changed):
        if not deal.has_sheet:
            return _("No card looks different. The phones and the screens change.")
        return _("No card looks different. The caller’s sheet and the screens change.")
    left_out = unprintable if len(unprintable) < deal.places else []
    total = deal.last_card - len(left_out) * deal.rounds
    count = np.count_nonzero(~np.isin(changed.places, left_out))
    text = ngettext("On %(n)s of %(total)s card.", "On %(n)s of %(total)s cards.", total)
    return text % {"n": grouped(int(count)), "total": grouped(total)}


def _who_has_them(event: Event, places: set[int]) -> str:
    reached = event.guests.filter(_MAILED | Q(has_joined=True)).exclude(holding=None)
    held = reached.values_list("holding__start", "holding__stop")
    count = sum(not places.isdisjoint(range(*run)) for run in held)
    text = ngettext("%(n)s guest has had theirs.", "%(n)s guests have had theirs.", count)
    return text % {"n": grouped(count)} if count else ""


def of_redeal(event: Event) -> Iterator[str]:
    """The first is what matters most."""
    deal = event.ready_deal
    if not deal.has_sheet:
        yield _("The present cards stop counting, and the links to their files end.")
    elif printed := runs.count(Redeal(event).paper):
        text = _(
            "The printed cards stop counting (%(cards)s), and so does the caller’s sheet. "
            "The links to their files end."
        )
        yield text % {"cards": deal.count_in_words(printed)}
    else:
        yield _("The present cards stop counting, and so does the caller’s sheet.")
    if count := event.guests.filter(_MAILED).count():
        text = ngettext(
            "%(n)s guest has been mailed a card. One press will then send the new one.",
            "%(n)s guests have been mailed a card. One press will then send the new ones.",
            count,
        )
        yield text % {"n": grouped(count)}
    if event.players.exists():
        yield _("Every player keeps their link, and finds new cards there, with no marks.")
    if proofs := Proof.objects.filter(player__event=event).count():
        text = ngettext(
            "%(n)s note, photo or signature on the present cards is deleted.",
            "%(n)s notes, photos and signatures on the present cards are deleted.",
            proofs,
        )
        yield text % {"n": grouped(proofs)}
    if deal.is_sealed:
        yield _("The old seal, and every round that was unsealed, stay on the public page.")
    if deletion.keeps_play_as_results(event):
        yield _("What has been won stays in the results, and play starts from the beginning.")
    elif any(event.rounds.filter(marking=CALLED).values_list("called", flat=True)):
        yield _("The calls made so far are cleared.")
    if not event.counts_all_printed:
        yield _("What was sold stays sold. Give each buyer the new cards in the place of the old.")
