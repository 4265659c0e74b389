from uuid import UUID

from django.http import HttpRequest
from ninja import Router, Schema, Status

from games.api.errors import require_valid
from games.forms.word_list import WordListForm
from games.models import WordList
from games.refusal import Refusal

router = Router(tags=["lists"])


class ListIn(Schema):
    name: str
    text: str | None = None
    items: list[str] | None = None


class ListOut(Schema):
    id: UUID
    name: str
    items: list[str]
    notes: list[str]


@router.post("lists", response={201: ListOut})
def create_list(request: HttpRequest, payload: ListIn) -> Status[ListOut]:
    if (payload.text is None) == (payload.items is None):
        raise Refusal("items", "Send either text or items, and not both.")
    words = WordList(owner_id=request.user.pk)
    form = WordListForm(payload.dict(), instance=words, items=payload.items)
    require_valid(form, {"text": "text" if payload.items is None else "items"})
    assert form.reading
    form.save()
    return Status(
        201, ListOut(id=words.pk, name=words.name, items=words.items, notes=form.reading.notes)
    )
