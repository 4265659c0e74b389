import re

import pytest
from django.test import Client

from games.events import deletion, later_orders, programmes
from games.models import Event, Game, Order, Team, WordList
from games.models.owned import JustDeleted
from tests.guests.steps import ok, path_of, players, ready
from tests.harness import ICEBREAKER, broker
from tests.harness.orders import ORGANISER
from tests.teams.conftest import dealt_event
from tests.teams.people import code_of


def names(api, kind):
    return sorted(each["name"] for each in ok(api.get(kind))["items"])


def test_an_event_takes_all_that_it_rests_on_and_its_links_keep_working(ann, team):
    order = dealt_event(ann.api)
    event = ok(ann.api.get(path := f"events/{order['event_id']}"))
    next_week = ok(ann.api.post(f"{path}/copy"), 201)
    body = {"name": "Private", "rounds": [{"game_id": event["rounds"][0]["game_id"]}]}
    private = ok(ann.api.post("events", body), 201)
    links = [event["host_url"], order["download_url"], players(ann.api, path)["Zed"]["url"]]

    assert ok(ann.api.post(f"{path}/move", {"team_id": team})) == event
    ours = ann.bring(team, "editor").within(team)
    assert names(ours, "events") == sorted(["Fair", next_week["name"]])
    assert [names(api, kind) for api in (ours, ann.api) for kind in ("games", "lists")] == [
        ["Game"],
        ["Words"],
    ] * 2
    assert {Client().get(path_of(link)).status_code for link in links} == {200}
    ready(ours, ours.post(f"{path}/redeal", {}))
    ready(ann.api, ann.api.post(f"events/{private['id']}/orders", {"cards": 2}))


def test_a_game_that_stays_behind_keeps_a_copy_of_its_list(ann, team, words, game):
    ok(ann.api.post(f"lists/{words.pk}/move", {"team_id": team}))
    ok(ann.within(team).send("patch", f"lists/{words.pk}", {"items": ["a", "b"]}))
    game.refresh_from_db()
    assert (game.word_list.workspace_id, list(game.word_list.contents.texts)) == (
        game.workspace_id,
        ICEBREAKER,
    )


def test_guests_who_unsubscribe_before_or_after_a_move_stay_so(ann, team, mailoutbox):
    event = f"events/{dealt_event(ann.api)['event_id']}"
    ok(ann.api.post(f"{event}/invitations"), 202)
    broker.deliver_all()
    links = {
        mail.to[0]: path_of(re.findall(r"http\S+/u/\S+", mail.body)[0]) for mail in mailoutbox[-3:]
    }
    Client().post(links["zed@example.org"])
    ok(ann.api.post(f"{event}/move", {"team_id": team}))
    Client().post(links["anu@example.org"])
    assert ok(ann.within(team).post(f"{event}/invitations", {"again": True}), 202)["queued"] == 1
    fresh = ann.within(ann.make_team())
    assert (
        ok(fresh.post(f"events/{dealt_event(fresh)['event_id']}/invitations"), 202)["queued"] == 1
    )


def test_a_move_is_refused_whole(ann, team, order, settings):
    move, bo = f"events/{order.event_id}/move", ann.bring(team, "owner")
    theirs = bo.make_team()
    assert code_of(ann.api.post(move, {"team_id": team})) == (409, "in_flight")
    broker.deliver_all()
    assert ann.api.post(move, {"team_id": theirs}).status_code == 404
    membership = bo.bring(theirs, "helper", ann.email).path
    assert code_of(ann.api.post(move, {"team_id": theirs})) == (403, "forbidden")
    ok(bo.api.send("patch", membership, {"role": "editor"}))
    ok(bo.api.post("lists", {"name": "Bo’s", "items": ["a"]}), 201)
    settings.BINGO_MAX_LISTS = 1
    assert code_of(ann.api.post(move, {"team_id": theirs})) == (409, "over_quota")
    assert [len(names(ann.api, kind)) for kind in ("events", "games", "lists", "orders")] == [1] * 4


def test_out_of_a_team_its_members_links_end(ann, team):
    order = dealt_event(ann.within(team))
    ok(ann.within(team).post(f"events/{order['event_id']}/move", {"team_id": None}))
    assert Client().get(path_of(order["download_url"])).status_code == 404
    assert ok(ann.api.get(f"orders/{order['id']}"))["download_url"] != order["download_url"]


def test_two_orders_with_one_idempotency_key_can_meet(ann, team):
    for api in (ann.within(team), ann.api):
        body = {"game_id": ok(api.post("games", {"game": "75"}), 201)["id"], "cards": 1}
        order = ready(api, api.post("orders", body, headers={"Idempotency-Key": "1"}))
    ok(ann.api.post(f"events/{order['event_id']}/move", {"team_id": team}))
    assert ok(ann.within(team).get("orders"))["count"] == 2


def test_asking_for_help_makes_a_team_or_nothing(ann, ready_order):
    page = f"/events/{ready_order.event_id}/help"
    sent = {"name": "PTA", "role": "helper", "email": "bo"}
    assert ann.web.post(page, sent).context["form"].has_error("email")
    assert (Team.objects.exists(), Event.objects.get().workspace) == (False, ann.account.workspace)
    ann.web.post(page, sent | {"email": "bo@example.org"})
    homes = {kind.objects.get().workspace for kind in (Event, Game, WordList)}
    assert homes == {Team.objects.get(name="PTA", invitations__role="helper").workspace}


def test_an_event_that_is_being_dealt_again_keeps_to_its_own_copy(ann, team):
    event = f"events/{dealt_event(ann.api)['event_id']}"
    game, placed = Game.objects.get(), ann.api.post(f"{event}/redeal", {})
    ok(ann.api.post(f"games/{game.pk}/move", {"team_id": team}))
    ready(ann.api, placed)
    assert Event.objects.get().rounds.get().saved_game == Game.of(game.workspace_id).get()


def test_a_request_that_a_move_overtakes_does_not_follow_the_event(ann, team):
    dealt_event(ann.within(team))
    seen = Event.objects.get()
    top_up = later_orders.following(seen, "top-up")
    ok(ann.within(team).post(f"events/{seen.pk}/move", {"team_id": None}))
    with pytest.raises(JustDeleted):
        later_orders.deal_now(top_up)
    with pytest.raises(JustDeleted):
        programmes.renew_link(seen, "join", ORGANISER)
    deletion.delete_order(Order(pk=seen.order_id, workspace_id=seen.workspace_id), ORGANISER)
    deletion.delete_event(seen)
    assert Event.objects.get().has_cards
