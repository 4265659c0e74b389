from datetime import datetime
from typing import Annotated, Any, Literal, cast
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import File, Form, Path, Query, Router, Schema, Status, UploadedFile
from pydantic import Field, StrictBool, StrictInt, model_validator

from games.core.guest_lists.addresses import LONGEST_ADDRESS
from games.core.guest_lists.checking import (
    LONGEST_GROUP,
    LONGEST_NAME,
    MAX_PLAYERS,
    Guest,
    validated_guest,
)
from games.core.guest_lists.choices import Choices, Keep
from games.core.guest_lists.reading import read_guest_file
from games.core.lists.limits import MAX_FILE_BYTES
from games.core.refusal import blamed_on
from games.core.text import plain_lines
from games.events.api.events import read_event
from games.guests import daily_quota, invitations, new_names, reachability, roster
from games.guests.invitations import MailState
from games.guests.listing import describe, links_download, players_of
from games.guests.roster import GuestChanges
from games.library.api.reading import Separator, as_field
from games.models import Event
from games.models.player import LONGEST_MESSAGE
from games.models.roles import Action
from games.web import access
from games.web.api.paging import Paging
from games.web.api.schemas import Body, answers, example, file_answer, line, without_read_only
from games.web.rules import needs
from games.web.serving import LIST_MB, served

router = Router(tags=["Players"])

PlayerId = Annotated[int, Path(ge=1, le=2**63 - 1)]

_COLUMN = 'A column\'s heading, its number from 1, or "none".'


class PlayerIn(Body):
    name: Annotated[str, *line(LONGEST_NAME)] = ""
    email: Annotated[str, *line(LONGEST_ADDRESS)] | None = None
    group: Annotated[str, *line(LONGEST_GROUP)] | None = None
    """Cards are sorted by this, which can be a team, a class or a table."""

    @model_validator(mode="before")
    @classmethod
    def _drop_what_was_read(cls, body: Any) -> Any:
        return without_read_only(body, PlayerOut.model_fields.keys() - cls.model_fields.keys())


class PlayersIn(Body):
    model_config = example(players=[{"name": "Guest", "email": "guest@example.org"}])

    players: list[PlayerIn] = Field(max_length=MAX_PLAYERS, fail_fast=True)
    keep: str = ""
    """With "repeated", those who are on the list already are added again."""


class GuestFileIn(Schema):
    name: str = Field("", description=_COLUMN + ' "1+2" joins two.')
    email: str = Field("", description=_COLUMN)
    group: str = Field("", description=_COLUMN)
    header: bool | None = None
    sheet: str = ""
    separator: Separator = "auto"
    encoding: str = ""
    split_names: bool = Field(True, description='Whether "Ann & Bo Lee" is two guests.')
    keep: str = Field("", description="The rows to take in after all, as the notes name them.")


class MoveIn(Body):
    number: StrictInt | None = None
    """This names the book, or the card where there are no books. Left out, it is the next spare."""


class ResendIn(Body):
    anyway: StrictBool = False
    """Send although guests at home cannot open this site's links."""


class InvitationsIn(ResendIn):
    message: str = Field(default="", max_length=LONGEST_MESSAGE)
    """It is sent as plain text, under each player's link."""
    sender: Annotated[str, *line(LONGEST_NAME)] = ""
    """This is the organiser's name. Left blank, it is the account's address."""
    again: StrictBool = False
    """Also mail those who have been mailed, as after a change of date."""


class PlayerOut(Schema):
    id: int
    name: str
    email: str
    group: str
    cards: list[int] = Field(description="Their numbers. There are none until some are spare.")
    url: str = Field(description="The player's own page, which needs no sign-in.")
    pdf_url: str
    mail: MailState
    mail_error: str = Field(description="Why the mail failed, or is waiting.")
    joined: bool = Field(description="Whether the player's page has been opened.")


class PlayersOut(Schema):
    items: list[PlayerOut]
    count: int


class ListedPlayersOut(PlayersOut):
    new_names: str = Field(
        description="The printed cards that lack their guest's name, as a reprint takes them."
    )


class AddedOut(PlayersOut):
    notes: list[str]


class QueuedOut(Schema):
    queued: int
    warnings: list[str]


class SendingOut(Schema):
    unmailed: int = Field(description="How many players a POST here would mail.")
    daily_limit: int = Field(description="How many guests the account may mail in a day.")
    left_today: int
    renews_at: datetime | None = Field(description="It is null until the day's first mail.")
    warnings: list[str]


def _added(
    request: HttpRequest, event: Event, guests: list[Guest], keep: Keep, notes: list[str]
) -> Status[dict[str, Any]]:
    players, found = roster.add(event, guests, access.actor(request), keep)
    more_notes = found.notes_with_options(as_field)
    items = describe(event, players)
    return Status(201, {"items": items, "count": len(items), "notes": notes + more_notes})


def _queued(count: int) -> Status[dict[str, Any]]:
    return Status(202, {"queued": count, "warnings": _warnings()})


def _warnings(*more: str | None) -> list[str]:
    every = [*invitations.warnings_about_sending(), reachability.obstacle(), *more]
    return list(filter(None, every))


def _goes_anyway(payload: ResendIn | None) -> bool:
    return bool(payload and payload.anyway) or reachability.is_a_trial()


@router.get("events/{uuid:id}/players", response=answers({200: ListedPlayersOut}, 503))
@needs(Action.EDIT)
def list_players(request: HttpRequest, id: UUID, page: Query[Paging.Input]) -> dict[str, Any]:
    """They come in the order of their cards. A phone that took a card is a player with no name."""
    players = players_of(event := read_event(request, id))
    shown = list(players[page.offset : page.offset + page.limit])
    listed = {"items": describe(event, shown), "count": players.count()}
    return listed | {"new_names": new_names.numbers(event)}


@router.post("events/{uuid:id}/players", response=answers({201: AddedOut}, 409, 503))
@needs(Action.EDIT)
@served(body_mb=LIST_MB)
def add_players(request: HttpRequest, id: UUID, payload: PlayersIn) -> Any:
    """All are added or none. Those who are on the list already are skipped."""
    event, numbered = read_event(request, id), enumerate(payload.players, 1)
    guests = [Guest(each.name, each.email or "", each.group or "", row) for row, each in numbered]
    # One name alone is a late guest, and no longer version of the list.
    keep = Keep.read(payload.keep + " 1" * (len(guests) == 1 and not guests[0].email))
    with blamed_on("players", "name", "email", "group"):
        return _added(request, event, list(map(validated_guest, guests)), keep, [])


@router.post("events/{uuid:id}/players/upload", response=answers({201: AddedOut}, 409, 503))
@needs(Action.EDIT)
@served(body_mb=LIST_MB)
def upload_players(
    request: HttpRequest, id: UUID, file: File[UploadedFile], payload: Form[GuestFileIn]
) -> Any:
    """Reads a spreadsheet, vCards or any text. `notes` names each row that was left out."""
    event, keep = read_event(request, id), Keep.read(payload.keep)
    choices = Choices(**payload.model_dump(exclude={"keep"}))
    reading = read_guest_file(file.name or "", file.read(MAX_FILE_BYTES + 1), choices)
    with blamed_on("file", "players", "name", "group"):
        return _added(request, event, reading.guests, keep, reading.notes_with_options(as_field))


@router.delete("events/{uuid:id}/players", response=answers({204: None}, 409))
@needs(Action.EDIT)
def erase_players(request: HttpRequest, id: UUID) -> Status[None]:
    """Removes every name and address, and the PDFs that show them, which can be rebuilt."""
    roster.erase(read_event(request, id), access.actor(request), now=timezone.now())
    return Status(204, None)


@router.get(
    "events/{uuid:id}/players/export",
    response=answers({}, 503),
    openapi_extra=file_answer("text/csv"),
)
@needs(Action.EDIT)
def export_players(request: HttpRequest, id: UUID, format: Literal["csv"] = "csv") -> HttpResponse:
    """Gives every guest with their link, for a mail merge."""
    return links_download(read_event(request, id))


@router.get("events/{uuid:id}/players/{int:player}", response=answers({200: PlayerOut}, 503))
@needs(Action.EDIT)
def read_player(request: HttpRequest, id: UUID, player: PlayerId) -> Any:
    event = read_event(request, id)
    return describe(event, [get_object_or_404(players_of(event), pk=player)])[0]


_CHANGED = answers({200: PlayerOut}, 409, 503)


@router.put("events/{uuid:id}/players/{int:player}", response=_CHANGED, operation_id="put_player")
@router.patch("events/{uuid:id}/players/{int:player}", response=_CHANGED)
@needs(Action.EDIT)
def update_player(request: HttpRequest, id: UUID, player: PlayerId, payload: PlayerIn) -> Any:
    """The cards stay. A new address after a mail has gone brings a new link."""
    event = read_event(request, id)
    changes = {name: value or "" for name, value in payload.changes().items()}
    roster.change(
        event,
        get_object_or_404(event.players, pk=player).pk,
        cast(GuestChanges, changes),
        access.actor(request),
    )
    return read_player(request, id, player)


@router.post("events/{uuid:id}/players/{int:player}/move", response=_CHANGED)
@needs(Action.EDIT)
def move_player(
    request: HttpRequest, id: UUID, player: PlayerId, payload: MoveIn | None = None
) -> Any:
    """Gives a guest another card or book. Their link stays, and they count as not mailed."""
    event, number = read_event(request, id), payload.number if payload else None
    guest = get_object_or_404(event.guests, pk=player)
    roster.move(event, guest.pk, "" if number is None else str(number), access.actor(request))
    return read_player(request, id, player)


@router.delete("events/{uuid:id}/players/{int:player}", response=answers({204: None}))
@needs(Action.EDIT)
def delete_player(request: HttpRequest, id: UUID, player: PlayerId) -> Status[None]:
    """Their link ends, and nobody else's cards change."""
    event = read_event(request, id)
    roster.remove(event, get_object_or_404(event.players, pk=player).pk, access.actor(request))
    return Status(204, None)


@router.post(
    "events/{uuid:id}/players/{int:player}/resend", response=answers({202: QueuedOut}, 409, 429)
)
@needs(Action.EDIT)
def resend_invitation(
    request: HttpRequest, id: UUID, player: PlayerId, payload: ResendIn | None = None
) -> Any:
    event, by, now = read_event(request, id), access.actor(request), timezone.now()
    found = get_object_or_404(event.players, pk=player)
    return _queued(invitations.resend(event, found.pk, by, now=now, anyway=_goes_anyway(payload)))


@router.get("events/{uuid:id}/invitations", response=answers({200: SendingOut}))
@needs(Action.EDIT)
def read_invitations(request: HttpRequest, id: UUID) -> SendingOut:
    """Says what sending now would do, and what is left of the day's quota. It sends nothing."""
    event, now = read_event(request, id), timezone.now()
    count, quota = len(invitations.to_be_mailed(event)), daily_quota.of(event.workspace_id, now)
    return SendingOut(
        unmailed=count,
        daily_limit=quota.most,
        left_today=quota.left,
        renews_at=quota.renews_at,
        warnings=_warnings(quota.obstacle_to(count, now)),
    )


@router.post("events/{uuid:id}/invitations", response=answers({202: QueuedOut}, 409, 429))
@needs(Action.EDIT)
def send_invitations(request: HttpRequest, id: UUID, payload: InvitationsIn | None = None) -> Any:
    """Mails each player who has an address and a card, and has not been mailed."""
    event, sent = read_event(request, id), payload or InvitationsIn()
    message, by, now = plain_lines(sent.message), access.actor(request), timezone.now()
    how = {"again": sent.again, "anyway": _goes_anyway(sent)}
    return _queued(invitations.send(event, message, sent.sender, by, now=now, **how))
