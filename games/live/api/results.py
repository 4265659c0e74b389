from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Path, Router, Schema, Status
from ninja.pagination import paginate
from pydantic import Field, StrictInt

from games.core.guest_lists.checking import LONGEST_NAME
from games.core.refusal import Refusal, blamed_on
from games.events.api.events import read_event
from games.live import awarding, hearing, results
from games.live.awarding import MOST_WINNERS
from games.live.downloads import playlist_download, results_download
from games.live.live_game import LiveGame
from games.live.ticking import finishing
from games.models import Claim
from games.models.roles import Action
from games.web import access
from games.web.api.paging import Paging
from games.web.api.schemas import Body, answers, example, file_answer, line
from games.web.rules import needs
from games.web.serving import Pool, served

router = Router(tags=["Results"])
RowId = Annotated[int, Path(le=2**63 - 1)]


class AwardIn(Body):
    model_config = example(cards=[17])

    cards: list[StrictInt] = Field(max_length=MOST_WINNERS, fail_fast=True)
    """These share the prize being played for."""
    names: list[Annotated[str, *line(LONGEST_NAME)]] = Field(
        [], max_length=MOST_WINNERS, fail_fast=True
    )
    """For each card, this gives the winner. Left out or blank, it is the card's player."""


class PlayerClaimOut(Schema):
    id: int
    status: hearing.Status = Field(
        description="A true claim that can no longer be awarded counts as dismissed."
    )
    card: int
    player: str = Field(description="The name, if there is one.")
    won: bool
    within: bool | None = Field(description="It won in time for the jackpot. Null with no limit.")
    round: int
    pattern: str
    calls_made: int
    created_at: datetime

    @staticmethod
    def resolve_status(claim: Claim) -> hearing.Status:
        return hearing.status_of(claim)

    @staticmethod
    def resolve_within(claim: Claim) -> bool | None:
        return hearing.is_in_time(claim)

    @staticmethod
    def resolve_player(claim: Claim) -> str:
        return claim.player.name if claim.player else ""

    @staticmethod
    def resolve_round(claim: Claim) -> int:
        return claim.round.index + 1


class ResultOut(Schema):
    withdrawn_at: datetime | None = Field(description="When its cards were deleted or dealt again.")


class AwardOut(ResultOut):
    id: int
    event_id: UUID
    round: int
    pattern: str
    prize: str = Field(description="Its name, if it has one.")
    cards: list[int]
    players: list[str] = Field(description="A name for each card, which is blank if none is known.")
    call: int = Field(description="How many calls had been made.")
    awarded_at: datetime
    void: bool = Field(description="Its round has been started again.")
    holds: bool = Field(description="False if, by calls since corrected, a card had not won.")
    within: bool | None = Field(description="It was won in time for the jackpot, if it is one.")
    amount: str | None = Field(description="What it pays in all: the amount, or the consolation.")
    shares: list[str] = Field(description="What each card gets, if it pays anything.")


class RoundResultOut(ResultOut):
    round: int
    label: str
    began_at: datetime | None
    calls_made: int
    marking: str


class DrawOut(ResultOut):
    draw: int
    drawn_at: datetime


class RaffleWinnerOut(Schema):
    player: str = Field(description="The name, if there is one.")
    number: int = Field(description="The book's where there are books, and else the card's.")
    card: int


class RaffleOut(ResultOut):
    id: int
    prize: str
    among: str
    entrants: int = Field(description="How many were in the hat.")
    drawn_at: datetime
    winners: list[RaffleWinnerOut]
    replaces: int | None = Field(description="The raffle that this one drew again.")
    replaced: bool


class ResultsOut(Schema):
    raffles: list[RaffleOut]
    awards: list[AwardOut]
    rounds: list[RoundResultOut]
    draws: list[DrawOut]


@router.get("events/{uuid:id}/claims", response=answers({200: list[PlayerClaimOut]}))
@needs(Action.HOST)
@paginate(Paging)
def list_claims(request: HttpRequest, id: UUID) -> Any:
    """These are the presses of players' Bingo buttons, the oldest first."""
    return read_event(request, id).claims.select_related("player", "round")


@router.post(
    "events/{uuid:id}/claims/{int:claim}/dismiss", response=answers({200: PlayerClaimOut}, 409, 503)
)
@needs(Action.HOST)
@served(Pool.HOST)
def dismiss_claim(request: HttpRequest, id: UUID, claim: RowId) -> Claim:
    """Turns down a claim that is waiting. Its card can still be awarded the prize."""
    event = read_event(request, id)
    found = get_object_or_404(event.claims, pk=claim)
    hearing.dismiss(LiveGame(event, access.actor(request)), found.pk)
    return get_object_or_404(event.claims, pk=claim)


@router.post("events/{uuid:id}/awards", response=answers({201: AwardOut}, 409, 503))
@needs(Action.HOST)
@served(Pool.HOST)
def award_prize(request: HttpRequest, id: UUID, payload: AwardIn) -> Any:
    """Each card must have won by the calls made. Play moves to the next prize, or round."""
    live = LiveGame(read_event(request, id), access.actor(request))
    names = dict(zip(payload.cards, payload.names, strict=False))
    with blamed_on("names", "name"):
        if not live.is_ticked_by_players:
            made = awarding.award(live, payload.cards, names)
        elif len(payload.cards) == 1:
            made = finishing.count(live, payload.cards[0], name="".join(names.values()))
        else:
            raise Refusal("cards", "Each finish is an award of its own. Send one card at a time.")
    return Status(201, results.summary_of(made))


@router.delete("events/{uuid:id}/awards/{int:award}", response=answers({204: None}, 409, 503))
@needs(Action.HOST)
def undo_award(request: HttpRequest, id: UUID, award: RowId) -> Status[None]:
    """Play returns to its prize. Awards are undone from the latest back, unless they are void."""
    live = LiveGame(read_event(request, id), access.actor(request))
    if (found := get_object_or_404(live.event.awards, pk=award)).is_finish:
        finishing.undo(live, found)
    else:
        awarding.undo(live, found.pk)
    return Status(204, None)


@router.get(
    "events/{uuid:id}/results",
    response=answers({200: ResultsOut}, 409),
    openapi_extra=file_answer("text/csv", "application/pdf"),
)
@needs(Action.SEE)
def read_results(
    request: HttpRequest, id: UUID, format: Literal["json", "csv", "pdf"] = "json"
) -> Any:
    event = read_event(request, id)
    if format == "csv":
        # It holds the winners' addresses.
        access.require(request, Action.EDIT)
    if format != "json":
        return results_download(event, format)
    rounds, draws = results.rounds_of(event), event.draws.all()
    won = {"awards": results.awards_of(event), "raffles": results.raffles_of(event)}
    return won | {"rounds": rounds, "draws": draws}


@router.get(
    "events/{uuid:id}/playlist",
    response=answers({}, 409, 503),
    openapi_extra=file_answer("audio/x-mpegurl", "text/csv"),
)
@needs(Action.EDIT)
def read_playlist(
    request: HttpRequest, id: UUID, round: int = 1, format: Literal["m3u", "csv"] = "m3u"
) -> HttpResponse:
    """Gives a round's calling order as a playlist."""
    return playlist_download(read_event(request, id), round, format)
