"""Some calls answer both under an event's path and under that of any of its orders."""

from collections.abc import Callable
from typing import Any, TypeVar
from uuid import UUID

from django.http import HttpRequest
from ninja import Router

from games.models import Event, Order
from games.web import access

View = TypeVar("View", bound=Callable[..., Any])


def under_both(router: Router, method: str, path: str, **options: Any) -> Callable[[View], View]:
    def register(view: View) -> View:
        add, name = router.api_operation, f"event_{view.__name__}"
        add([method], f"orders/{{uuid:id}}/{path}", **options)(view)
        renamed: dict[str, Any] = options | {"operation_id": name, "url_name": name}
        add([method], f"events/{{uuid:id}}/{path}", **renamed)(view)
        return view

    return register


def event_at(request: HttpRequest, id: UUID) -> Event:
    if "/events/" in request.path:
        return access.find(request, Event, id)
    return access.find(
        request, Order.objects.select_related("event__deal", "event__play"), id
    ).event
