"""Holds what several kinds of page have in common."""

from collections.abc import Sequence
from datetime import timedelta
from functools import lru_cache
from typing import Any

import segno
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.cache import cache_control

from games.core.reach import Reach
from games.web.links import for_the_room, room_reach

# An illustration holds nothing private and seldom changes, so any cache may keep it for a day.
cached_publicly = cache_control(public=True, max_age=24 * 60 * 60)

_ROWS_A_PAGE = 25
_REMEMBERED_FOR = timedelta(days=30)
# A game can run for months, and browsers keep no cookie for longer than this.
KEEPS_A_CARD = timedelta(days=400)


def page_of(request: HttpRequest, rows: QuerySet[Any] | Sequence[Any]) -> Page[Any]:
    return Paginator(rows, _ROWS_A_PAGE).get_page(request.GET.get("page"))


def posted(request: HttpRequest, marker: str = "") -> QueryDict | None:
    """Returns a form's data. Where several forms post to one page, each has a field to mark it."""
    is_sent = marker in request.POST if marker else request.method == "POST"
    return request.POST if is_sent else None


def remember(
    request: HttpRequest,
    response: HttpResponse,
    name: str,
    secret: str,
    path: str,
    lasts: timedelta = _REMEMBERED_FOR,
) -> None:
    """Keeps a secret in a cookie, for a visitor with no account."""
    response.set_cookie(
        name,
        secret,
        lasts,
        path=path,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


@lru_cache(maxsize=512)
def qr_code(url: str) -> str:
    """Returns the source of an image."""
    return segno.make_qr(url).svg_data_uri(light="#fff", border=3, omitsize=True)


def qr_code_for_phones(path: str) -> str:
    """Returns nothing while no phone could follow it."""
    return "" if room_reach() == Reach.COMPUTER else qr_code(for_the_room(path))


def is_from_script(request: HttpRequest) -> bool:
    return request.headers.get("X-Requested-With") == "fetch"
