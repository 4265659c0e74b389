"""The standard library's IDNA 2003 reads straße as strasse, which is someone else's domain."""

import hashlib

import pytest
from django.core.mail import get_connection, send_mail

from bingo_site.accounts.models import User
from games.core.guest_lists.addresses import canonical, is_address
from games.models import Player, Unsubscription
from games.webhooks import addresses
from tests.guests.steps import ok, players
from tests.guests.test_sending import mails, post, send, states
from tests.harness import broker

__all__ = ["post"]

TYPED, ASCII = "straße.example", "xn--strae-oqa.example"


def readdress(api, event, email):
    anu = players(api, event)["अनु शर्मा"]
    return ok(api.send("patch", f"{event}/players/{anu['id']}", {"email": email}))


def test_every_address_of_a_guests_mail_keeps_its_domain(api, event, post, settings):
    settings.DEFAULT_FROM_EMAIL = f"Bingo <bingo@{TYPED}>"
    User.objects.update(email=f"jo@{TYPED}")
    readdress(api, event, f"anna@{TYPED}")
    send(api, event, sender="Jo Groß")
    assert post.envelopes[0] == (f"bingo@{ASCII}", f"anna@{ASCII}")
    assert [str(mails(post)[0][header]) for header in ("To", "Reply-To", "From")] == [
        f"anna@{ASCII}",
        f"jo@{ASCII}",
        f'"Jo Groß, through Bingo Press" <bingo@{ASCII}>',
    ]


def test_an_orders_mail_and_a_sign_in_code_keep_their_domains(inbox, client, order, settings):
    settings.DEFAULT_FROM_EMAIL = f'"Groß, a@b" <bingo@{TYPED}>'
    User.objects.update(email=f"jo@{TYPED}")
    broker.deliver_all()
    client.post("/accounts/login/", {"email": f"jo@{TYPED}"})
    assert inbox.envelopes == [(f"bingo@{ASCII}", f"jo@{ASCII}")] * 2
    assert {mail["From"].addresses[0].display_name for mail in mails(inbox)} == {"Groß, a@b"}


def test_a_saved_mail_keeps_its_domain(settings, tmp_path):
    settings.EMAIL_BACKEND, settings.BINGO_MAIL_FOLDER = "bingo_site.mail.FolderBackend", tmp_path
    send_mail("A", "", None, [f"anna@{TYPED}"])
    assert f"To: anna@{ASCII}" in next(tmp_path.iterdir()).read_text()


def test_the_mail_server_and_a_webhook_keep_their_hosts():
    assert get_connection("workers.smtp.SmtpBackend", host=TYPED).host == ASCII
    assert addresses.checked(f"https://{TYPED}/hook") == f"https://{ASCII}/hook"


def test_a_domain_that_cannot_exist_is_refused_like_any_bad_address(api, client, event, post):
    Player.objects.exclude(email="").update(email="a@a\u200db.example")
    send(api, event)
    assert states(api, event)[:3] == ["failed"] * 3
    assert "could not send mail" in client.post("/accounts/login/", {"email": "a@☃.example"}).text
    assert post.asked == []


@pytest.mark.parametrize(
    ("domain", "is_valid"),
    [
        (TYPED, True),
        ("ab--cd.example", True),
        ("xn--n3h.example", True),
        ("a\u200db.example", False),
        ("a\u0663.example", False),
        (f"{'a' * 64}.example", False),
        (f"a.{'a' * 64}", False),
    ],
)
def test_which_domains_a_guest_can_have(domain, is_valid):
    assert is_address(f"anna@{domain}") == is_valid


def test_two_domains_are_never_one_address():
    assert canonical("Anna@Straße.example") == f"anna@{ASCII}"
    domains = [TYPED, "strasse.example", "ας.example", "ασ.example", "☃.example", "☂.example"]
    assert len({canonical(f"anna@{domain}") for domain in domains}) == len(domains)


def test_correcting_the_domain_ends_the_link_that_was_mailed(api, event, post):
    before = readdress(api, event, "anna@strasse.example")
    send(api, event)
    assert readdress(api, event, f"anna@{TYPED}")["url"] != before["url"]


@pytest.mark.parametrize("digested", ["strasse.example", ASCII])
def test_an_unsubscription_holds_as_it_was_stored(api, owner, event, post, digested):
    digest = hashlib.sha256(f"{owner.workspace.pk} anna@{digested}".encode()).hexdigest()
    Unsubscription.objects.create(workspace=owner.workspace, digest=digest)
    assert readdress(api, event, f"anna@{TYPED}")["mail"] == "unsubscribed"
