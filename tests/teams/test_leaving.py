import io
import json
import zipfile

import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client

from bingo_site.accounts.models import User
from games.models import Event, Team, Webhook, Workspace
from tests.guests.steps import ok, path_of, players, ready
from tests.harness import broker
from tests.teams.conftest import dealt_event
from tests.teams.people import code_of


@pytest.mark.parametrize(
    ("role", "becomes", "renewed"),
    [
        ("editor", None, {"host", "screen", "download", "shop", "file", "list"}),
        ("helper", None, {"host", "screen"}),
        ("editor", "helper", {"download", "shop", "file", "list"}),
        ("owner", "editor", set()),
    ],
)
def test_the_links_that_a_member_could_have_kept_are_renewed(ann, team, role, becomes, renewed):
    api, bo = ann.within(team), ann.bring(team, role)
    order = dealt_event(api)
    event = ok(api.get(path := f"events/{order['event_id']}"))
    words = ok(api.get("lists"))["items"][0]["id"]
    links = {name: event[f"{name}_url"] for name in ("host", "join", "screen")} | {
        "download": order["download_url"],
        "shop": order["share_url"],
        "file": order["files"][0]["url"],
        "list": ok(api.post(f"lists/{words}/share"))["share_url"],
        "guest": players(api, path)["Zed"]["url"],
    }
    ann.api.send(*(("patch", bo.path, {"role": becomes}) if becomes else ("delete", bo.path)))
    ended = {name for name, url in links.items() if Client().get(path_of(url)).status_code == 404}
    assert ended == renewed
    for url in (ok(api.get(path))["host_url"], ok(api.get(f"orders/{order['id']}"))["share_url"]):
        assert Client().get(path_of(url)).status_code == 200


def test_mail_goes_to_whoever_placed_the_order_while_they_are_there(ann, team, mailoutbox):
    bo = ann.bring(team, "editor")
    event = f"events/{dealt_event(ann.within(team))['event_id']}"
    ready(api := bo.within(team), api.post(f"{event}/top-up", {"cards": 1}))
    assert [mail.to for mail in mailoutbox[-2:]] == [[ann.email], [bo.email]]
    ok(api.post(f"{event}/invitations"), 202)
    broker.deliver_all()
    assert mailoutbox[-1].reply_to == [bo.email]
    ok(api.post(f"{event}/top-up", {"cards": 1}), 202)
    assert bo.api.send("delete", bo.path).status_code == 204
    broker.deliver_all()
    assert (mailoutbox[-1].to, "ready" in mailoutbox[-1].subject) == ([ann.email], True)


def test_a_leaving_owners_webhooks_and_invitations_end(ann, team):
    bo = ann.bring(team, "owner")
    for each in (ann, bo):
        name = each.email.partition("@")[0]
        ok(each.within(team).post("webhooks", {"url": f"https://{name}.invalid/"}), 201)
        ok(each.invite(team, f"friend-of-{each.email}", "owner"), 201)
    for enabled in (False, True):
        theirs = Webhook.objects.get(name="owner.invalid").pk
        ok(ann.within(team).send("patch", f"webhooks/{theirs}", {"enabled": enabled}))
    ann.api.send("delete", bo.path)
    assert [each.name for each in Webhook.objects.filter(enabled=True)] == ["organiser.invalid"]
    (left,) = ok(ann.api.get(f"teams/{team}/invitations"))["items"]
    assert left["invited_by"] == ann.email


def test_the_last_owner_must_hand_over_and_then_the_team_stays_whole(ann, team, stored_files):
    order, bo = dealt_event(ann.within(team)), ann.bring(team, "editor")
    own = f"teams/{team}/members/{ok(ann.api.get(f'teams/{team}/members'))['items'][0]['id']}"
    files = stored_files()
    assert code_of(ann.api.send("delete", own)) == (409, "last_owner")
    assert code_of(ann.api.send("patch", own, {"role": "editor"})) == (409, "last_owner")
    assert "only owner of these" in ann.web.post("/accounts/delete", {"email": ann.email}).text
    ok(ann.api.send("patch", bo.path, {"role": "owner"}))
    assert ann.web.post("/accounts/delete", {"email": ann.email}).status_code == 302
    assert (User.objects.get(), stored_files()) == (bo.account, files)
    assert ok(bo.within(team).get(f"orders/{order['id']}"))["status"] == "ready"
    assert "An account that has been deleted" in bo.web.get(f"/events/{order['event_id']}").text
    assert "1 event" in bo.web.get(f"/teams/{team}/delete").text
    assert "not the name of this team" in bo.web.post(f"/teams/{team}/delete", {"name": "No"}).text
    bo.web.post(f"/teams/{team}/delete", {"name": "hill school"})
    assert (Team.objects.count(), Event.objects.count(), Workspace.objects.count()) == (0, 0, 1)
    assert (stored_files(), bo.web.get("/").status_code) == ([], 200)


def test_the_admin_deletes_a_member_but_not_a_last_owner(ann, team):
    (admin := Client()).force_login(User.objects.create_superuser("boss@example.org"))
    for person in (ann.bring(team, "editor"), ann):
        page = admin.post(f"/admin/accounts/user/{person.account.pk}/delete/", {"post": "yes"})
    assert "which has no other owner" in page.text
    assert {each.email for each in User.objects.all()} == {ann.email, "boss@example.org"}


def test_an_export_holds_only_what_its_reader_may_see(ann, team):
    def exported(person, path):
        archive = zipfile.ZipFile(io.BytesIO(person.web.get(path).getvalue()))
        return {name: archive.read(name).decode() for name in archive.namelist()}

    order, bo = dealt_event(ann.within(team)), ann.bring(team, "helper")
    bo.web.get(f"/events/{order['event_id']}")
    own = exported(bo, "/accounts/export")
    assert order["event_id"] not in str(own)
    assert json.loads(own["account.json"])["teams"][0]["role"] == "helper"
    whole = exported(ann, f"/teams/{team}/export")
    assert "zed@example.org" in whole["events.json"]
    assert len(json.loads(whole["team.json"])["members"]) == 2


def test_an_export_ends_when_its_reader_is_removed(ann, team):
    dealt_event(ann.within(team))
    bo = ann.bring(team, "owner")
    chunks = bo.web.get(f"/teams/{team}/export").streaming_content
    next(chunks)
    ann.api.send("delete", bo.path)
    with pytest.raises(PermissionDenied):
        next(chunks)


def test_a_sponsor_cannot_push_more_onto_a_colleague_than_fits(ann, team, settings):
    settings.BINGO_MAX_LISTS, bo = 1, ann.bring(team, "owner")
    for api in (bo.api, ann.within(team)):
        ok(api.post("lists", {"name": "Words", "items": ["a"]}), 201)
    own = f"teams/{team}/members/{ok(ann.api.get(f'teams/{team}/members'))['items'][0]['id']}"
    assert code_of(ann.api.send("patch", own, {"role": "editor"})) == (409, "over_quota")
    assert bo.api.send("delete", own).status_code == 204
    assert Team.objects.get().workspace.keeper == bo.account


def test_a_suspended_account_is_no_owner_and_its_mail_stops(ann, team, mailoutbox):
    event, bo = f"events/{dealt_event(ann.within(team))['event_id']}", ann.bring(team, "owner")
    broker.deliver_all()
    ok(bo.within(team).post(f"{event}/invitations"), 202)
    User.objects.filter(pk=bo.account.pk).update(is_active=False)
    mailoutbox.clear()
    broker.deliver_all()
    assert (mailoutbox, "only owner of" in ann.web.get("/accounts/delete").text) == ([], True)
