"""Sets a content security policy, which Django does itself only from version 6."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

# A game's sample page and the icons of the API's docs are images in data: URLs.
# The caller's screen plays files from the host's own computer, which have blob: URLs.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; frame-src 'self'; form-action 'self'; "
    "media-src blob:; base-uri 'none'; frame-ancestors 'none'"
)


class ContentSecurityPolicyMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # The preview of a mail has a policy of its own.
        response.setdefault("Content-Security-Policy", _POLICY)
        return response
