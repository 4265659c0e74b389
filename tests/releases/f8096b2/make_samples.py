"""Made the files beside it, once, in a checkout of this release:

cd checkout-of-f8096b2 && PYTHONPATH=. python path/to/make_samples.py
"""

import hashlib
import io
import json
import os
import re
import shutil
import socket
import sqlite3
import string
import subprocess
import sys
import zipfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

HERE = Path(__file__).resolve().parent
DATA, BASE_URL = HERE / "data", "http://localhost:8000"
SETTINGS = {
    "BINGO_DATA_DIR": str(DATA),
    "BINGO_BASE_URL": BASE_URL,
    "BINGO_KEEP_DAYS": "100000",
    "BINGO_WEBHOOK_HOSTS": "127.0.0.1",
}

TREES = """Oak Ash Elm Yew Fir Box Bay Lime Pine Plane Beech Birch Holly Hazel Larch Alder Aspen
    Cedar Maple Rowan Spruce Willow Walnut Poplar Cherry Laurel Linden Juniper Hawthorn Sycamore"""
TREES = TREES.split()
LISTS = {
    "trees": {"items": TREES, "tags": ["Nature", "Year 3"]},
    "songs": {
        "items": [f"{tree} song" for tree in TREES[:20]],
        "second_lines": [f"The {tree}s" for tree in TREES[10:]],
    },
    "sums": {
        "items": [str(6 * n) for n in range(1, 25)],
        "clues": [f"6 × {n}" for n in range(1, 25)],
        "more_clues": [[f"3 × {2 * n}"] for n in range(1, 25)],
    },
    "animals": {
        "items": [f"{emoji} Tier {n}" for n, emoji in enumerate("🐓🐈🐕🐖🐄🐑🐐🐇🦆🐎🐁🦉")]
    },
}
GAMES = {
    "songs": {"list": "songs", "grid": 3, "title": "MUSIC", "qr_code": True, "square_opacity": 70}
    | {"grid_area": "10,30,80,55", "sponsor_text": "With thanks", "text_colour": "#203040"},
    "90": {"game": "90", "theme": "gala", "prizes": ["line", "two-lines", "full-house"]},
    "sums": {"list": "sums", "grid": "4x3", "language": "de", "font": "school", "text_size": 20},
    "class": {"list": "trees", "theme": "autumn", "title": "Trees", "name_line": True}
    | {"paper": "5x7in", "bleed": "3mm", "cut_marks": "dashed"},
    "animals": {"list": "animals", "grid": 3, "theme": "wedding"},
    "pictures": {"list": "pictures", "grid": 3},
    "gone": {"game": "30"},
}
GUESTS = [
    {"name": "Guest One", "email": "one@example.org", "group": "Table 1"},
    {"name": "Gäst Two", "email": "two@example.org", "group": "Table 1"},
    {"name": "Guest Three", "email": "unknown@example.org", "group": "Table 2"},
    {"name": "Guest Four", "group": "Table 2"},
]


def start_release():
    os.environ.update(SETTINGS)
    # Mails and queued messages would otherwise bear this machine's name.
    socket.gethostname = socket.getfqdn = lambda *_: "localhost"
    from bingo_site import startup

    assert Path(startup.__file__).is_relative_to(Path.cwd())
    startup.load_django()
    startup.migrate()
    startup.create_broker()


def deliver_all():
    from tests.harness import broker

    broker.deliver_all()


def visitor():
    from django.test import Client

    return Client(headers={"Host": "localhost"})


def path_of(url):
    return urlsplit(url).path


class Organiser:
    def __init__(self, email):
        from django.test import Client

        from bingo_site.accounts.models import ApiToken, User

        self.user = User.objects.for_email(email)
        self.token = ApiToken.issue(self.user, "Samples")
        self.client = Client(headers={"Authorization": f"Bearer {self.token}", "Host": "localhost"})
        self.browser = visitor()
        self.browser.force_login(self.user)
        self.repeats = []

    def send(self, method, path, body=None, **options):
        response = getattr(self.client, method)(f"/api/v1/{path}", body, **options)
        assert response.status_code < 300, (path, response.content)
        return response

    def get(self, path):
        return json.loads(self.send("get", path).getvalue())

    def post(self, path, body=None, method="post", **options):
        options["content_type"] = "application/json"
        return self.send(method, path, body or {}, **options).json()

    def upload(self, path, name, content):
        self.send("post", path, {"file": named_file(name, content)})

    def place(self, path, body=None):
        key = f"key-{len(self.repeats)}"
        order = self.post(path, body, headers={"Idempotency-Key": key})
        self.repeats.append({"path": path, "body": body or {}, "key": key, "order": order["id"]})
        return order["id"]

    def order(self, path, body=None):
        order = self.place(path, body)
        deliver_all()
        assert self.get(f"orders/{order}")["status"] == "ready", self.get(f"orders/{order}")
        return order

    def event_of(self, order):
        return self.get(f"orders/{order}")["event_id"]


def named_file(name, content):
    file = io.BytesIO(content)
    file.name = name
    return file


def own_font():
    """Each character is a row of bars, which spell out its code."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    def bars(code):
        pen = TTGlyphPen(None)
        for bit in range(7 * (code > 32)):
            left, top = 40 + 70 * bit, 700 if code >> bit & 1 else 250
            pen.moveTo((left, 0))
            for corner in ((left, top), (left + 50, top), (left + 50, 0)):
                pen.lineTo(corner)
            pen.closePath()
        return pen.glyph()

    names = {ord(c): f"uni{ord(c):04X}" for c in f" {string.ascii_letters}{string.digits}"}
    glyphs = {".notdef": bars(0)} | {name: bars(code) for code, name in names.items()}
    font, file = FontBuilder(1000), io.BytesIO()
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (560, 40)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Bars", "styleName": "Regular", "psName": "Bars-Regular"})
    font.setupOS2(sTypoAscender=800, sTypoDescender=-200, sCapHeight=700, fsType=0)
    font.setupPost()
    font.save(file)
    return file.getvalue()


def save_lists_and_games(api):
    from tests.harness.pictures import logo, photo

    lists = {name: api.post("lists", {"name": name} | body)["id"] for name, body in LISTS.items()}
    # This leaves a save to undo.
    api.post(f"lists/{lists['trees']}", {"items": [*TREES, "Quince"]}, "patch")
    files = [named_file(f"shape {n}.jpg", photo(n, (96, 72))) for n in range(9)]
    made = api.send("post", "lists/pictures", {"name": "pictures", "files": files})
    lists["pictures"], games = made.json()["id"], {}
    api.post(f"lists/{lists['songs']}/share")
    for name, choices in GAMES.items():
        body = {key: value for key, value in choices.items() if key != "list"}
        body |= {"name": name, "list_id": lists.get(choices.get("list"))}
        games[name] = api.post("games", body)["id"]
    for route, name, content in [
        ("logo", "logo.png", logo()),
        ("background", "art.jpg", photo(5, (420, 594))),
        ("sponsor", "sponsor.jpg", photo(3, (240, 60))),
        ("title-font", "bars.ttf", own_font()),
    ]:
        api.upload(f"games/{games['songs']}/{route}", name, content)
    api.upload(f"games/{games['pictures']}/font", "bars.ttf", own_font())
    return lists, games


def plan_the_gala(api, games):
    from tests.harness.pictures import logo

    prizes = [{"pattern": "line", "name": "Champagne"}, {"pattern": "full-house", "name": "£50"}]
    rounds = [
        {"game_id": games["songs"], "label": "Music", "colour": "#aa3366", "prizes": prizes},
        {"game_id": games["90"]},
        {"game_id": games["sums"], "prizes": [{"pattern": "corners"}]},
        {"game_id": games["gone"]},
    ]
    body = {"name": "Gala", "date": "2027-03-05", "rounds": rounds, "language": "en"}
    gala = api.post("events", body)["id"]
    api.upload(f"events/{gala}/logo", "logo.png", logo())
    api.post(f"events/{gala}/players", {"players": GUESTS})
    return gala


def mail_over_smtp(api, event):
    """One address is refused, and one guest unsubscribes."""
    from django.test import override_settings

    from tests.harness import servers

    class Inbox(servers.Inbox):
        async def handle_RCPT(self, server, session, envelope, address, options):
            self.refusal = "550 5.1.1 No such user" if address.startswith("unknown") else None
            return await super().handle_RCPT(server, session, envelope, address, options)

    with servers.smtp(inbox := Inbox()) as server:
        port = urlsplit(server.settings["EMAIL_URL"]).port
        smtp = {"EMAIL_BACKEND": "workers.smtp.SmtpBackend", "EMAIL_HOST": "127.0.0.1"}
        with override_settings(**smtp, EMAIL_PORT=port, BINGO_MAIL_FOLDER=None):
            api.post(f"events/{event}/invitations", {"message": "See you!", "sender": "The hall"})
            deliver_all()
    (HERE / "invitation.eml").write_bytes(next(m for m in inbox.received if b"To: one@" in m))
    other = re.sub(rb"\r\n\s+", b" ", next(m for m in inbox.received if b"To: two@" in m))
    link = re.search(rb"List-Unsubscribe: +<(\S+)>", other)[1].decode()
    assert visitor().post(path_of(link)).status_code == 200


def joined_phone(join_url, name=""):
    phone = visitor()
    url = BASE_URL + phone.post(path_of(join_url), {"name": name}).url
    cookies = {n: c.value for n, c in phone.cookies.items() if n != "csrftoken"}
    return {"url": url, "join_url": join_url, "cookies": cookies}


def mark(phone, squares):
    """Notes the card that the phone shows now, and what is marked on it."""
    page = visitor().get(path_of(phone["url"])).text
    card, key = re.search(r'data-card="(\S+)" data-key="(\S+)"', page).groups()
    sent = {"card": key, "on": " ".join(map(str, squares))}
    assert visitor().post(f"{path_of(phone['url'])}/marks", sent).json()["marks"] == squares
    phone |= {"card": card, "marks": squares}


def claim(phone):
    asked = {"Accept": "application/json"}
    return visitor().post(f"{path_of(phone['url'])}/bingo", headers=asked).json()


def call_until_won(api, at, card):
    while not api.get(f"{at}/claim?card={card}")["won"]:
        api.post(f"{at}/night/call")


def play_the_gala(api, gala, orders):
    """Its first round is over, and its second was started again and is under way."""
    at = f"events/{gala}"
    api.post(f"{at}/in-play", {"numbers": "books 1-7"}, "put")
    phones_of = {"phones_from": 9, "phones_to": 12, "asks_names": True, "phones_see_calls": True}
    join_url = api.post(f"{at}/night", phones_of, "patch")["join_url"]
    phones = [joined_phone(join_url, name) for name in ("Phone One", "Phone Two")]
    mark(phones[0], [0, 1])
    api.post(f"{at}/night/call")
    api.post(f"{at}/night/reveal")
    assert not claim(phones[1])["won"]
    card = int(phones[0]["card"].partition("-")[0])
    call_until_won(api, at, card)
    assert claim(phones[0])["won"]
    api.post(f"{at}/awards", {"cards": [card]})
    for card in (1, 6):
        call_until_won(api, at, card)
    api.post(f"{at}/awards", {"cards": [1, 6], "names": ["", "A walk-in"]})
    orders["new draw"] = api.order(f"{at}/reshuffle")
    api.post(f"{at}/night/call")
    api.post(f"{at}/night/restart")
    for _ in range(7):
        api.post(f"{at}/night/call")
    mark(phones[0], [2, 11])
    mark(phones[1], [20])
    return phones


def teach_a_class(api, games, orders):
    """This event comes straight from a game. Its guests' mail is only saved as files."""
    body = {"game_id": games["class"], "cards": 4, "rounds": 2, "round_labels": ["5a", "5b"]}
    orders["class"] = api.order("orders", body | {"seed": "class", "reference": "term 1"})
    at = f"events/{api.event_of(orders['class'])}"
    pupils = [{"name": f"Pupil {n}", "email": f"pupil{n}@example.org"} for n in (1, 2)]
    api.post(f"{at}/players", {"players": pupils})
    api.post(f"{at}/invitations")
    deliver_all()
    call_until_won(api, at, 1)
    api.post(f"{at}/awards", {"cards": [1]})
    api.post(f"{at}/night", {"round": 2, "by_hand": True}, "patch")
    for call in ("Yew", "Oak", "Lime"):
        api.post(f"{at}/night/call", {"call": call})


def play_on_phones_alone(api, games, orders):
    placed = api.browser.post(f"/games/{games['animals']}", {"play": "phones", "cards": 3})
    orders["phones"] = placed.url.rpartition("/")[2]
    deliver_all()
    phone = joined_phone(api.get(f"orders/{orders['phones']}/night")["join_url"])
    mark(phone, [8])
    return phone


def go_on_weekly(api, games, events, orders):
    """The third week is not ordered, and one of its games has been deleted."""
    events["next week"] = api.post(f"events/{events['gala']}/copy")["id"]
    body = {"cards": 2, "seed": "next week"}
    orders["next week"] = api.order(f"events/{events['next week']}/orders", body)
    events["third week"] = api.post(f"events/{events['next week']}/copy")["id"]
    api.post(f"events/{events['third week']}/players", {"players": GUESTS[:1]})
    api.send("delete", f"games/{games.pop('gone')}")


def end_some_orders(api, games, orders):
    from django.utils import timezone

    from games.models import Order
    from games.orders import lifecycle

    body = {"game_id": games["pictures"], "cards": 2, "seed": "pictures", "notify": False}
    orders["pictures"] = api.order("orders", body)
    orders["expired"] = api.order(f"orders/{orders['pictures']}/again")
    Order.objects.filter(pk=orders["expired"]).update(expires_at=timezone.now())
    lifecycle.expire_overdue(timezone.now())
    orders["cancelled top-up"] = api.place(f"orders/{orders['expired']}/top-up", {"cards": 1})
    api.post(f"orders/{orders['cancelled top-up']}/cancel")
    orders["failed"] = api.place("orders", {"game_id": games["90"], "cards": 6})
    lifecycle.fail(Order.objects.get(pk=orders["failed"]), "It broke off.", timezone.now())
    deliver_all()


def keep_reprints(api, orders, gala):
    (HERE / "reprints").mkdir()
    numbers = {"gala": "books 1", "class": "1, 6", "pictures": "1", "next week": "1, 3, 5, 7"}
    for name, wanted in numbers.items():
        reprint = api.post(f"orders/{orders[name]}/reprint", {"numbers": wanted})["id"]
        deliver_all()
        (file,) = api.get(f"orders/{reprint}")["files"]
        (HERE / "reprints" / f"{name}.pdf").write_bytes(
            visitor().get(path_of(file["url"])).getvalue()
        )
        api.send("delete", f"orders/{reprint}")
    guest = api.get(f"events/{gala}/players")["items"][0]
    (HERE / "guest.pdf").write_bytes(visitor().get(path_of(guest["pdf_url"])).getvalue())
    return numbers, guest["pdf_url"]


def keep_the_webhook(api, webhook):
    """Its address becomes a closed port of this machine, and its log is dated so as to last."""
    from games.models import Delivery

    at = f"webhooks/{webhook['id']}"
    url = api.post(at, {"url": "http://127.0.0.1:9/bingo"}, "patch")["url"]
    Delivery.objects.update(created_at=datetime(2300, 1, 1, tzinfo=UTC))
    log = api.get(f"{at}/deliveries?limit=200")["items"]
    return {"id": webhook["id"], "secret": webhook["secret"], "url": url, "deliveries": log}


def record_answers(api, lists, games, events, orders):
    paths = ["lists", "lists?tag=nature", "games", *(f"games/{game}" for game in games.values())]
    paths += [f"lists/{words}" for words in lists.values()]
    files = [f"lists/{words}/export?format={f}" for words in lists.values() for f in ("txt", "csv")]
    for name in api.get(f"lists/{lists['pictures']}")["pictures"]:
        files.append(f"lists/{lists['pictures']}/pictures/{name}")
    paths += [f"orders/{order}{end}" for order in orders.values() for end in ("", "/files")]
    paths.append(f"orders/{orders['expired']}/manifest")
    for name, event in events.items():
        ends = ["", "/players", "/claims"]
        if name != "third week":
            ends += ["/manifest", "/night", "/results", "/claim?card=2&calls=8&pattern=line"]
            files.append(f"events/{event}/manifest?format=csv")
        paths += [f"events/{event}{end}" for end in ends]
    # These are the cards of a guest, of a sold book, of an unsold one and of a phone.
    cards = api.get(f"events/{events['gala']}/manifest")["rounds"][1]["cards"]
    paths += [f"events/{events['gala']}/claim?card={cards[n]['number']}" for n in (0, 6, 7, 8)]
    files.append(f"events/{events['gala']}/playlist?round=1&format=csv")
    digests = {f: hashlib.sha256(api.send("get", f).getvalue()).hexdigest() for f in files}
    return {path: api.get(path) for path in paths}, digests


def record_export(api):
    names = ("lists", "games", "orders", "events", "webhooks")
    with zipfile.ZipFile(io.BytesIO(api.browser.get("/accounts/export").getvalue())) as archive:
        return {name: json.loads(archive.read(f"{name}.json")) for name in names}


def open_another_account():
    other = Organiser("colleague@example.org")
    other.browser.post("/accounts/language", {"language": "de"})
    words = other.post("lists", {"name": "Bäume", "items": TREES[:9]})
    other.post("games", {"list_id": words["id"], "grid": 3})
    other.user.refresh_from_db()
    assert other.user.language == "de"
    return {"token": other.token, "answers": {path: other.get(path) for path in ("lists", "games")}}


def leave_work_in_flight(api, games):
    from tests.harness.broker import deliver_waiting, lose_messages

    def ordered_event():
        rounds = [{"game_id": games[name]} for name in ("songs", "sums")]
        event = api.post("events", {"name": "In flight", "rounds": rounds})["id"]
        api.post(f"events/{event}/players", {"players": GUESTS[:1]})
        return event, api.place(f"events/{event}/orders", {"cards": 2, "per_book": 1})

    event, _first = ordered_event()
    deliver_all()
    flying = {"half made": ordered_event()[1]}
    deliver_waiting()
    lose_messages()
    flying["not dealt"] = ordered_event()[1]
    flying["top-up"] = api.place(f"events/{event}/top-up", {"cards": 1})
    api.post(f"events/{event}/invitations", {"message": "This mail was owed."})
    return flying, event


def run_commands():
    (folder := HERE / "make").mkdir()
    (folder / "trees.txt").write_text("\n".join(TREES))
    (folder / "night.toml").write_text(
        'name = "Quiz night"\ndate = 2027-03-05\n\n'
        '[[round]]\nlist = "trees.txt"\ngrid = "4x3"\ntheme = "autumn"\n'
        'prizes = [{ pattern = "line", name = "A round of drinks" }]\n\n'
        '[[round]]\ngame = "75"\nprizes = ["corners"]\nskip_unused = true\n'
    )
    for options in [
        "--programme night.toml --cards 2 --books --cover",
        "--after cards.json --cards 1",
        "--reshuffle cards.json --from-round 2 --out calls.pdf",
        "--reprint cards.json --out cards.pdf",
    ]:
        command = [sys.executable, "-m", "bingo_site.cli", "make", "--json", "cards.json"]
        release = os.environ | {"PYTHONPATH": str(Path.cwd())}
        subprocess.run([*command, *options.split()], cwd=folder, env=release, check=True)
    (folder / "calls.pdf").unlink()


def documented_interface():
    """Returns the commands, options, settings, paths and metrics that the user docs show."""
    for_developers = {"architecture.md", "benchmarks.md", "contributing.md"}
    pages = [Path("README.md"), *Path("docs").rglob("*.md")]
    docs = " ".join(page.read_text() for page in pages if page.name not in for_developers)
    words = set(re.findall(r"[\w-]+", docs))
    script = HERE.parent / "7cd8212" / "describe_interface.py"
    offered = json.loads(subprocess.check_output([sys.executable, script]))
    commands = {
        name: [each for each in options if each == "argument" or each.split()[0] in words]
        for name, options in offered["commands"].items()
        if f"bingo {name}" in docs
    }
    paths = [*(f"/{letter}/<>" for letter in "adhjpsu"), "/p/<>/live", "/p/<>/bingo", "/admin/"]
    paths += ["/healthz", "/readyz", "/metrics", "/api/v1/docs", "/api/v1/openapi.json"]
    assert set(paths) <= set(offered["routes"]) | {"/admin/"}
    return {
        "commands": commands,
        "settings": [name for name in offered["settings"] if name in words],
        "paths": paths,
        "metrics": re.findall(r"\| `(bingo_\w+)", docs),
    }


def close_databases():
    from django.contrib.sessions.models import Session
    from django.db import connection

    Session.objects.all().delete()
    connection.close()
    for name in ("bingo.sqlite3", "broker.sqlite3"):
        with closing(sqlite3.connect(DATA / name, isolation_level=None)) as database:
            if name == "broker.sqlite3":
                database.execute("DELETE FROM kombu_message WHERE NOT visible")
            database.execute("VACUUM")
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for file in DATA.glob("*.sqlite3-*"):
        file.unlink()


def write(name, value):
    (HERE / name).write_text(json.dumps(value, ensure_ascii=False) + "\n", encoding="utf-8")


def main():
    start_release()
    from games.models import Event
    from tests.harness.receiver import receiving

    api = Organiser("organiser@example.org")
    lists, games = save_lists_and_games(api)
    gala = plan_the_gala(api, games)
    at, events = f"events/{gala}", {"gala": gala}
    with receiving() as receiver:
        webhook = api.post("webhooks", {"url": f"{receiver.url}/bingo"})
        books = {"cards": 8, "per_book": 1, "cover": True, "seed": "gala"}
        orders = {"gala": api.order(f"{at}/orders", books)}
        shutil.copy(min((DATA / "mail").glob("*.eml")), HERE / "ready.eml")
        orders["top-up"] = api.order(f"{at}/top-up", {"cards": 4})
        orders["reprint"] = api.order(f"{at}/reprint", {"numbers": "2", "large_print": True})
        mail_over_smtp(api, gala)
        phones = play_the_gala(api, gala, orders)
        teach_a_class(api, games, orders)
        phones.append(play_on_phones_alone(api, games, orders))
        go_on_weekly(api, games, events, orders)
        end_some_orders(api, games, orders)
        events |= {name: api.event_of(orders[name]) for name in ("class", "phones", "pictures")}
        kept = {"base_url": BASE_URL, "token": api.token, "lists": lists, "games": games}
        kept |= {"events": events, "orders": orders, "phones": phones}
        kept["reprints"], kept["guest_pdf_url"] = keep_reprints(api, orders, gala)
        kept["scan_url"] = f"{BASE_URL}{Event.objects.get(pk=gala).scan_path}{phones[0]['card']}"
        kept["webhook"] = keep_the_webhook(api, webhook)
    answers, kept["digests"] = record_answers(api, lists, games, events, orders)
    write("answers.json", answers)
    write("export.json", record_export(api))
    write("openapi.json", api.get("openapi.json"))
    kept["other_account"] = open_another_account()
    kept["in_flight"], kept["owes_a_guest_mail"] = leave_work_in_flight(api, games)
    kept["repeats"] = api.repeats
    for file in (DATA / "mail").iterdir():
        if b"List-Unsubscribe" not in file.read_bytes():
            file.unlink()
    write("contents.json", kept)
    close_databases()
    run_commands()
    write("interface.json", documented_interface())


if __name__ == "__main__":
    main()
