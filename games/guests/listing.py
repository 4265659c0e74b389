"""Presents an event's players, for the organiser's page, the API and the export alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import F, Min, QuerySet, prefetch_related_objects
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.core.spreadsheets import BYTE_ORDER_MARK, csv_lines
from games.guests import server
from games.guests.invitations import MailState, mail_states
from games.models import Event, Player
from games.orders import manifests
from games.web.downloads import attachment
from games.web.file_names import name_in
from games.web.links import for_the_room


@dataclass(frozen=True)
class ListedPlayer:
    id: int
    name: str
    email: str
    group: str
    cards: list[int]
    book: int | None
    url: str
    pdf_url: str
    mail: MailState
    mail_error: str
    joined: bool

    @property
    def mail_label(self) -> str:
        return label_of(self.mail)


def label_of(state: MailState) -> str:
    return {
        "sent": _("Saved as a file") if server.only_saves() else _("Sent"),
        "queued": _("Waiting"),
        "failed": _("Failed"),
        "unsubscribed": _("Unsubscribed"),
        "none": _("Not mailed"),
    }[state]


def players_of(event: Event) -> QuerySet[Player]:
    rows = event.players.select_related("invitation").alias(place=Min("holding__start"))
    return rows.order_by(F("place").asc(nulls_last=True), "pk")


def describe(event: Event, players: Sequence[Player]) -> list[ListedPlayer]:
    prefetch_related_objects(players, "invitation", "holdings")
    numbers: list[list[int]] = []
    per_book = event.deal.per_book if event.deal else 0
    held, states = [each.places for each in players], mail_states(event.workspace_id, players)
    if event.last_card and any(held):
        manifest = manifests.cached(event.deal)
        numbers = [round_.cards.numbers.tolist() for round_ in manifest.rounds]
    # Working out an address takes longer than all the rest, so it is done once.
    page, pdf = (for_the_room(reverse(name, args=["TOKEN"])) for name in ("player", "player-pdf"))
    return [
        ListedPlayer(
            player.pk,
            player.name,
            player.email,
            player.group,
            [n for each in numbers for n in map(each.__getitem__, places)],
            places[0] // per_book + 1 if per_book and places else None,
            page.replace("/TOKEN", f"/{player.token}"),
            pdf.replace("/TOKEN", f"/{player.token}"),
            *state,
            player.has_joined,
        )
        for player, places, state in zip(players, held, states, strict=True)
    ]


def links_download(event: Event) -> HttpResponse:
    guests = describe(event, list(players_of(event).filter(is_guest=True)))
    rows = [
        [g.name, g.email, g.group, " ".join(map(str, g.cards)), g.url, g.pdf_url] for g in guests
    ]
    content = BYTE_ORDER_MARK + csv_lines(
        [["name", "email", "group", "cards", "url", "pdf_url"], *rows]
    )
    return HttpResponse(
        content, headers=attachment(name_in(event.language, event.name, "guests"), "csv")
    )
