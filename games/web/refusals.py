from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.core.refusal import Refusal


class RefusalMiddleware(MiddlewareMixin):
    """A refusal that its page has no place for gets a page of its own."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        return render(request, "web/refused.html", {"refusal": error}, status=error.http_status)
