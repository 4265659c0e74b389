"""Answers a page that was opened under a sign-in that has since ended."""

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import resolve_url
from django.utils.deprecation import MiddlewareMixin


def leads_to_sign_in(response: HttpResponseBase) -> bool:
    return response.get("Location", "").partition("?")[0] == resolve_url(settings.LOGIN_URL)


def ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    """A panel gets a status for the page's script. A form leads back to the page that it was on."""
    if "HX-Request" in request.headers:
        return HttpResponse(status=401)
    return redirect_to_login(request.POST.get("from_page") or request.get_full_path())


class EndedSignInMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if leads_to_sign_in(response) and needs_sign_in(request):
            return ask_to_sign_in(request)
        return response


def needs_sign_in(request: HttpRequest) -> bool:
    """`login_required` gives its view this attribute."""
    view = request.resolver_match and request.resolver_match.func
    return hasattr(view, "login_url") and not request.user.is_authenticated
