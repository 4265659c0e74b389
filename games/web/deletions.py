"""Puts into words what a deletion would remove and what it would leave."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.core.language import grouped

# A count has its kind as its key.
Counts = Mapping[str, int]


_PHRASES = {
    "lists": ngettext_lazy("%(n)s word list", "%(n)s word lists", "count"),
    "items": ngettext_lazy("%(n)s item", "%(n)s items", "count"),
    "games": ngettext_lazy("%(n)s game", "%(n)s games", "count"),
    "events": ngettext_lazy("%(n)s event", "%(n)s events", "count"),
    "rounds": ngettext_lazy("A programme of %(n)s round", "A programme of %(n)s rounds", "count"),
    "guests": ngettext_lazy("%(n)s guest", "%(n)s guests", "count"),
    "winners": ngettext_lazy("%(n)s winner", "%(n)s winners", "count"),
    "draws": ngettext_lazy("%(n)s new draw", "%(n)s new draws", "count"),
    "orders": ngettext_lazy(
        "%(n)s order, with its files and links", "%(n)s orders, with their files and links", "count"
    ),
    "later orders": ngettext_lazy(
        "%(n)s later order, such as a top-up or a reprint",
        "%(n)s later orders, such as top-ups and reprints",
        "count",
    ),
    "reprints": ngettext_lazy(
        "%(n)s reprint of these cards", "%(n)s reprints of these cards", "count"
    ),
    "cards": ngettext_lazy(
        "%(n)s card, which can then be neither played nor reprinted",
        "%(n)s cards, which can then be neither played nor reprinted",
        "count",
    ),
    "guests’ cards": ngettext_lazy(
        "The cards that %(n)s guest holds", "The cards that %(n)s guests hold", "count"
    ),
    "phones": ngettext_lazy("%(n)s player on a phone", "%(n)s players on phones", "count"),
    "calls": ngettext_lazy("%(n)s call made so far", "%(n)s calls made so far", "count"),
    "claims": ngettext_lazy("%(n)s claim from a player", "%(n)s claims from players", "count"),
    "proofs": ngettext_lazy(
        "%(n)s note, photo or signature from a player",
        "%(n)s notes, photos and signatures from players",
        "count",
    ),
    "raffles": ngettext_lazy("%(n)s raffle", "%(n)s raffles", "count"),
    "sales": ngettext_lazy("%(n)s sale on the record", "%(n)s sales on the record", "count"),
    "reservations": ngettext_lazy("%(n)s reservation", "%(n)s reservations", "count"),
    "buyers’ names": ngettext_lazy("The name of %(n)s buyer", "The names of %(n)s buyers", "count"),
    "sold": _("The record of which cards were sold"),
    "sold of these": _("The record of which of these cards were sold"),
    "phones’ names": ngettext_lazy(
        "The name of %(n)s player on a phone", "The names of %(n)s players on phones", "count"
    ),
    "winners’ names": ngettext_lazy(
        "The name of %(n)s winner", "The names of %(n)s winners", "count"
    ),
    "messages": ngettext_lazy("%(n)s message to guests", "%(n)s messages to guests", "count"),
    "webhooks": ngettext_lazy("%(n)s webhook", "%(n)s webhooks", "count"),
    "deliveries": ngettext_lazy(
        "%(n)s delivery in its log", "%(n)s deliveries in its log", "count"
    ),
    "set-up": _("Its grid, its prizes and its look"),
    "uploads": ngettext_lazy(
        "%(n)s uploaded file, unless something else uses it",
        "%(n)s uploaded files, unless something else uses them",
        "count",
    ),
    "files": _("Its files and links"),
    "its event": _("Its event, which holds nothing else"),
    "shared link": _("The link that shares it"),
}


@dataclass(frozen=True)
class Deletion:
    goes: Counts
    stays: Counts = field(default_factory=dict)
    # A thing can be rewritten and keep its counts.
    version: str = ""


def in_words(counts: Counts) -> list[str]:
    return [
        _PHRASES[kind] % {"count": count, "n": grouped(count)}
        for kind, count in counts.items()
        if count
    ]
