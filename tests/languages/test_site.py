"""Which language each reader gets, on pages and in mail."""

import json

import pytest
from django.core import mail
from django.test import Client

from games.events import broadcast
from games.models import Event, Game, Order, Step
from tests.harness import ICEBREAKER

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
