from uuid import UUID

from django.http import HttpRequest, HttpResponse
from ninja import Router

from games.core.printing.sheets.calling_cards import CallingCardSize
from games.live.downloads import calling_cards_download
from games.models.roles import Action
from games.web.api.event_routes import event_at, under_both
from games.web.api.schemas import answers, file_answer
from games.web.rules import needs
from games.web.serving import Pool, served

router = Router(tags=["Game night"])


@under_both(
    router,
    "GET",
    "calling-cards",
    operation_id="games_api_calling_cards_read_calling_cards",
    response=answers({}, 409, 429, 503),
    openapi_extra=file_answer("application/pdf"),
)
@needs(Action.EDIT)
@served(Pool.PRINTING)
def read_calling_cards(
    request: HttpRequest, id: UUID, round: int = 1, size: CallingCardSize = "small"
) -> HttpResponse:
    """Gives every call of a round on a card to cut out.

    Drawing them from a hat replaces the prepared calling order, and prizes can then tie.
    To have claims checked, set the night's `by_hand`, and send each call as it is drawn.
    """
    return calling_cards_download(event_at(request, id), round, size)
