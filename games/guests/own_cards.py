"""Prints one player's cards on demand, so that no file with their name is kept."""

import io

from games.core.cards.ranges import as_ranges
from games.core.printing.pages.cover_seal import PrintedSeal
from games.core.printing.press import press_for
from games.files import pictures
from games.models import Player
from games.models.event import NoCardsYet
from games.orders import manifests


def own_pdf(player: Player) -> bytes:
    if not player.places:
        raise NoCardsYet
    manifest = manifests.cached(deal := player.event.ready_deal)
    numbers = manifest.cards.numbers_at(player.places)
    plan = player.event.on_cards(deal.plan)
    plan = plan if deal.per_book else plan.with_design({"per_page": 1})
    # A guest prints at home, where nobody trims the page or glues a pad.
    plan = plan.with_design({"bleed": "", "pads": False})
    plan = plan.with_design({"name_line": True}) if player.name else plan
    plan = plan.reprinting(as_ranges(numbers, "-"), manifest)
    # Every item has printed before, so only those on these cards need to be set now.
    press, file = press_for(plan.looks, plan.options, quick=True), io.BytesIO()
    volume, names = plan.volumes()[0], dict.fromkeys(player.places, (player.name, player.group))
    cards, files = plan.cards_in(volume, manifest), pictures.OnDemand()
    seal = PrintedSeal.of(manifest)
    press.print_cards(
        cards, volume.runs, files, file, as_books=plan.as_books, names=names, seal=seal
    )
    return file.getvalue()
