import pytest

from bingo_site.accounts import terminal_link
from bingo_site.accounts.models import User
from games.models import Allowance
from tests.harness.processes import free_ports

pytestmark = pytest.mark.usefixtures("site")

CONFIRM = "/accounts/login/code/confirm/"


def sign_in(client, mailoutbox, email):
    client.post("/accounts/login/", {"email": email})
    return client.post(CONFIRM, {"code": mailoutbox[-1].subject.split()[-1]})


def is_signed_in(client):
    return client.get("/lists/").status_code == 200


def test_a_new_address_signs_up_and_comes_back_to_the_same_account(client, mailoutbox):
    sign_in(client, mailoutbox, "New@Example.org")
    assert is_signed_in(client)
    client.post("/accounts/logout/")
    assert not is_signed_in(client)
    sign_in(client, mailoutbox, "new@example.org")
    assert is_signed_in(client)
    assert User.objects.get().email == "new@example.org"
    assert mailoutbox[0].alternatives[0].mimetype == "text/html"


def test_a_wrong_code_lets_nobody_in(client):
    client.post("/accounts/login/", {"email": "new@example.org"})
    assert "Incorrect code" in client.post(CONFIRM, {"code": "0000-0000"}).text
    assert not is_signed_in(client)


def test_a_switched_off_account_gets_no_code(client, owner, mailoutbox):
    User.objects.update(is_active=False)
    client.post("/accounts/login/", {"email": owner.email})
    assert not any("code" in mail.subject for mail in mailoutbox)


def test_a_mail_server_that_is_down_is_explained(client, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, (settings.EMAIL_PORT,) = "127.0.0.1", free_ports(1)
    page = client.post("/accounts/login/", {"email": "new@example.org"}).text
    assert "could not send mail" in page
    assert 'value="new@example.org"' in page


def test_only_the_latest_terminal_link_signs_in(client):
    old, new = terminal_link.issue(), terminal_link.issue()
    assert client.get(old).status_code == 404
    assert not is_signed_in(client)
    client.get(new)
    assert is_signed_in(client)


def test_the_admin_is_behind_the_same_sign_in(client, owner, ready_order):
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"
    client.force_login(owner)
    assert client.get("/admin/", follow=True).status_code == 403
    User.objects.create_superuser(owner.email)
    for page in [
        "games/order",
        "games/game",
        "games/wordlist",
        "accounts/user",
        "accounts/apitoken",
    ]:
        assert client.get(f"/admin/{page}/").status_code == 200
    assert "Welcome night" in client.get(f"/admin/games/order/{ready_order.pk}/change/").text


def test_the_admin_deletes_an_order_with_its_files(web, owner, ready_order, stored_files):
    User.objects.create_superuser(owner.email)
    web.post(f"/admin/games/order/{ready_order.pk}/delete/", {"post": "yes"})
    assert stored_files() == []


def test_a_mistyped_address_can_be_changed(client, mailoutbox):
    client.post("/accounts/login/", {"email": "tpyo@example.org"})
    client.post("/accounts/logout/", {"next": "/accounts/login/"})
    sign_in(client, mailoutbox, "typo@example.org")
    assert "typo@example.org" in client.get("/lists/").text


def test_an_overlong_address_is_refused(client):
    assert "too long" in client.post("/accounts/login/", {"email": "a" * 250 + "@example.org"}).text


def test_codes_are_counted_without_keeping_the_address(client, settings, mailoutbox):
    settings.BINGO_CODES_AN_HOUR = 1
    sign_in(client, mailoutbox, "leaver@example.org")
    User.objects.get().delete_with_files()
    assert "leaver" not in str(list(Allowance.objects.values()))
    assert (
        "1 codes an hour" in client.post("/accounts/login/", {"email": "Leaver@example.org"}).text
    )
    assert not User.objects.exists()
    assert client.post("/accounts/login/", {"email": "other@example.org"}).url == CONFIRM


@pytest.mark.parametrize("policy", ["closed", "school.example"])
def test_limited_sign_up_lets_in_old_accounts_and_makes_no_others(
    client, settings, owner, mailoutbox, policy
):
    settings.BINGO_SIGNUP = [policy]
    client.post("/accounts/login/", {"email": "stranger@example.org"})
    assert list(User.objects.all()) == [owner]
    client.post("/accounts/logout/")
    sign_in(client, mailoutbox, owner.email)
    assert is_signed_in(client)
