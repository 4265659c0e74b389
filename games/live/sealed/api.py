from uuid import UUID

from django.http import HttpRequest, HttpResponse
from ninja import Router

from games.live.sealed import proofs
from games.models import Event
from games.models.roles import Action
from games.web import access
from games.web.api.schemas import answers
from games.web.rules import needs
from games.web.serving import Pool, served

router = Router(tags=["Game night"])


@router.get("events/{uuid:id}/proof", response=answers({200: dict}, 409, 503))
@needs(Action.SEE)
@served(Pool.EXPORTS)
def read_proof(request: HttpRequest, id: UUID) -> HttpResponse:
    """Returns the proof of a sealed draw, for `bingo verify`.

    Its `rounds` each have `commitment`, and once played `secret`, `text` and `calls`.
    """
    return proofs.download(access.find(request, Event, id))
