"""Answers the calls about rounds in which players tick their own squares, and about raffles."""

from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Path, Router, Schema, Status
from ninja.pagination import paginate
from pydantic import Field, StrictBool, StrictInt

from games.core.cards.programme import LONGEST_PRIZE_NAME
from games.core.guest_lists.checking import LONGEST_NAME
from games.core.refusal import Refusal, blamed_on
from games.events.api.events import read_event
from games.live import raffles, results
from games.live.api.results import AwardOut, RaffleOut, RowId
from games.live.downloads import progress_download
from games.live.finding import game_in_api
from games.live.live_game import LiveGame
from games.live.ticking import finishing, photos, progress
from games.models.proof import LONGEST_NOTE
from games.models.roles import Action
from games.web.api.paging import Paging
from games.web.api.schemas import Body, answers, example, file_answer, line
from games.web.rules import needs
from games.web.serving import Pool, served

router = Router(tags=["Play without a caller"])
CardNumber = Annotated[int, Path(ge=1, le=2**31)]


class ProgressOut(Schema):
    player: str = Field(description="The name, if there is one.")
    group: str
    card: int
    marked: int = Field(description="Without the free square. On paper, what its finishes need.")
    patterns: list[str] = Field(description="Those that it has finished, and that count.")
    finished: dict[str, datetime] = Field(description="When each of those came to count.")


class SquareOut(Schema):
    row: int
    column: int
    item: str = Field(validation_alias="call.label")
    marked: bool = Field(validation_alias="is_marked")
    note: str = Field("", validation_alias="proof.note")
    signed_by: str
    photo: str = Field("", validation_alias="proof.shown_photo", description="Its name.")
    sent_back: bool = Field(False, validation_alias="proof.is_sent_back")


class CardProgressOut(ProgressOut):
    squares: list[SquareOut]


class FinishIn(Body):
    model_config = example(card=17)

    card: StrictInt = Field(ge=1, le=2**31)
    pattern: str = Field("", max_length=100)
    """Left blank, it is the card's next prize."""
    name: Annotated[str, *line(LONGEST_NAME)] = ""


class SendBackIn(Body):
    row: StrictInt
    column: StrictInt
    word: Annotated[str, *line(LONGEST_NOTE)] = ""
    """The player sees this on the square."""


class RaffleIn(Body):
    model_config = example(among="finishers", prize="A book token")

    among: Literal["finishers", "in-play", "sold"]
    """`sold` leaves out the cards in play that nobody paid for."""
    prize: Annotated[str, *line(LONGEST_PRIZE_NAME)] = ""
    count: StrictInt = Field(1, ge=1, le=raffles.MOST_WINNERS)
    skip_winners: StrictBool = False
    """Leave out whoever holds the prize of an earlier raffle."""


def _card(live: LiveGame, number: int) -> dict[str, Any]:
    own = progress.at_round(live, int(live.manifest.numbered([number]).rounds[0]) + 1)
    row, squares = progress.of_card(own, number)
    return vars(row) | {"patterns": row.patterns, "squares": squares}


@router.get("events/{uuid:id}/progress", response=answers({200: list[ProgressOut]}, 409, 503))
@needs(Action.HOST)
@paginate(Paging)
def list_progress(
    request: HttpRequest, id: UUID, round: int | None = None, group: str | None = None
) -> Any:
    """The furthest come first. Left out, the round is the one being played."""
    everyone = progress.everyone(progress.at_round(game_in_api(request, id), round))
    return [row for row in everyone if group in (None, row.group)]


@router.get(
    "events/{uuid:id}/progress.csv",
    response=answers({}, 409, 503),
    openapi_extra=file_answer("text/csv"),
)
@needs(Action.HOST)
@served(Pool.EXPORTS)
def export_progress(request: HttpRequest, id: UUID, round: int | None = None) -> HttpResponse:
    """It has a row for each ticked square, with its note."""
    return progress_download(read_event(request, id), round)


@router.get(
    "events/{uuid:id}/progress/{int:card}", response=answers({200: CardProgressOut}, 409, 503)
)
@needs(Action.HOST)
def read_progress(request: HttpRequest, id: UUID, card: CardNumber) -> Any:
    return _card(game_in_api(request, id), card)


@router.post(
    "events/{uuid:id}/progress/{int:card}/send-back",
    response=answers({200: CardProgressOut}, 409, 503),
)
@needs(Action.HOST)
@served(Pool.HOST)
def send_square_back(request: HttpRequest, id: UUID, card: CardNumber, payload: SendBackIn) -> Any:
    """Clears a square, and takes back any finish that rested on it."""
    live, place = game_in_api(request, id), (payload.row, payload.column)
    squares = progress.squares_of(live, card, (), ())
    if not (square := next((each for each in squares if (each.row, each.column) == place), None)):
        raise Refusal("row", "The card has nothing to mark there. Rows and columns count from 0.")
    finishing.send_back(live, card, square.number, payload.word)
    return _card(live, card)


@router.get(
    "events/{uuid:id}/photos/{str:name}",
    response=answers({}, 503),
    openapi_extra=file_answer("image/jpeg", "image/png"),
)
@needs(Action.HOST)
@served(Pool.STORAGE)
def read_photo(request: HttpRequest, id: UUID, name: str) -> HttpResponse:
    return photos.shown(name, player__event=read_event(request, id))


@router.post("events/{uuid:id}/finishes", response=answers({201: AwardOut}, 409, 503))
@needs(Action.HOST)
@served(Pool.HOST)
def count_finish(request: HttpRequest, id: UUID, payload: FinishIn) -> Any:
    """Counts a finish that waits, or that of a paper card. It is undone like any award."""
    with blamed_on("card", "cards"):
        made = finishing.count(
            game_in_api(request, id), payload.card, payload.pattern, payload.name
        )
    return Status(201, results.summary_of(made))


@router.post("events/{uuid:id}/raffles", response=answers({201: RaffleOut}, 409, 503))
@needs(Action.HOST)
@served(Pool.HOST)
def draw_raffle(request: HttpRequest, id: UUID, payload: RaffleIn) -> Any:
    """Everyone has one ticket. The audience's screen shows the winners."""
    live, skips = game_in_api(request, id), payload.skip_winners
    made = raffles.draw(live, payload.among, payload.prize, payload.count, skips_winners=skips)
    return Status(201, results.summary_of_raffle(made))


@router.post(
    "events/{uuid:id}/raffles/{int:raffle}/again", response=answers({201: RaffleOut}, 409, 503)
)
@needs(Action.HOST)
@served(Pool.HOST)
def draw_raffle_again(request: HttpRequest, id: UUID, raffle: RowId) -> Any:
    """Draws other winners for the same prize. The first draw stays on the record."""
    live = game_in_api(request, id)
    made = raffles.draw_again(live, get_object_or_404(live.event.raffles, pk=raffle).pk)
    return Status(201, results.summary_of_raffle(made))
