"""Puts markup in every kind of text that a person can give, and reads all that shows it."""

import email
import email.policy
import html
import re
from urllib.parse import urljoin, urlsplit

import pytest
from django.test import Client

from bingo_site.accounts.models import ApiToken, User
from games.jobs import dispatch
from games.models import Mail, Webhook
from tests.guests.steps import ok, ready
from tests.harness import broker
from tests.orders.test_mail import inbox

__all__ = ["inbox"]

KINDS = """list tag item clue line heading game title subtitle free event round prize guest group
    sender message phone winner token search refusal reason"""
_ADDRESS = re.compile(r'(?:href|hx-get|data-url)="([^"#]+)|value="(http://testserver/[^"]+)')
_PANEL = re.compile(r'hx-post="([^"]+)')
# These show nothing of an account's, or are files.
_SKIPPED = re.compile(r"/(static|library|start|illustrations|ornaments|api)/|\.\w+$|/export$")


def marked(kind):
    """Unescaped, it ends an attribute or starts a tag."""
    return f"\"'><x-{kind}>&"


def kinds_in(page):
    """Returns the kinds that a page shows as text. It must show none as markup."""
    assert re.findall(r"<x-\w+", page) == []
    assert re.findall(r"&amp;lt;x-\w+", page) == []
    return set(re.findall(r"&quot;&#x27;&gt;&lt;x-(\w+)&gt;&amp;", page))


def crawl(client, paths):
    """Yields each page and panel that these lead to, once for each set of query keys."""
    waiting, seen = [("get", path) for path in paths], set()
    while waiting:
        method, path = waiting.pop()
        where = urlsplit(path)
        key = (method, where.path, *sorted(re.findall(r"(\w+)=", where.query)))
        if key in seen or where.netloc not in ("", "testserver") or _SKIPPED.search(where.path):
            continue
        seen.add(key)
        page = getattr(client, method)(path, follow=True)
        assert page.status_code < 500, path
        if page.get("Content-Type", "").startswith("text/html"):
            yield page.text
            links = [("get", "".join(found)) for found in _ADDRESS.findall(page.text)]
            links += [("post", found) for found in _PANEL.findall(page.text)]
            waiting += [(how, urljoin(path, html.unescape(link))) for how, link in links]


@pytest.fixture
def event(api, owner, inbox, settings):
    """It has been ordered, mailed and played up to its first prize."""
    settings.BINGO_MAIL_FOLDER, settings.BINGO_MAILS_A_SECOND = None, 1_000
    ApiToken.issue(owner, marked("token"))

    def saved_list(**arrays):
        texts = {
            name: [f"{marked(kind)}{n if name != 'headings' else n % 3}" for n in range(12)]
            for name, kind in {"items": "item", **arrays}.items()
        }
        words = ok(
            api.post("lists", {"name": marked("list"), "tags": [marked("tag")], **texts}), 201
        )
        api.post(f"lists/{words['id']}/share")
        look = {
            "title": marked("title"),
            "subtitle": marked("subtitle"),
            "free_text": marked("free"),
        }
        game = {"name": marked("game"), "list_id": words["id"], "grid": 3, "free": True, **look}
        return ok(api.post("games", game), 201)["id"]

    prizes = [{"pattern": pattern, "name": marked("prize")} for pattern in ("line", "full-house")]
    rounds = [
        {"game_id": game, "label": f"{marked('round')}{n}", "prizes": prizes}
        for n, game in enumerate(
            [saved_list(clues="clue", second_lines="line"), saved_list(headings="heading")]
        )
    ]
    event = ok(api.post("events", {"name": marked("event"), "rounds": rounds}), 201)
    at = f"events/{event['id']}"
    guest = {"name": marked("guest"), "group": marked("group")}
    guests = [guest | {"email": f"{name}@example.org"} for name in ("ann", "gone")]
    ok(api.post(f"{at}/players", {"players": guests}), 201)
    ready(api, api.post(f"{at}/orders", {"cards": 3, "seed": "markup"}))
    inbox.refused = {"gone@example.org": f"550 5.1.1 {marked('refusal')}"}
    ok(
        api.post(f"{at}/invitations", {"sender": marked("sender"), "message": marked("message")}),
        202,
    )
    webhook = Webhook.objects.create(
        workspace=owner.workspace,
        url="https://hooks.invalid/",
        enabled=False,
        disabled_reason=marked("reason"),
    )
    webhook.mails.create(state=Mail.State.QUEUED)
    dispatch.announce(Mail)
    broker.deliver_all()

    ok(api.send("patch", f"{at}/night", {"phones_from": 3, "phones_to": 3, "asks_names": True}))
    phone = Client().post(event["join_url"], {"name": marked("phone")}).url
    for _call in range(12):
        ok(api.post(f"{at}/night/call", {}))
    ok(api.post(f"{at}/awards", {"cards": [1], "names": [marked("winner")]}), 201)
    assert Client().post(f"{phone}/bingo", headers={"Accept": "application/json"}).json()["won"]
    return event | {"players": ok(api.get(f"{at}/players"))["items"]}


def test_every_page_and_mail_shows_markup_as_text(web, event, inbox):
    User.objects.update(is_staff=True, is_superuser=True)
    host, search = event["host_url"], f"?q={marked('search').replace('&', '%26')}"
    starts = ["/", "/admin/", f"/lists/{search}", f"{host}/claim?card=3", f"{host}/players"]
    starts += [event["join_url"], *(player["url"] for player in event["players"])]
    starts += [f"{event['players'][0]['url']}?round=2"]
    letter = {"sender": marked("sender"), "message": marked("message")}
    pages = [web.post(f"/events/{event['id']}/players/letter", letter).text]
    # These come back in a refusal, or in a message on the next page.
    typed = {"text": f"Name,Email\n{marked('guest')},{marked('group')}@", "card": marked("item")}
    for path in ("players/read", "players/add"):
        pages.append(web.post(f"/events/{event['id']}/{path}", typed, follow=True).text)
    pages.append(web.get(f"{host}/claim", typed).text)
    pages += crawl(web, starts)
    assert set().union(*map(kinds_in, pages)) == set(KINDS.split())

    mails = [email.message_from_bytes(raw, policy=email.policy.default) for raw in inbox.received]
    parts = [part.get_content() for mail in mails if (part := mail.get_body(["html"]))]
    assert set().union(*map(kinds_in, parts)) == {"event", "guest", "sender", "message", "reason"}
    texts = "".join(mail["Subject"] + mail.get_body(["plain"]).get_content() for mail in mails)
    assert "&lt;" not in texts
    for kind in ("event", "guest", "sender", "message", "reason"):
        assert marked(kind) in texts


def test_the_preview_of_a_guests_mail_is_the_text_that_is_sent(api, web, game):
    made = ok(api.post("events", {"name": "R&B", "rounds": [{"game_id": game.pk}]}), 201)
    message = "Ask Ann <ann@example.org>\n<h1>Q&amp;A</h1>"
    preview = web.post(f"/events/{made['id']}/players/letter", {"message": message}).text
    assert html.escape(message) in preview
