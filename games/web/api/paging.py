import json
from collections.abc import Iterable, Iterator

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from ninja import Field, Schema
from ninja.pagination import LimitOffsetPagination
from ninja.responses import NinjaJSONEncoder


class Paging(LimitOffsetPagination):
    """The numbers are bounded, because databases refuse any past 64 bits."""

    class Input(Schema):
        limit: int = Field(50, ge=1, le=200)
        offset: int = Field(0, ge=0, le=2**31)


def page_answer(rows: Iterable[object], count: int, *, streamed: bool) -> HttpResponseBase:
    """A page too large to hold is streamed, since a shorter one would make scripts skip rows."""

    def pieces() -> Iterator[str]:
        yield '{"items": ['
        for index, row in enumerate(rows):
            yield ", " * bool(index) + json.dumps(row, cls=NinjaJSONEncoder, ensure_ascii=False)
        yield f'], "count": {count}}}'

    answer = StreamingHttpResponse if streamed else HttpResponse
    return answer(pieces(), content_type="application/json; charset=utf-8")
