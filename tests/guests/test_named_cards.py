import io
import json
import re
import zipfile

import pytest
from django.core.cache import cache
from django.urls import reverse
from django.utils import timezone

from games.core.printing.text.typefaces import TYPEFACES
from games.live import joining
from games.models import Event, Letter, Player, Submission
from tests.guests.steps import GUESTS, ok, pages_at, path_of, players, ready
from tests.harness import SAMPLES, broker
from tests.harness.commands import bingo
from tests.harness.forms import hidden_fields
from tests.harness.pdfs import page_texts, pictures_of
from tests.harness.pictures import photo
from workers import sweep

IN_ORDER = ["अनु शर्मा", "=Bo <b>", "Zed", "Cy"]


def cards_of(order):
    return next(file["url"] for file in order["files"] if file["kind"] == "cards")


def test_the_guest_list_names_books_as_books(web, event, first):
    page = web.get(reverse("guests", args=[event.removeprefix("events/")])).text
    assert re.findall(r"· (Book|Card) (\d+)", page) == [("Book", n) for n in "1234"]


def test_each_guest_has_a_named_book_in_the_order_of_the_groups(api, client, event, first):
    found = players(api, event)
    assert [(name, each["cards"]) for name, each in found.items()] == [
        (name, [n, n + 5]) for n, name in enumerate(IN_ORDER, 1)
    ]
    # This square would pass for the name Cy.
    pages = [page.replace("Cycled", "") for page in pages_at(client, cards_of(first))]
    assert [[name for name in IN_ORDER if page.count(name) == 2] for page in pages] == [
        *([name] for name in IN_ORDER),
        [],
    ]
    assert "Zed · Table 10" in pages[2]
    saved = json.loads(b"".join(api.get(f"{event}/manifest").streaming_content))
    assert [card.get("player") for card in saved["rounds"][1]["cards"]] == [*IN_ORDER, None]

    (own,) = pages_at(client, found["Zed"]["pdf_url"])
    assert own.replace("Cycled", "") == pages[2]
    page = client.get(path_of(found["=Bo <b>"]["url"])).text
    assert "=Bo &lt;b&gt;" in page
    assert "Zed" not in page
    client.get(f"{path_of(found['=Bo <b>']['url'])}/live")
    assert [each["joined"] for each in players(api, event).values()] == [False, True, False, False]
    links = api.get(f"{event}/players/export").text.splitlines()
    assert links[2].startswith('"\'=Bo <b>","bo@example.org","Table 10","2 7","http')


def test_a_guests_own_pdf_wears_the_design(api, client, game, event):
    api.send("patch", f"games/{game.pk}", {"theme": "wedding", "text_colour": "#203040"})
    ok(api.upload(f"games/{game.pk}/background", "art.jpg", photo(1, (300, 400))))
    ok(api.upload(f"games/{game.pk}/font", "a.ttf", TYPEFACES["school"].path().read_bytes()))
    ok(api.post(f"{event}/players", {"players": GUESTS[:1]}), 201)
    order = ready(api, api.post(f"{event}/orders", {}))
    (guest,) = players(api, event).values()
    own, printed = (
        pictures_of(client.get(path_of(url)).getvalue())
        for url in (guest["pdf_url"], cards_of(order))
    )
    assert own == printed


def test_there_is_a_card_for_each_guest_unless_more_are_asked_for(api, client, event):
    (ann, *_) = ok(api.post(f"{event}/players", {"players": GUESTS}), 201)["items"]
    assert "not been made yet" in client.get(path_of(ann["url"])).text
    assert "There are 4 guests" in api.post(f"{event}/orders", {"cards": 3}).text
    assert api.post(f"{event}/invitations", {}).status_code == 409
    order = ready(api, api.post(f"{event}/orders", {"per_book": 2}))
    assert (order["books"], players(api, event)["Zed"]["cards"]) == (4, [5, 6, 13, 14])
    assert client.get(path_of(ann["url"])).text.count("<table") == 2
    assert (
        api.send("patch", f"{event}/night", {"phones_from": 8, "phones_to": 8}).status_code == 422
    )

    api.send("delete", f"orders/{order['id']}")
    assert [each["cards"] for each in players(api, event).values()] == [[]] * 4
    ready(api, api.post(f"{event}/orders", {}))
    assert players(api, event)["Zed"] | {"joined": False, "cards": []} == ann


def test_late_guests_renaming_and_removing_change_nobody_elses_cards(api, client, event, first):
    before = players(api, event)
    api.send("delete", f"{event}/players/{before['Zed']['id']}")
    assert client.get(path_of(before["Zed"]["url"])).status_code == 404
    renamed = ok(
        api.send("put", f"{event}/players/{before['Cy']['id']}", before["Cy"] | {"name": "Al"})
    )
    assert renamed == before["Cy"] | {"name": "Al"}
    assert "Al" in pages_at(client, renamed["pdf_url"])[0].split()

    late = ok(api.upload(f"{event}/players/upload", "a.txt", b"Dee\nEve"), 201)
    assert [each["cards"] for each in late["items"]] == [[5, 10], []]
    assert "no spare cards for 1" in late["notes"][0]
    more = ready(api, api.post(f"{event}/top-up", {"cards": 1}))
    assert players(api, event)["Eve"]["cards"] == [11, 12]
    assert "Eve" in pages_at(client, cards_of(more))[0]
    api.send("delete", f"orders/{more['id']}")
    api.post(f"{event}/night/take-back")
    after = players(api, event)
    assert (after["Eve"]["cards"], after["=Bo <b>"]) == ([], before["=Bo <b>"])


def test_names_are_exported_and_can_be_removed_from_everything(
    api, web, event, first, stored_files
):
    api.post(f"{event}/invitations", {"message": "Hello Zed"})
    archive = zipfile.ZipFile(io.BytesIO(b"".join(web.get("/accounts/export").streaming_content)))
    assert b"zed@example.org" in archive.read("events.json")

    assert api.send("delete", f"{event}/players").status_code == 204
    assert (Player.objects.count(), Letter.objects.count()) == (0, 0)
    assert [file.suffix for file in stored_files()] == [".npz"]
    assert b"Zed" not in stored_files()[0].read_bytes()
    api.post(f"orders/{first['id']}/retry")
    broker.deliver_all()
    assert "Zed" not in "".join(pages_at(web, cards_of(first)))


@pytest.mark.parametrize("removed", ["names", "event", "account"])
def test_mail_that_was_saved_as_files_goes_too(
    api, owner, event, first, settings, tmp_path, removed
):
    settings.EMAIL_BACKEND = "bingo_site.mail.FolderBackend"
    settings.BINGO_SAVED_MAIL = settings.BINGO_MAIL_FOLDER = folder = tmp_path / "mail"
    api.post(f"{event}/invitations", {})
    api.post(f"orders/{first['id']}/resend")
    broker.deliver_all()
    assert sum(b"List-Unsubscribe" in file.read_bytes() for file in folder.iterdir()) == 3
    if removed == "account":
        owner.delete_with_files()
    else:
        api.send("delete", f"{event}/players" if removed == "names" else event)
    assert [b"List-Unsubscribe" in file.read_bytes() for file in folder.iterdir()] == [False]


def test_no_name_stays_on_a_phone_or_in_a_forms_record(api, web, event, first):
    api.send("patch", f"{event}/night", {"phones": 1})
    broker.deliver_all()
    phone = joining.join(Event.objects.get(), "", timezone.now())
    ok(api.send("patch", f"{event}/players/{phone.pk}", GUESTS[0]))
    page = f"/{event}/players/{players(api, event)['Cy']['id']}"
    web.post(page, hidden_fields(web.get(page)) | {"name": "Cy Ng"})
    assert "messages=" in str(Submission.objects.get().cookies)

    api.send("delete", f"{event}/players")
    cache.clear()
    sweep.run(timezone.now() + Submission.SOON)
    assert list(Player.objects.values_list("name", "email", "group")) == [("", "", "")]
    assert Submission.objects.get().cookies == []


def test_the_command_prints_names_and_keeps_them_in_a_reprint(tmp_path):
    (tmp_path / "staff.csv").write_text("Team,Name\nSales,Zed\nOffice,Ann Lee\n")
    options = ["--players", "staff.csv", "--cards", 3, "--out", "a.pdf", "--json", "a.json"]
    assert bingo("make", SAMPLES / "icebreaker.txt", *options, cwd=tmp_path).returncode == 0
    pages = page_texts(tmp_path / "a.pdf")
    assert ["Ann Lee · Office" in pages[0], "Zed · Sales" in pages[1], "Name" in pages[2]] == [
        True
    ] * 3
    bingo("make", "--reprint", "a.json", "--only", 2, "--out", "b.pdf", cwd=tmp_path)
    assert page_texts(tmp_path / "b.pdf") == pages[1:2]
