"""Which language each reader gets, on pages and in mail."""

import pytest
from django.core import mail
from django.test import Client
from django.utils.http import parse_header_parameters

from games.core.language import in_english
from games.models import Deal, Event, Step
from tests.guests.steps import GUESTS, ok, ready
from tests.harness import broker
from tests.harness.api import Api
from tests.harness.orders import order_game
from tests.harness.pdfs import page_texts
from tests.live.hall import Hall

GERMAN, SPANISH = {"Accept-Language": "de-AT,de;q=0.9"}, {"Accept-Language": "es-AR"}


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("de-AT", "de"),
        ("fr-CA,en;q=0.5", "fr"),
        ("ja,es;q=0.3", "es"),
        ("en-AU", "en-gb"),
        ("ja", "en-gb"),
    ],
)
def test_the_site_follows_the_browser(site, asked, given):
    page = Client().get("/", headers={"Accept-Language": asked})
    assert f'<html lang="{given}">' in page.text
    assert ("Send me a code" in page.text) == (given == "en-gb")
    assert "Accept-Language" in page["Vary"]


def test_the_setting_is_the_default(site, settings):
    settings.LANGUAGE_CODE = "fr"
    assert '<html lang="fr">' in Client().get("/", headers={"Accept-Language": "ja"}).text


def test_an_account_overrules_the_browser_until_it_follows_it_again(web):
    web.post("/accounts/language", {"language": "fr"})
    assert '<html lang="fr">' in web.get("/", headers=GERMAN).text
    web.post("/accounts/language", {"language": "xx"})
    assert '<html lang="fr">' in web.get("/", headers=GERMAN).text
    web.post("/accounts/language", {"language": ""})
    assert '<html lang="de">' in web.get("/", headers=GERMAN).text


@pytest.mark.parametrize(
    ("asked", "language", "paper"),
    [
        ("en-US", "en", "letter"),
        ("fr-CA", "fr", "letter"),
        ("es-MX,es", "es", "letter"),
        ("es-ES,en-US;q=0.5", "es", "a4"),
        ("ca", "en", "a4"),
        ("de", "de", "a4"),
    ],
)
def test_a_new_game_starts_with_the_readers_language_and_paper(web, asked, language, paper):
    form = web.get("/games/new", headers={"Accept-Language": asked}).context["form"]
    assert (form.initial["language"], form.initial["paper"]) == (language, paper)


def test_each_reader_gets_what_was_verified_in_their_language(web, ready_order):
    url = ready_order.get_absolute_url()
    assert "All 12 cards hold different words." in web.get(url).text
    assert "12 cartones" in web.get(url, headers=SPANISH).context["order"].verified[0]
    assert "12 Karten" in web.get(url, headers=GERMAN).context["order"].verified[0]


def test_stored_sentences_still_show_and_withdraw_no_callers_sheet(web, game):
    order = order_game(game, 12, one_winner=True)
    broker.deliver_all()
    sheet = Step.objects.get(kind=Step.Kind.CALLER)
    Step.objects.filter(pk=sheet.pk).update(verified=in_english(sheet.verified))
    assert sheet.name in web.get(order.get_absolute_url(), headers=GERMAN).text
    Deal.objects.update(verified=in_english(Event.objects.get().deal.verified))
    page = web.get(order.get_absolute_url(), headers=GERMAN).text
    assert "All 12 cards hold different words." in page
    assert sheet.name in page


def test_an_owners_mail_is_in_the_language_that_they_last_read(web, order):
    web.get("/", headers=GERMAN)
    broker.deliver_all()
    (sent,) = mail.outbox
    assert "Bingokarten" in sent.subject
    assert '<html lang="de">' in sent.alternatives[0].content
    assert "cards" not in sent.alternatives[0].content.replace("-cards", "")


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("en", "cards caller top-up-cards-3 results"),
        ("de", "karten ansageliste aufstockung-karten-3 ergebnisse"),
        ("es", "cartones hoja-del-locutor ampliación-cartones-3 resultados"),
        ("fr", "cartons feuille-de-tirage complément-cartons-3 résultats"),
    ],
)
def test_files_are_named_in_the_cards_language(web, api, language, names):
    game = ok(api.post("games", {"game": "30", "name": "Bingo", "language": language}), 201)
    first = ready(api, api.post("orders", {"game_id": game["id"], "cards": 2}))
    more = ready(api, api.post(f"orders/{first['id']}/top-up", {"cards": 1}))
    addresses = [file["url"] for file in (*first["files"], more["files"][0])]
    addresses.append(f"/events/{first['event_id']}/results.pdf")
    headers = [web.get(each, headers=SPANISH)["Content-Disposition"] for each in addresses]
    given = [parse_header_parameters(header)[1]["filename"] for header in headers]
    assert given == [f"bingo-{name}.pdf" for name in names.split()]


def test_an_events_language_holds_for_cards_guests_and_speech(web, owner, game):
    api, rounds = Api(owner), [{"game_id": str(game.pk)}] * 2
    body = {"name": "Fête", "date": "2030-07-14", "language": "fr", "rounds": rounds}
    event = ok(api.post("events", body), 201)
    at = f"events/{event['id']}"
    ok(api.post(f"{at}/players", {"players": GUESTS}), 201)
    ok(api.post(f"{at}/orders", {}), 202)
    broker.deliver_all()
    mail.outbox.clear()
    ok(api.post(f"{at}/invitations", {}), 202)
    broker.deliver_all()
    assert "14 juillet 2030" in mail.outbox[0].body
    assert "carton" in mail.outbox[0].subject
    guest = ok(api.get(f"{at}/players"))["items"][0]
    first = page_texts(Client().get(guest["pdf_url"], headers=GERMAN).content)[0]
    assert "Carton 1 ·" in first
    assert "Round" not in first
    assert "LIBRE</span>" in Client().get(guest["url"], headers=GERMAN).text
    caller = web.get(event["host_url"], headers=GERMAN).text
    assert '<html lang="de">' in caller
    assert 'data-language="fr"' in caller
    assert ok(api.post(f"{at}/copy"), 201)["language"] == "fr"


def test_each_phone_is_told_the_prize_in_its_own_language(owner, game):
    state = Hall(Api(owner), game).state()
    assert state["prize"]["title"] == "Line: =Wine"
    assert state["translations"]["es"]["prize"] == "Línea: =Wine"
    assert state["translations"]["fr"]["prize"] == "Quine\N{NO-BREAK SPACE}: =Wine"
