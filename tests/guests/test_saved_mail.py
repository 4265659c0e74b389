"""A mail that was only saved as a file has reached nobody."""

import pytest

from bingo_site import startup
from games.models import Invitation, Mail
from tests.guests.steps import ok, players, ready
from tests.guests.test_sending import send, states
from tests.harness import broker


@pytest.fixture
def folder(settings, tmp_path):
    settings.BINGO_SAVED_MAIL = settings.BINGO_MAIL_FOLDER = tmp_path / "mail"
    settings.EMAIL_BACKEND = "bingo_site.mail.FolderBackend"
    settings.BINGO_MAILS_A_SECOND = 1_000
    return settings.BINGO_MAIL_FOLDER


@pytest.fixture
def post(folder, first, api, event, request, settings):
    """A mail server that is set only once the order's mail and the guests' have been saved."""
    assert send(api, event) == 3
    assert (states(api, event)[:3], send(api, event)) == (["sent"] * 3, 0)
    settings.BINGO_MAIL_FOLDER = None
    return request.getfixturevalue("inbox")


def test_once_a_server_is_set_the_guests_are_owed_their_mail(api, web, event, post):
    links = [player["url"] for player in players(api, event).values()]
    assert states(api, event) == ["none"] * 4
    assert "Send to 3 guests" in web.get(f"/{event}/players/send").text
    assert (send(api, event), send(api, event), len(post.received)) == (3, 0, 3)
    assert states(api, event) == ["sent", "sent", "sent", "none"]
    assert [player["url"] for player in players(api, event).values()] == links


def test_an_order_does_not_say_that_its_saved_mail_was_mailed(api, web, first, post):
    assert "Mailed on" not in web.get(f"/orders/{first['id']}", follow=True).text
    ok(api.post(f"orders/{first['id']}/resend"))
    broker.deliver_all()
    assert "Mailed on" in web.get(f"/orders/{first['id']}", follow=True).text


def test_the_files_tell_which_older_mail_was_only_saved(api, event, folder, post):
    ok(api.post(f"{event}/players/{players(api, event)['Zed']['id']}/resend"), 202)
    ready(api, api.post(f"{event}/top-up", {"cards": 1}))
    for model in (Invitation, Mail):
        model.objects.update(only_saved=None)
    (folder / "damaged.eml").write_bytes(b"\xff\0")
    (folder / "unreadable.eml").mkdir()
    startup.migrate()
    assert states(api, event) == ["none", "none", "sent", "none"]
    assert [mail.only_saved for mail in Mail.objects.all()] == [True, False]


def test_removing_the_names_removes_the_files_from_before_the_server(api, event, folder, post):
    assert len(list(folder.iterdir())) == 4
    api.send("delete", f"{event}/players")
    (orders_mail,) = folder.iterdir()
    assert "To: organiser@example.org" in orders_mail.read_text()
