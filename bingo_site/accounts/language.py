"""Lets an account overrule the language that Django has taken from the browser."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

from bingo_site.accounts.models import User


class AccountLanguageMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponse], *_: Any
    ) -> None:
        # Players have no session, and their requests should not pay for looking one up.
        if settings.SESSION_COOKIE_NAME not in request.COOKIES:
            return
        if not isinstance(user := request.user, User):
            return
        of_browser = translation.get_language_from_request(request)
        if "Accept-Language" in request.headers and user.browser_language != of_browser:
            user.browser_language = of_browser
            User.objects.filter(pk=user.pk).update(browser_language=of_browser)
        if user.language:
            translation.activate(user.reading_language)
