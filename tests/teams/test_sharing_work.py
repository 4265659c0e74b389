"""What members see of each other's work, and of the workspace that they are in."""

import re

from django.utils import timezone

from games.models import Delivery, Event, Game, WordList
from games.orders import steps
from games.teams import history
from games.webhooks import deliveries
from tests.guests.steps import ok, ready
from tests.harness import ICEBREAKER
from tests.harness.forms import hidden_fields
from tests.teams.conftest import dealt_event
from tests.teams.people import Person, code_of


def shown_in(page):
    return re.search(r"working in</span>\s*<bdi>(.*?)</bdi>", page.text)[1]


def test_someone_who_works_alone_sees_one_way_in_and_nothing_else(web, ready_order):
    event = ready_order.event.get_absolute_url()
    for path in ("/", "/lists/", "/games/", "/events/", "/accounts/", event, f"{event}/edit"):
        page = web.get(path).text
        assert not re.search(r"(?i)\bteams?\b|/move|History|own space", page), path
        assert ("Invite someone to help" in page) == (path == event)


def test_a_link_opens_its_thing_in_the_right_workspace(ann, team, words):
    ours = ok(ann.within(team).post("lists", {"name": "Ours", "items": ["a", "b"]}), 201)
    assert shown_in(ann.web.get("/lists/")) == "My own space"
    assert shown_in(ann.web.get(f"/lists/{ours['id']}")) == "Hill School"
    listed = ann.web.get("/lists/")
    assert (shown_in(listed), "Ours" in listed.text, words.name in listed.text) == (
        "Hill School",
        True,
        False,
    )
    assert shown_in(ann.web.get(words.get_absolute_url())) == "My own space"
    assert shown_in(ann.web.get(f"/games/new?list={ours['id']}")) == "Hill School"


def test_a_form_acts_where_it_was_shown_whatever_another_tab_has_done(ann, team):
    bo = ann.bring(team, "editor")
    sent = {"name": "Ours", "text": "a\nb", "space": team}
    bo.web.post("/teams/switch", {"to": "own"})
    bo.web.post("/lists/new", sent)
    assert str(WordList.objects.get().workspace.team.pk) == team
    ann.api.send("delete", bo.path)
    assert "no longer in the team" in bo.web.post("/lists/new", sent).text
    assert WordList.objects.count() == 1


def test_two_people_editing_one_thing_are_told_who_and_can_keep_both(ann, team, words, game):
    ok(ann.api.post(f"games/{game.pk}/move", {"team_id": team}))
    bo, page = ann.bring(team, "editor"), words.get_absolute_url()
    typed = {"version": words.edit_version, "name": words.name, "text": "mine\nown"}
    ok(bo.within(team).send("patch", f"lists/{words.pk}", {"items": [*ICEBREAKER, "theirs"]}))
    refused = ann.web.post(page, typed)
    assert "editor@example.org changed this after you opened it" in refused.text
    assert refused.context["only_theirs"][-1] == "theirs"
    slip = ann.web.post(page, typed | {"as_a_copy": "yes", "name": "x" * 200})
    ann.web.post(page, typed | {n: hidden_fields(slip)[n] for n in ("version", "as_a_copy")})
    kept = {
        each.name: each.contents.texts[-1] for each in WordList.of(Game.objects.get().workspace)
    }
    assert kept == {"Icebreaker": "theirs", "Icebreaker (copy)": "own"}


def test_the_history_says_who_ordered_corrected_drew_and_awarded(ann, team):
    bo, cy = ann.bring(team, "editor"), ann.bring(team, "helper")
    path, api = f"events/{dealt_event(ann.within(team))['event_id']}", bo.within(team)
    ready(api, api.post(f"{path}/corrections", {"items": [{"from": ICEBREAKER[0], "to": "New"}]}))
    ready(api, api.post(f"{path}/reshuffle", {}))
    event = Event.objects.get()
    seen = re.search(r'name="seen" value="(.*?)"', cy.web.get(event.host_path).text)[1]
    cy.web.post(event.host_path, {"do": "next", "seen": seen})
    calls = 1
    while not ok(api.get(f"{path}/claim", card=1))["won"]:
        calls = len(ok(cy.within(team).post(f"{path}/night/call", {}))["called"])
    ok(api.post(f"{path}/awards", {"cards": [1]}), 201)
    assert [(line.what, line.who) for line in history.lines_of(event)] == [
        ("Prize awarded to card 1", bo.email),
        (f"{calls} calls made", cy.email),
        ("Calls drawn anew", bo.email),
        ("Cards corrected", bo.email),
        ("Cards ordered", ann.email),
        ("Guests added", ann.email),
        ("Event planned", ann.email),
    ]
    assert "Calls drawn anew" in ann.web.get(f"/{path}").text


def order_in(api, cards=1):
    game = ok(api.post("games", {"game": "75"}), 201)["id"]
    return api.post("orders", {"game_id": game, "cards": cards})


def test_a_team_spends_its_sponsors_quotas_and_not_its_editors(ann, team, settings):
    settings.BINGO_CARDS_A_DAY, settings.BINGO_MAX_LISTS = 10, 1
    bo, words = ann.bring(team, "editor"), {"name": "Words", "items": ["a"]}
    ok(order_in(bo.within(team), 10), 202)
    ok(bo.within(team).post("lists", words), 201)
    for api in (ann.api, ann.within(team), ann.within(ann.make_team())):
        assert code_of(order_in(api)) == (429, "over_limit")
        assert code_of(api.post("lists", words)) == (409, "over_quota")
    ok(order_in(bo.api, 10), 202)
    ok(bo.api.post("lists", words), 201)


def test_more_teams_win_no_more_turns(ann):
    for api in (ann.api, *(ann.within(ann.make_team()) for _ in range(2))):
        ok(order_in(api), 202)
    theirs = ok(order_in(Person("bo@example.org").api), 202)["id"]
    first = steps.claim_next(timezone.now())
    ok(order_in(ann.within(ann.make_team())), 202)
    assert first.order.workspace == ann.account.workspace
    assert str(steps.claim_next(timezone.now()).order_id) == theirs


def test_more_teams_win_no_more_threads_for_webhooks(ann, team):
    for api in (ann.api, ann.within(team), ann.within(ann.make_team())):
        webhook = ok(api.post("webhooks", {"url": "https://hooks.invalid/"}), 201)["id"]
        ok(api.post(f"webhooks/{webhook}/test"), 202)
    claimed = [deliveries.claim_next(timezone.now()) for _ in range(3)]
    assert len([*filter(None, claimed)]) == Delivery.slots() - 1
