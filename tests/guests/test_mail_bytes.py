"""Checks the bytes that a real server receives, for guests' mail and all other."""

import email
import re
from email.header import decode_header, make_header
from email.utils import formataddr, parseaddr

import pytest
from django.core.mail import EmailMessage
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.core.text import one_line
from tests.guests.steps import ok
from tests.guests.test_sending import mails, post, send
from workers import mail_bytes

__all__ = ["post"]

TEXT = st.text('aZ é明🎃"\\,<@(=?_', min_size=1, max_size=200).map(one_line).filter(bool)


def decoded(header):
    return str(make_header(decode_header(re.sub(r"\r\n(?= )", "", header).strip())))


def checked_headers(raw):
    """Returns the subject, and the sender's name and address."""
    head = raw.partition(b"\r\n\r\n")[0].decode("ascii")
    for line in head.split("\r\n"):
        assert len(line) <= (76 if "=?utf-8?" in line else 998)
    for word in re.findall(r"=\?utf-8\?[bq]\?[^?]*\?=", head):
        assert len(word) <= 75
        # No character is split between two words.
        decode_header(word)[0][0].decode()
    mail = email.message_from_bytes(raw)
    name, address = parseaddr(mail["From"].replace("\r\n", ""))
    return decoded(mail["Subject"]), decoded(name), address


@settings(derandomize=True, max_examples=150, deadline=None)
@given(TEXT, TEXT.filter(lambda name: "=?" not in name))
@example("=?utf-8?q?a=0D=0ABcc:_x?=", "a " * 60 + "b")
@example("a" * 2_000, "é")
def test_any_subject_and_name_keep_to_the_limits_and_read_the_same(subject, name):
    mail = EmailMessage(subject, "", formataddr((name, "bingo@example.org")), ["a@example.org"])
    raw = mail_bytes.as_bytes(mail, allows_8_bits=True)
    assert checked_headers(raw) == (subject, name, "bingo@example.org")


@pytest.mark.parametrize("is_offered", [True, False])
def test_eight_bits_are_declared_or_else_not_sent(api, event, post, is_offered):
    post.offers_8_bits, name, sender = is_offered, "明🎃" * 40, "Ø, " * 25 + "é"
    message = "Grüße\n.\n" + "明 " * 600 + "."
    ok(api.send("patch", event, {"name": name, "date": "2027-03-05"}))
    post.mail_options.clear()
    send(api, event, sender=sender, message=message[:6])
    EmailMessage("Code", message, to=["a@example.org"]).send()
    EmailMessage("Code", "Grüße", to=["a@example.org"]).send()
    raw, mail = post.received[0], mails(post)[0]
    assert checked_headers(raw)[:2] == (
        f"Your bingo card for {name}",
        f"{sender}, through Bingo Press",
    )
    declared = ["BODY=8BITMIME" in options for options in post.mail_options]
    assert declared == [not each.isascii() for each in post.received]
    assert declared == [is_offered] * 3 + [False, is_offered]
    assert (mail["Content-Transfer-Encoding"] == "8bit") == is_offered
    assert max(len(line) for each in post.received for line in each.split(b"\r\n")) <= 998
    for kind in ("plain", "html"):
        assert "Grüße" in mail.get_body([kind]).get_content()
    assert mails(post)[3].get_content().splitlines() == message.splitlines()
