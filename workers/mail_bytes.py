"""Turns a mail into bytes that keep to RFC 2047, and to what its server can carry."""

from email.charset import QP, Charset
from email.header import Header, decode_header, make_header
from email.message import Message
from email.utils import formataddr, parseaddr
from typing import cast

from django.core.mail import EmailMessage
from django.core.mail.message import MIMEMixin

# RFC 2047 allows so much on a line that holds an encoded word, and so 75 for the word.
_LONGEST_LINE = 76
_ENCODING = "Content-Transfer-Encoding"

_QUOTED_UTF8 = Charset("utf-8")
_QUOTED_UTF8.body_encoding = QP


def as_bytes(mail: EmailMessage, *, allows_8_bits: bool, line_end: str = "\r\n") -> bytes:
    """Django would leave a header's own name out of its first line, and not fold a sender's."""
    message = mail.message()
    message.replace_header("Subject", _subject(str(mail.subject)))
    message.replace_header("From", _sender(mail.from_email))
    # The inner parts come first, since a part that holds 8 bits anywhere must say so too.
    for part in reversed(list(message.walk())):
        if part.is_multipart():
            if any(inner[_ENCODING] == "8bit" for inner in part.walk()):
                part[_ENCODING] = "8bit"
        elif part[_ENCODING] == "8bit" and not allows_8_bits:
            _quote(part)
    return cast(MIMEMixin, message).as_bytes(linesep=line_end)


def _subject(text: str) -> str:
    # Only encoding can split a long word, or keep what looks like an encoded one as it was typed.
    has_long_word = any(len(word) > _LONGEST_LINE - len("Subject: ") for word in text.split())
    is_plain = text.isascii() and "=?" not in text and not has_long_word
    return Header(text, "ascii" if is_plain else "utf-8", _LONGEST_LINE, "Subject").encode()


def _sender(mailbox: str) -> str:
    written, address = parseaddr(mailbox)
    name = str(make_header(decode_header(written)))
    if name.isascii():
        return formataddr((name, address))
    words = Header(name, "utf-8", _LONGEST_LINE, "From").encode()
    fits = len(f"From: {words} <{address}>".rpartition("\n")[2]) <= _LONGEST_LINE
    return (" " if fits else "\n ").join([words, f"<{address}>"])


def _quote(part: Message) -> None:
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    del part[_ENCODING]
    part.set_payload(data.decode(), _QUOTED_UTF8)
