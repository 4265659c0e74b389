"""No link, mail or code carries an address that its reader cannot reach."""

import io

import pypdfium2
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.mail import get_connection

from bingo_site.accounts.models import OWNER_EMAIL, User
from bingo_site.operating import gate
from games.core.reach import reach_of
from games.models import Event, Invitation
from tests.guests.conftest import event, first
from tests.guests.steps import ok, path_of, players, ready
from tests.harness import broker
from tests.web.test_privacy import SIGNED_IN, routes

__all__ = ["event", "first"]


@pytest.mark.parametrize(
    ("reach", "hosts"),
    {
        "computer": "localhost LOCALHOST. a.localhost 127.0.0.1 127.0.1.1 ::1 0.0.0.0",
        "network": "192.168.1.20 10.0.0.5 172.20.10.2 100.64.0.1 169.254.1.1 fd00::2 fe80::1 "
        "laptop laptop.local bingo.internal bingo.home.arpa",
        "anyone": "bingo.example.org 8.8.8.8 2606:4700::1 local.example.org 10.example.org",
    }.items(),
)
def test_who_can_open_an_address(reach, hosts):
    assert {reach_of(host) for host in hosts.split()} == {reach}


def test_the_network_gets_no_page_that_needs_an_account():
    let_through = {route for route in routes() if route.partition("/")[0] in gate.OPEN}
    assert not let_through & set(SIGNED_IN.split())
    assert not any("<pk>" in route for route in let_through)


@pytest.fixture
def mail_server(settings):
    """The mail stays in memory, but the site takes it to leave."""
    settings.BINGO_MAIL_FOLDER, settings.EMAIL_HOST = None, "smtp.example.org"
    assert "locmem" in type(get_connection()).__module__


@pytest.mark.parametrize("reach", ["computer", "network"])
def test_the_api_stops_mail_whose_links_guests_cannot_open(
    api, event, first, mail_server, settings, reach
):
    settings.BINGO_REACH = reach
    resend = f"{event}/players/{players(api, event)['Zed']['id']}/resend"
    (warning,) = ok(api.get(f"{event}/invitations"))["warnings"]
    for path in (f"{event}/invitations", resend):
        (error,) = ok(api.post(path), 409)["errors"]
        assert (error["code"], error["cause"]) == ("unreachable_links", warning)
    assert not Invitation.objects.exists()
    assert ok(api.post(resend, {"anyway": True}), 202) == {"queued": 1, "warnings": [warning]}
    assert ok(api.post(f"{event}/invitations", {"anyway": True}), 202)["queued"] == 2


def test_a_trial_on_one_computer_sends_and_says_so(api, event, first, mail_server, settings):
    settings.BINGO_REACH, settings.EMAIL_HOST = "computer", "mailpit"
    sent = ok(api.post(f"{event}/invitations"), 202)
    assert (sent["queued"], "only on the computer" in sent["warnings"][0]) == (3, True)


def test_the_site_stops_and_explains_at_every_button(web, api, event, first, mail_server, settings):
    settings.BINGO_REACH, zed = "network", players(api, event)["Zed"]["id"]
    presses = {"send": {"message": "Come early"}, "resend": {"player": zed}, "send-new": {}}
    for button, fields in presses.items():
        page = web.post(f"/{event}/players/{button}", fields).text
        assert page.count("guests at home cannot") == 1
        assert all(str(kept) in page for kept in ['name="anyway"', *fields.values()])
    assert not Invitation.objects.exists()
    web.post(f"/{event}/players/resend", {"player": zed, "anyway": "yes"})
    assert Invitation.objects.get().player_id == zed
    web.post(f"/{event}/players/send", {"anyway": "on"})
    assert Invitation.objects.count() == 3


def test_guests_are_not_given_the_terminals_address(api, event, first, mail_server, mailoutbox):
    User.objects.update(email=OWNER_EMAIL)
    ok(api.post(f"{event}/invitations"), 202)
    broker.deliver_all()
    to_a_guest = mailoutbox[-1].message()
    assert (to_a_guest["Reply-To"], "localhost" in to_a_guest.as_string()) == (None, False)


def test_a_site_on_one_computer_shows_no_code_and_mails_no_join_link(
    web, game, settings, mailoutbox
):
    settings.BINGO_REACH = "computer"
    web.post(game.get_absolute_url(), {"play": "phones", "phones": 5, "cards": 5, "rounds": 1})
    broker.deliver_all()
    made = Event.objects.get()
    assert made.room_for_phones
    page = web.get(made.get_absolute_url()).text
    assert "Ask whoever runs it to let them in" in page
    for text in (page, web.get(made.screen_path).text):
        assert ("as a QR code" in text, "Phones cannot reach" in text) == (False, True)
    assert made.join_path not in mailoutbox[-1].body


def test_a_host_scans_a_card_whatever_address_it_was_printed_with(api, client, settings):
    def page_of(**options):
        game = ok(api.post("games", {"game": "75", "qr_code": True, **options}), 201)["id"]
        order = ready(api, api.post("orders", {"game_id": game, "cards": 4}))
        pdf = b"".join(client.get(path_of(order["files"][0]["url"])))
        picture = pypdfium2.PdfDocument(pdf)[0].render(3).to_pil().copy()
        return Event.objects.get(pk=order["event_id"]), picture

    def scan(event, picture):
        picture.save(photo := io.BytesIO(), "JPEG", quality=70)
        sent = {"photo": SimpleUploadedFile("a.jpg", photo.getvalue())}
        return client.post(f"{event.host_path}/scan", sent).json()

    settings.BINGO_BASE_URL, settings.BINGO_REACH = "http://192.168.1.20:8000", "network"
    old, paper = page_of()
    settings.BINGO_BASE_URL, settings.BINGO_REACH = "http://127.0.0.1:8000", "computer"
    new, bare = page_of()
    for made, page in ((old, paper), (new, bare)):
        assert 'id="scan"' in client.get(made.host_path).text
        card = scan(made, page.rotate(12, expand=True, fillcolor="grey"))["card"]
        assert "Card 1 has not won" in client.get(f"{made.host_path}/claim", {"card": card}).text
    assert "from another order" in client.get(f"{old.host_path}/claim", {"card": card}).text
    sheet, four = page_of(per_page=4)
    assert "several cards" in scan(sheet, four)["problem"]
    assert "type the number" in scan(sheet, four.crop((0, 0, 50, 50)))["problem"]
    assert client.post(f"{sheet.host_path}/scan").status_code == 422


def test_an_orders_mail_offers_a_print_shop_no_link_that_it_cannot_open(
    order, settings, mailoutbox
):
    settings.BINGO_REACH = "network"
    broker.deliver_all()
    for part in (mailoutbox[0].body, mailoutbox[0].alternatives[0][0]):
        assert ("pass on this link" in part, "the PDF itself" in part) == (False, True)
