"""Stands in for a mail server: saves each message as a file, and announces it in the terminal."""

import re
import secrets
import sys
from collections.abc import Sequence
from contextlib import suppress

import click
from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from workers import mail_bytes
from workers.smtp import put_domains_in_ascii


class FolderBackend(BaseEmailBackend):
    """Django's file backend appends many messages to one log, which no mail program opens."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        folder = settings.BINGO_MAIL_FOLDER
        assert folder is not None
        folder.mkdir(exist_ok=True)
        for message in email_messages:
            put_domains_in_ascii(message)
            is_to_a_guest = "List-Unsubscribe" in message.extra_headers
            # A guest's file is found by this name, once their event's names are removed.
            own_id = message.extra_headers.get("Message-ID", "").lstrip("<").partition("@")[0]
            ending = own_id if is_to_a_guest else secrets.token_hex(2)
            draft = folder / f"{timezone.now():%Y%m%d-%H%M%S-%f}-{ending}.part"
            # The file gets its name only once it is whole.
            draft.write_bytes(mail_bytes.as_bytes(message, allows_8_bits=True, line_end="\n"))
            draft.rename(draft.with_suffix(".eml"))
            if is_to_a_guest:
                # A guest's address is personal data, and the terminal may be a log.
                continue
            links = re.findall(r"^https?://\S+$", str(message.body), re.MULTILINE)
            notice = "\n  ".join([f"Mail to {message.to[0]}: {message.subject}", *links[:1]])
            # The mail is saved, whatever the terminal can or cannot show.
            encoding = sys.stdout.encoding or "ascii"
            with suppress(OSError):
                click.echo(notice.encode(encoding, "replace").decode(encoding))
        return len(email_messages)
