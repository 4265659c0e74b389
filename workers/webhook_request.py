"""Makes one attempt at a delivery. It is signed, goes only to an allowed address, and ends in time.

It uses an adapter with no session. A session would take proxies and passwords from the
environment, and would read the whole body of a redirect even when told not to follow it.
"""

import logging
import os
import socket
import threading
from contextlib import closing, suppress
from contextvars import ContextVar
from datetime import timedelta
from typing import Any

import requests
import standardwebhooks
import urllib3
from django.utils import timezone
from django.utils.translation import gettext as _
from requests.adapters import HTTPAdapter
from requests_hardened.ip_filter import InvalidIPAddress
from requests_hardened.ip_filter_adapter import IPFilterAdapter
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import InvalidHeader

from games.core.refusal import Refusal
from games.models import Delivery
from games.webhooks import addresses
from games.webhooks.deliveries import Outcome
from games.webhooks.retries import LONGEST_ASKED_WAIT

# Standard Webhooks recommends 15 to 30. The lease is renewed meanwhile, but a slot is held.
LONGEST_ATTEMPT_SECONDS = 15.0

logger = logging.getLogger(__name__)


def send(delivery: Delivery) -> Outcome:
    """A socket's timeout starts again with every byte, and a name's look-up has none.

    So the attempt runs in a thread, which this one waits for and then cuts off.
    """
    now, webhook, body = timezone.now(), delivery.webhook, delivery.body.encode()
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Bingo Press",
        "webhook-id": str(delivery.pk),
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(webhook.secret).sign(
            str(delivery.pk), now, body
        ),
    }
    attempt = _Attempt(webhook.url, headers, body)
    attempt.start()
    attempt.join(LONGEST_ATTEMPT_SECONDS)
    outcome = attempt.outcome or _too_slow()
    attempt.cut_off()
    return outcome


def adapter_for(url: str) -> HTTPAdapter:
    """Unless the operator has named the host, it connects only to the address that it checked."""
    is_named = addresses.is_named_by_operator(url)
    adapter = HTTPAdapter() if is_named else _PublicOnly(is_https_proto=True)
    adapter.poolmanager.pool_classes_by_scheme = {"http": _PlainPool, "https": _TlsPool}
    return adapter


class _PublicOnly(IPFilterAdapter):
    def build_connection_pool_key_attributes(self, *args: Any, **kwargs: Any) -> Any:
        host, options = super().build_connection_pool_key_attributes(*args, **kwargs)
        addresses.refuse_obsolete_ranges(host["host"])
        return host, options


class _Attempt(threading.Thread):
    def __init__(self, url: str, headers: dict[str, str], body: bytes) -> None:
        super().__init__(daemon=True)
        self._url, self._headers, self._body = url, headers, body
        self._socket: socket.socket | None = None
        self._is_over = False
        self.outcome: Outcome | None = None

    def run(self) -> None:
        _attempt.set(self)
        try:
            self.outcome = self._post()
        except Exception as error:
            self.outcome = _failed(error)

    def _post(self) -> Outcome:
        # The operator may have withdrawn the host since the address was saved.
        url = addresses.checked(self._url)
        request = requests.Request("POST", url, self._headers, data=self._body).prepare()
        trusted = os.environ.get("REQUESTS_CA_BUNDLE") or True
        with closing(adapter_for(request.url or "")) as adapter:
            # Only the status and the headers are read, so the answer's size does not matter.
            answer = adapter.send(
                request, stream=True, timeout=LONGEST_ATTEMPT_SECONDS, verify=trusted
            )
            with answer:
                return _answered(answer.status_code, answer.headers.get("Retry-After", ""))

    def connected(self, sock: socket.socket | None) -> None:
        self._socket = sock
        if self._is_over:
            raise TimeoutError

    def cut_off(self) -> None:
        self._is_over = True
        if self._socket:
            with suppress(OSError):
                # A TLS socket's own method drops the encryption first, while a send may go on.
                socket.socket.shutdown(self._socket, socket.SHUT_RDWR)


_attempt: ContextVar[_Attempt] = ContextVar("attempt")


class _Plain(HTTPConnection):
    def connect(self) -> None:
        super().connect()
        _attempt.get().connected(self.sock)


class _Tls(HTTPSConnection):
    def connect(self) -> None:
        super().connect()
        _attempt.get().connected(self.sock)


class _PlainPool(urllib3.HTTPConnectionPool):
    ConnectionCls = _Plain


class _TlsPool(urllib3.HTTPSConnectionPool):
    ConnectionCls = _Tls


def _answered(status: int, retry_after: str) -> Outcome:
    if 200 <= status < 300:
        return Outcome(status)
    message = _("It answered %(status)s.")
    if 300 <= status < 400:
        message = _(
            "It answered %(status)s, and redirects are not followed. Use the final address."
        )
    return Outcome(status, message % {"status": status}, _wait_in(retry_after))


def _wait_in(retry_after: str) -> timedelta:
    """Reads seconds or a date, as RFC 9110 has them. Anything else asks for nothing."""
    reader = urllib3.Retry(retry_after_max=int(LONGEST_ASKED_WAIT.total_seconds()))
    try:
        return timedelta(seconds=reader.parse_retry_after(retry_after))
    except (InvalidHeader, ValueError):
        return timedelta()


def _too_slow() -> Outcome:
    message = _("It did not answer within %(seconds)g seconds.")
    return Outcome(error=message % {"seconds": LONGEST_ATTEMPT_SECONDS})


def _failed(error: Exception) -> Outcome:
    """The libraries' own words are not passed on, since they quote addresses and answers."""
    match error:
        case Refusal():
            return Outcome(error=error.message)
        case InvalidIPAddress():
            return Outcome(error=addresses.NotPublic().message)
        case requests.Timeout():
            return _too_slow()
        case requests.exceptions.SSLError():
            return Outcome(error=_("No secure connection was made. Check its certificate."))
        case requests.ConnectionError(__cause__=socket.gaierror()):
            return Outcome(error=_("Its host’s name was not found. Check the address."))
        case requests.RequestException():
            return Outcome(error=_("The connection was refused, or broke before an answer came."))
    logger.error("A webhook's request could not be made", exc_info=error)
    return Outcome(error=_("The request could not be made. Tell the site’s operator."))
