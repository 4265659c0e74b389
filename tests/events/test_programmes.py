import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from bingo_site.accounts.models import ApiToken
from games.files import pictures
from games.models import Event, Game
from tests.events.pages import dealt, order_books, planned, round_of, save
from tests.harness.api import Api
from tests.harness.forms import hidden_fields
from tests.harness.pictures import logo


def shown_logo(web, address):
    return web.get(address).context["form"].uploads["logo"]["url"]


def test_the_longest_programme_fits_one_form(web, ninety):
    patterns = "line two-lines three-lines top-row middle-row bottom-row corners full-house"
    prizes = [f"{pattern}: Hamper" for pattern in patterns.split()]
    event = planned(web, [round_of(ninety, *prizes)] * 100)
    assert web.get(event.get_absolute_url()).text.count("Hamper") == 800
    assert "1 to 100 rounds" in save(web, [round_of(ninety)] * 101).text


def test_the_editor_offers_the_patterns_that_suit_each_game(web, game, ninety):
    facts = web.get("/events/new").context["form"].facts
    tickets, grids = (facts["cards"][each["card"]] for each in facts["games"])
    assert (tickets["grid"], grids["grid"]) == (None, [5, 5])
    assert ("kite" in tickets["pictures"], "top-row" in grids["pictures"]) == (False, False)
    assert grids["pictures"]["corners"] == ("10001", "00000", "00000", "00000", "10001")


@pytest.mark.parametrize(
    ("prize", "label", "cause"),
    [("kite", "", "no pattern “kite”"), ("line", "First", "the same name")],
)
def test_a_refusal_names_its_round_and_keeps_all_that_was_typed(
    web, game, ninety, prize, label, cause
):
    rounds = [round_of(game, label="First"), round_of(ninety, f"{prize}: Wine", label=label)]
    form = save(web, rounds, logo_file=SimpleUploadedFile("logo.png", logo())).context["form"]
    assert form.facts["refusal"]["round"] == 2
    assert cause in form.facts["refusal"]["message"]
    assert (json.loads(form["rounds"].value()), Event.objects.count()) == (rounds, 0)
    mended = planned(web, rounds[:1], kept_logo=form.uploads["logo"]["token"])
    assert web.get(shown_logo(web, f"/events/{mended.pk}/edit")).status_code == 200


def test_a_logo_stays_until_it_is_removed_and_one_that_is_gone_is_asked_for(web, game):
    rounds = [round_of(game)]
    event = planned(web, rounds, logo_file=SimpleUploadedFile("logo.png", logo()))
    address = f"/events/{event.pk}/edit"
    shown = hidden_fields(web.get(address)) | {"name": "A", "rounds": json.dumps(rounds)}
    web.post(address, shown)
    assert Event.objects.values_list("name", "logo").get() == ("A", event.logo)
    web.post(address, shown | hidden_fields(web.get(address)) | {"remove_logo": "on"})
    assert Event.objects.get().logo == ""
    pictures.remove_unused(timezone.now())
    assert "no longer kept" in save(web, rounds, kept_logo=shown["kept_logo"]).text


def test_a_logo_that_was_uploaded_while_there_was_room_must_still_fit(web, game, settings):
    sent = {"logo_file": SimpleUploadedFile("logo.png", logo())}
    token = web.post("/games/uploads/logo", sent).context["upload"]["token"]
    settings.BINGO_MAX_STORED_MB = 0
    assert "0 MB of lists and pictures" in save(web, [round_of(game)], kept_logo=token).text
    assert not Event.objects.exists()


@pytest.mark.parametrize("sent", ["{", "[1]", '[{"game": []}]', " " * 9 + "[" * 600_000])
def test_damaged_rounds_are_refused(web, game, sent):
    assert "arrived damaged" in web.post("/events/new", {"name": "A", "rounds": sent}).text


@pytest.mark.parametrize("key", ["", "7", "9" * 36, "no-such-game"])
def test_a_round_needs_a_game_of_this_account(web, game, key):
    assert (
        "Choose another" in save(web, [{"game": key}]).context["form"].facts["refusal"]["message"]
    )


def test_a_round_whose_game_is_deleted_says_so(web, gala, ninety):
    assert "another game in: Gala" in web.get(f"/games/{ninety.pk}/delete").text
    web.post(f"/games/{ninety.pk}/delete")
    assert "edit#round-2" in web.get(gala.get_absolute_url()).text
    assert "Round 2: Its game is not there" in order_books(web, gala).text


def test_once_dealt_only_the_name_and_date_change(web, gala, game):
    address = f"/events/{gala.pk}/edit"
    stale = {**hidden_fields(web.get(address)), "name": "A", "rounds": json.dumps([round_of(game)])}
    dealt(web, gala)
    refused = web.post(address, stale)
    refused = web.post(address, stale | hidden_fields(refused))
    assert "correct them or deal again" in refused.text
    assert refused.context["form"]["rounds"].value() == stale["rounds"]
    page = web.get(address)
    assert "Add a round" not in page.text
    web.post(address, {**hidden_fields(page), "name": "Ball", "one_winner": "on"})
    event = Event.objects.get()
    assert (event.name, event.date, event.one_winner, event.rounds.count()) == (
        "Ball",
        None,
        False,
        2,
    )


def test_next_weeks_copy_outlives_a_deleted_game_and_counts_to_the_quota(
    web, gala, ninety, settings
):
    dealt(web, gala)
    ninety.delete()
    page = web.post(f"/events/{gala.pk}/copy", follow=True)
    copy = page.context["event"]
    assert (str(copy.date), list(copy.avoid.all())) == ("2030-05-11", [gala])
    assert "It plays as it was" in page.text
    address = f"/events/{copy.pk}/edit"
    rounds = json.loads(web.get(address).context["form"]["rounds"].value())
    assert save(web, rounds[::-1], address).status_code == 302
    assert [each.setup.game for each in dealt(web, copy).deal.plan.rounds] == ["90", "words"]
    settings.BINGO_MAX_GAMES = 2
    assert "up to 2 events" in web.post(f"/events/{gala.pk}/copy", follow=True).text


def test_a_duplicate_keeps_its_logo_when_the_original_goes(web, owner, game, settings):
    Api(owner).upload(f"games/{game.pk}/logo", "logo.png", logo())
    game.refresh_from_db()
    web.post(f"/games/{game.pk}/duplicate")
    copy = Game.objects.get(name="Welcome night (copy)")
    assert (copy.design, copy.word_list) == (game.design, game.word_list)
    game.delete()
    pictures.remove_unused(timezone.now())
    assert web.get(shown_logo(web, f"/games/{copy.pk}/edit")).status_code == 200

    settings.BINGO_MAX_GAMES, token = 2, {"Authorization": f"Bearer {ApiToken.issue(owner)}"}
    first, second = (web.post(f"/api/v1/games/{copy.pk}/duplicate", headers=token) for _ in "12")
    assert (first.status_code, first.json()["logo"]) == (201, copy.design.logo)
    assert second.json()["errors"][0]["code"] == "over_quota"
