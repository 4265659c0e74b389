"""Forms that are sent twice, from a stale page, or after the sign-in has ended."""

import json
import re
import time
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from bingo_site.accounts.models import ApiToken, User
from games.core.guest_lists.checking import Guest
from games.core.lists.contents import Contents
from games.events.views.panels import HandedOutForm
from games.guests import roster
from games.library.games import save_game
from games.library.lists import save_list
from games.live.forms import PhonesForm
from games.models import Event, Game, Order, Player, PreviousVersion, Submission, WordList
from games.web import submissions
from games.webhooks import endpoints
from games.webhooks.forms import WebhookForm
from tests.events.pages import round_of
from tests.harness import ICEBREAKER, broker
from tests.harness.forms import hidden_fields
from tests.harness.orders import ORGANISER
from tests.harness.pictures import logo, photo

GAME = {"game": "30", "grid": 5, "first_column": "1-9"}
CONFIRM = "/accounts/login/code/confirm/"


def opened(client, address):
    return hidden_fields(client.get(address))


def photos(*names):
    return [SimpleUploadedFile(f"{name}.jpg", photo(len(name))) for name in names]


def an_hour_passes():
    Submission.objects.update(sent_at=timezone.now() - timedelta(hours=1))


@pytest.fixture
def visitor(site):
    return Client(enforce_csrf_checks=True)


@pytest.mark.parametrize(
    ("page", "address", "typed", "counts"),
    [
        ("/lists/new", "/lists/new", {"name": "Pets", "text": "cat"}, (2, 1)),
        ("/games/new", "/games/new", GAME, (1, 2)),
        ("/lists/", "/lists/{words}/duplicate", {}, (2, 1)),
        ("/lists/", "/lists/{words}/delete", {}, (0, 1)),
        ("/games/", "/games/{game}/delete", {}, (1, 0)),
    ],
)
def test_a_repeat_has_no_effect_and_leads_to_the_same_place(
    web, words, game, page, address, typed, counts
):
    address, form = address.format(words=words.pk, game=game.pk), opened(web, page) | typed
    first = web.post(address, form)
    assert web.post(address, form).url == first.url
    an_hour_passes()
    assert "not done again" in web.post(address, form, follow=True).text
    assert (WordList.objects.count(), Game.objects.count()) == counts


def test_a_new_showing_or_a_deleted_result_makes_another(web, words):
    address, form = f"/lists/{words.pk}/duplicate", opened(web, "/lists/")
    web.post(web.post(address, form).url + "/delete")
    assert web.post(address, form, follow=True).status_code == 200
    web.post(address, opened(web, "/lists/"))
    assert WordList.objects.count() == 3


def test_a_refused_form_can_be_sent_again(web, words, settings):
    address, form = f"/lists/{words.pk}/duplicate", opened(web, "/lists/")
    settings.BINGO_MAX_LISTS = 1
    assert web.post(address, form).status_code == 409
    settings.BINGO_MAX_LISTS = 2
    assert web.post(address, form).status_code == 302


def test_a_repeat_waits_for_the_first_but_not_for_a_dead_one(web, words, monkeypatch):
    monkeypatch.setattr(submissions, "_WAIT_SECONDS", 0.1)
    address, form = f"/lists/{words.pk}/duplicate", opened(web, "/lists/")
    web.post(address, form)
    Submission.objects.update(digest="", busy_until=timezone.now() + timedelta(minutes=1))
    assert "Still working" in web.post(address, form).text
    Submission.objects.update(busy_until=timezone.now())
    assert web.post(address, form).status_code == 302


def test_a_repeat_shows_the_same_token_until_it_is_revoked(web):
    form = opened(web, "/accounts/") | {"name": "Till"}
    first, second = (web.post("/accounts/", form).context["new_token"] for _ in range(2))
    assert first == second
    assert first[6:] not in str(list(Submission.objects.values()))
    ApiToken.objects.get().delete()
    assert web.post("/accounts/", form).context["new_token"] is None
    assert not ApiToken.objects.exists()


@pytest.mark.parametrize("model", [WordList, Game, Event])
def test_a_form_for_a_new_thing_never_replaces_what_it_made(web, game, model):
    address, typed = {
        WordList: ("/lists/new", {"text": "cat, dog"}),
        Game: ("/games/new", GAME),
        Event: ("/events/new", {"rounds": json.dumps([round_of(game)])}),
    }[model]
    form = opened(web, address) | typed
    for name in ("First", "First", "Second"):
        web.post(address, form | {"name": name})
    names = model.objects.filter(name__in=["First", "Second"]).values_list("name", flat=True)
    assert sorted(names) == ["First", "Second"]


def test_a_save_that_was_undone_is_saved_again_after_back(web, words):
    address, texts = words.get_absolute_url(), [*words.contents.texts, "newt"]
    form = opened(web, address) | {"name": words.name, "text": "\n".join(texts)}
    web.post(address, form, follow=True)
    web.post(f"{address}/undo/{PreviousVersion.objects.get().pk}", follow=True)
    assert "Saved “Icebreaker”" in web.post(address, form, follow=True).text
    assert WordList.objects.get().contents.texts == texts


def test_a_repeat_never_says_saved_of_what_has_changed_since(web, owner, game):
    for address in ("/lists/new", f"/games/{game.pk}/edit"):
        form = opened(web, address) | GAME | {"name": "Mine", "text": "cat"}
        web.post(address, form, follow=True)
        for model in (WordList, Game):
            model.objects.filter(name="Mine").update(name="Newer")
        page = web.post(address, form, follow=True).text
        assert "Saved “" not in page
        assert "not done again" in page or "changed somewhere else" in page


@pytest.mark.parametrize("visits", [("", ""), ("first", "after Back")])
def test_the_language_is_set_again_after_back(web, visits):
    address, first = "/accounts/language", opened(web, "/accounts/") | {"language": "de"}
    web.post(address, first | {"visit": visits[0]})
    web.post(address, opened(web, "/accounts/") | {"language": "fr"})
    web.post(address, first | {"visit": visits[1]})
    assert User.objects.get().language == "de"


@pytest.mark.parametrize("setting", ["sold", "phones", "webhook"])
def test_a_stale_setting_overwrites_only_when_told(web, owner, ready_order, setting):
    hook, event = endpoints.add(owner.workspace.pk, "https://a.invalid/"), ready_order.event
    thing, field, values, kind = {
        "sold": (event, "numbers", ("1-3", "1-5"), HandedOutForm),
        "phones": (event, "room_for_phones", (3, 5), PhonesForm),
        "webhook": (hook, "url", ("https://b.invalid/", "https://c.invalid/"), WebhookForm),
    }[setting]
    address = thing.get_absolute_url()

    def form_in(context):
        return next(each["form"] for each in context if isinstance(each.get("form"), kind))

    def send(value, page):
        return web.post(address, {field: value, "seen": form_in(page.context).seen})

    web.post(f"{event.get_absolute_url()}/phones", {"phones": "on"})
    stale = web.get(address)
    assert f'name="seen" value="{form_in(stale.context).seen}"' in stale.text
    assert [send(values[1], stale).status_code for _ in range(2)] == [302, 302]
    told = send(values[0], stale)
    assert "changed somewhere else" in told.text
    assert form_in(web.get(address).context)[field].value() == values[1]
    send(values[0], told)
    assert form_in(web.get(address).context)[field].value() == values[0]


def test_a_double_click_does_anything_once_and_shows_the_first_answer(web, ready_order):
    page, tokens = ready_order.get_absolute_url(), []
    form = opened(web, page)
    for visit in ("after Back", "one", "one"):
        web.cookies.pop("messages", None)
        web.post(f"/orders/{ready_order.pk}/revoke", form | {"visit": visit})
        tokens.append(Order.objects.get().download_token)
    assert tokens[0] != tokens[1] == tokens[2]
    assert "no longer works" in web.get(page).text


def test_a_mail_is_sent_again_after_a_while_and_not_at_once(web, ready_order, mailoutbox):
    mailed, page = len(mailoutbox), ready_order.get_absolute_url()
    form = opened(web, page)
    for expected in (1, 1, 2):
        if expected == 2:
            Submission.objects.update(stands_until=timezone.now())
        web.post(f"/orders/{ready_order.pk}/resend", form)
        broker.deliver_all()
        assert len(mailoutbox) == mailed + expected


def test_guests_without_addresses_are_added_once_unless_they_have_gone(web, ready_order):
    address = f"/events/{ready_order.event_id}/players"
    form = opened(web, f"{address}/add") | {"text": "Guest One\nGuest Two"}
    for is_erased in (False, False, True):
        if is_erased:
            web.post(f"{address}/erase")
        web.post(f"{address}/add", form)
        assert Player.objects.count() == 2


@pytest.mark.parametrize("page", ["/games/{game}", "/orders/{order}/again"])
def test_the_same_order_is_a_new_one_after_a_correction_or_a_cancellation(
    web, owner, words, game, ready_order, page
):
    address = page.format(game=game.pk, order=ready_order.pk)
    form, placed = opened(web, "/games/") | {"cards": 2}, []
    for change in [
        lambda: None,
        lambda: save_list(
            owner.workspace.pk, words.pk, contents=Contents.from_arrays(ICEBREAKER[1:])
        ),
        lambda: save_game(owner.workspace.pk, game.pk, {"design": {"theme": "picnic"}}),
        lambda: web.post(f"/orders/{Order.objects.latest('created_at').pk}/cancel"),
    ]:
        change()
        placed.append(web.post(address, form).url)
        assert web.post(address, form).url == placed[-1]
    assert len(set(placed)) == 4


def test_a_phone_whose_card_was_taken_back_can_join_from_the_same_page(web, ready_order):
    at, phone = ready_order.event.get_absolute_url(), Client()
    web.post(f"{at}/phones", {"phones": "on"})
    broker.deliver_all()
    form = opened(phone, join := ready_order.event.join_path) | {"name": "Ann"}
    send_twice(phone, join, form)
    web.post(f"{at}/take-back")
    assert phone.post(join, form, follow=True).status_code == 200


def test_a_guests_stale_page_overwrites_only_when_told(web, ready_order):
    (guest,) = roster.add(ready_order.event, [Guest("Guest", "old@example.org")], ORGANISER).players
    address = f"/events/{guest.event_id}/players/{guest.pk}"
    stale = opened(web, address) | {"name": "Guest One", "email": guest.email}
    roster.change(ready_order.event, guest.pk, {"email": "new@example.org"}, ORGANISER)
    page = web.post(address, stale)
    assert "changed somewhere else" in page.text
    assert Player.objects.get().email == "new@example.org"
    web.post(address, stale | hidden_fields(page))
    assert Player.objects.get().name == "Guest One"


def test_a_page_is_not_made_stale_by_its_own_save(web, game):
    address = f"/games/{game.pk}/edit"
    form = opened(web, address) | GAME
    for title in ("One", "Two", "One"):
        web.post(address, form | {"title": title})
        assert Game.objects.get().design.title == title


@pytest.mark.parametrize("address", ["/lists/{words}", "/games/{game}/edit"])
def test_a_stale_tab_keeps_its_text_and_overwrites_only_when_told(web, words, game, address):
    as_saved = {"text": "\n".join(words.contents.texts)}
    thing, typed = (words, as_saved) if "lists" in address else (game, GAME)
    address = address.format(words=words.pk, game=game.pk)
    stale = opened(web, address) | typed | {"name": "Stale"}
    web.post(address, opened(web, address) | typed | {"name": "Newer"})
    for _ in range(2):
        page = web.post(address, stale)
        assert "changed somewhere else" in page.text
        assert 'value="Stale"' in page.text
    thing.refresh_from_db()
    assert thing.name == "Newer"
    web.post(address, stale | hidden_fields(page))
    thing.refresh_from_db()
    assert thing.name == "Stale"


def test_edits_to_a_deleted_list_can_be_kept_as_a_new_one(web, words):
    address = words.get_absolute_url()
    form = opened(web, address) | {"name": "Pets", "text": "cat"}
    words.delete()
    page = web.post(address, form)
    assert ("was deleted" in page.text, WordList.objects.count()) == (True, 0)
    web.post(address, form | hidden_fields(page))
    assert WordList.objects.get().contents.texts == ["cat"]


@pytest.fixture
def album(web):
    web.post("/lists/new/pictures", {"uploads": photos("cat", "horse")})
    return WordList.objects.get()


def test_a_caption_that_another_picture_has_is_refused(web, album):
    cat = album.contents.entries[0].picture
    page = web.post(album.get_absolute_url(), {f"caption-{cat}": "Horse"}).text
    assert "Two pictures would be called" in page
    assert 'value="Horse"' in page
    assert WordList.objects.get().contents.texts == ["cat", "horse"]


def test_removals_stay_ticked_through_a_refusal(web, album):
    ticks = {f"remove-{name}": "on" for name in album.contents.pictures}
    page = web.post(album.get_absolute_url(), ticks).text
    assert set(re.findall(r'name="(remove-\S+)"\s+checked', page)) == set(ticks)
    web.post(album.get_absolute_url(), ticks | {"uploads": photos("fox")})
    assert WordList.objects.get().contents.texts == ["fox"]


def test_pictures_are_added_once_however_often_their_form_is_sent(web, album):
    address = album.get_absolute_url()
    form = opened(web, address)
    for name, status in [("Pest", 302), ("Pest", 302), ("Pets", 200)]:
        sent = form | {"name": name, "uploads": photos("fox")}
        assert web.post(address, sent).status_code == status
    assert WordList.objects.values_list("name", "item_count").get() == ("Pest", 3)


def test_a_logo_survives_refusals_and_shows_when_the_game_is_reopened(web):
    bad = GAME | {"accent": "blue"}
    page = web.post("/games/new", bad | {"logo_file": SimpleUploadedFile("logo.png", logo())})
    page = web.post("/games/new", bad | hidden_fields(page))
    address = web.post("/games/new", GAME | hidden_fields(page)).url
    shown = re.search(r'src="(\S+)" alt="The present logo', web.get(f"{address}/edit").text)[1]
    assert web.get(shown)["Content-Type"] == "image/png"


def test_a_name_that_we_chose_follows_the_game_and_its_list(web, owner, words):
    address = web.post("/games/new", GAME).url + "/edit"
    assert not web.get(address).context["form"]["name"].value()

    def name_after(**changes):
        return save_game(owner.workspace.pk, Game.objects.get().pk, changes).name

    assert name_after(kind="90") == "90-ball"
    assert name_after(kind="words", list_id=words.pk) == "Icebreaker"
    save_list(owner.workspace.pk, words.pk, name="Warm-up")
    assert Game.objects.get().name == "Warm-up"
    assert name_after(name="Warm-up") == name_after(kind="75") == "Warm-up"


def send_twice(client, address, form):
    """The second click cuts off the first answer, whose cookies never arrive."""
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    first = client.post(address, form)
    client.cookies.clear()
    client.cookies.load(cookies)
    assert client.post(address, form).url == first.url
    return first.url


def test_double_clicks_send_one_code_and_sign_in(visitor, mailoutbox):
    form = opened(visitor, "/accounts/login/?next=/games/") | {"email": "a@example.org"}
    confirm = send_twice(visitor, "/accounts/login/", form)
    (mail,) = mailoutbox
    form = opened(visitor, confirm) | {"code": mail.subject.split()[-1], "next": "/games/"}
    assert send_twice(visitor, CONFIRM, form) == "/games/"
    assert visitor.post(CONFIRM, form).url == "/games/"
    assert visitor.get("/games/").status_code == 200


def test_another_browser_gets_nothing_by_repeating_a_sign_in(visitor, mailoutbox):
    visitor.post("/accounts/login/", opened(visitor, "/") | {"email": "a@example.org"})
    form = opened(visitor, CONFIRM) | {"code": mailoutbox[0].subject.split()[-1]}
    visitor.post(CONFIRM, form)
    other = Client(enforce_csrf_checks=True)
    other.get("/")
    assert other.post(CONFIRM, form).status_code == 403
    assert other.get("/games/").status_code == 302


def test_only_another_address_replaces_a_waiting_code(visitor, mailoutbox):
    for address in ("tpyo@example.org", "typo@example.org", "Typo@example.org"):
        visitor.post("/accounts/login/", opened(visitor, "/") | {"email": address})
    assert [mail.to for mail in mailoutbox] == [["tpyo@example.org"], ["typo@example.org"]]


@pytest.mark.parametrize("minutes", [11, 60])
def test_an_expired_code_says_so_and_remembers_the_way(
    site, client, mailoutbox, monkeypatch, minutes
):
    client.post("/accounts/login/", {"email": "a@example.org"})
    later = time.time() + minutes * 60
    monkeypatch.setattr(time, "time", lambda: later)
    form = {"code": mailoutbox[0].subject.split()[-1], "next": "/games/"}
    page = client.post(CONFIRM, form, follow=True)
    assert "code has expired" in page.text
    assert hidden_fields(page)["next"] == "/games/"


def test_asking_for_another_code_remembers_the_way(site, client):
    page = client.post(
        "/accounts/login/", {"email": "a@example.org", "next": "/games/"}, follow=True
    )
    page = client.post("/accounts/logout/", hidden_fields(page), follow=True)
    assert hidden_fields(page)["next"] == "/games/"


def test_an_ended_sign_in_is_not_drawn_in_a_panel(client, visitor, words):
    for browser in (client, visitor):
        assert browser.post("/lists/read", headers={"HX-Request": "true"}).status_code == 401
        answer = browser.post(f"/lists/{words.pk}/duplicate", {"from_page": "/lists/"})
        assert answer.url == "/accounts/login/?next=/lists/"


def shown_again(response):
    form = response.context["form"]
    return hidden_fields(response) | {f.name: f.value() or "" for f in form} | {"file": ""}


def test_a_deleted_list_is_kept_as_it_was_typed(web, words):
    address, typed = words.get_absolute_url(), ["Word", "1. a", "2. b"]
    form = opened(web, address) | {"name": "Mine", "text": "\n".join(typed)}
    words.delete()
    web.post(address, shown_again(web.post(address, form)))
    assert WordList.objects.get().contents.texts == typed


def test_a_stale_tab_keeps_what_its_file_held(web, words):
    address, texts = words.get_absolute_url(), [*words.contents.texts, "newt"]
    form = opened(web, address) | {"name": "Mine", "text": "\n".join(texts[:-1])}
    save_list(words.workspace_id, words.pk, name="Newer")
    file = SimpleUploadedFile("a.txt", "\n".join(texts).encode())
    web.post(address, shown_again(web.post(address, form | {"file": file})))
    assert WordList.objects.get().contents.texts == texts


def test_choices_for_a_refused_file_do_not_split_the_saved_text(web, words):
    address, texts = words.get_absolute_url(), [*words.contents.texts, "Paris, Texas"]
    form = opened(web, address) | {"name": "Mine", "text": "\n".join(texts), "separator": "comma"}
    refused = web.post(address, form | {"file": SimpleUploadedFile("a.csv", b"")})
    web.post(address, shown_again(refused))
    assert WordList.objects.get().contents.texts == texts


def test_a_stale_tab_is_told_so_before_it_is_asked_about_losses(web, words):
    address = words.get_absolute_url()
    form = opened(web, address) | {"name": "Mine", "text": "cat"}
    save_list(words.workspace_id, words.pk, name="Newer")
    assert "changed somewhere else" in web.post(address, form).text
