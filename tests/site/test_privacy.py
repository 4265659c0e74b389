import pytest

from bingo_site.accounts.models import User
from games.models import Game
from games.urls import urlpatterns

ROUTES = [str(route.pattern) for route in urlpatterns if "<uuid:pk>" in str(route.pattern)]


@pytest.fixture
def stranger(client, site):
    client.force_login(User.objects.for_email("stranger@example.org"))
    return client


def addresses(words, game, order):
    things = {"lists": words, "games": game, "orders": order}
    return ["/" + r.replace("<uuid:pk>", str(things[r.split("/")[0]].pk)) for r in ROUTES]


def test_another_account_finds_nothing(stranger, words, game, ready_order):
    for address in addresses(words, game, ready_order):
        statuses = {stranger.get(address).status_code, stranger.post(address).status_code}
        assert statuses - {405} == {404}, address
    for address in ["/", "/lists/", "/games/", "/orders/", "/games/new"]:
        page = stranger.get(address).text
        assert not any(str(thing.pk) in page for thing in (words, game, ready_order))


def test_a_visitor_is_asked_to_sign_in(client, words, game, order):
    for address in addresses(words, game, order):
        assert client.post(address).url.startswith("/accounts/login/"), address


def test_a_game_cannot_use_another_accounts_list(stranger, words):
    form = stranger.post("/games/new", {"word_list": words.pk}).context["form"]
    assert form.has_error("word_list", "invalid_choice")
    assert not Game.objects.exists()
