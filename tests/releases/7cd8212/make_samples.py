"""Made the files beside it, once, with the code of this release first on the path:

PYTHONPATH=checkout-of-7cd8212 python make_samples.py
"""

import hashlib
import io
import json
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

HERE = Path(__file__).resolve().parent
DATA, BASE_URL = HERE / "data", "http://localhost:8000"
SETTINGS = {"BINGO_DATA_DIR": str(DATA), "BINGO_BASE_URL": BASE_URL, "BINGO_KEEP_DAYS": "100000"}

TREES = """Oak Ash Elm Yew Fir Box Bay Lime Pine Plane Beech Birch Holly Hazel Larch Alder Aspen
    Cedar Maple Rowan Spruce Willow Walnut Poplar Cherry Laurel Linden Juniper Hawthorn Sycamore"""
SCRIPTS = ["Käse", "łódź", "नमस्ते", "שלום עולם", "مرحبا", "寿司", "🐓 El gallo", "=1+1", "<b>&</b>"]
SCRIPTS += ["a", "A", "A phrase that is long enough to wrap over several lines of its square"]
LISTS = {
    "plain": {"items": TREES.split()},
    "scripts": {"items": SCRIPTS, "keep_case": True},
    "clues": {
        "items": [str(7 * n) for n in range(1, 19)],
        "clues": [f"7 × {n}" for n in range(1, 19)],
    },
    "columns": {
        "items": TREES.split()[:15],
        "headings": [heading for heading in ("Park", "Wood", "Hedge") for _ in range(5)],
    },
}
# Between them, the games use every theme, paper and option. Each has its order's choices too.
GAMES = {
    "plain": ({"list": "plain", "title": "Trees", "qr_code": True}, {"cards": 6}),
    "scripts": (
        {"list": "scripts", "grid": 3, "free": False, "theme": "pebbles", "paper": "letter"}
        | {"sign_squares": True, "name_line": True, "prizes": ["101/010/101", "full-house"]},
        {"cards": 3, "rounds": 2, "round_labels": ["5a", "5b"], "round_colours": ["#aa3366"]},
    ),
    "clues": (
        {"list": "clues", "grid": 4, "theme": "picnic", "per_page": 4, "cut_and_stack": True}
        | {"subtitle": "The seven times table", "letters": "MATH"},
        {"cards": 8, "one_winner": True},
    ),
    "columns": ({"list": "columns", "theme": "elegant", "paper": "a5", "logo": True}, {"cards": 2}),
    "pictures": (
        {"list": "pictures", "grid": 3, "theme": "party", "captions": False, "per_page": 2}
        | {"logo": True, "logo_place": "free", "accent": "#225588"},
        {"cards": 2},
    ),
    "75": ({"game": "75", "free_text": "Yours", "paper": "legal", "theme": "ink"}, {"cards": 2}),
    "90": (
        {"game": "90", "first_column": "1-10", "prizes": ["line", "two-lines", "full-house"]},
        {"cards": 6, "rounds": 3, "per_book": 2},
    ),
    "80": ({"game": "80", "paper": "a3", "per_page": 6}, {"cards": 6}),
    "30": ({"game": "30"}, {"cards": 2}),
}


def start_release():
    os.environ.update(SETTINGS)
    # Mails and queued messages would otherwise bear this machine's name.
    socket.gethostname = socket.getfqdn = lambda *_: "localhost"
    from bingo_site import startup

    startup.load_django()
    startup.migrate()
    startup.create_broker()


class Organiser:
    def __init__(self):
        from django.test import Client

        from bingo_site.accounts.models import ApiToken, User

        user = User.objects.for_email("organiser@example.org")
        self.token = ApiToken.issue(user, "Samples")
        self.client = Client(headers={"Authorization": f"Bearer {self.token}", "Host": "localhost"})
        self.user, self.repeats = user, []

    def send(self, method, path, body=None, **options):
        response = getattr(self.client, method)(f"/api/v1/{path}", body, **options)
        assert response.status_code < 300, (path, response.content)
        return response

    def post(self, path, body=None, method="post", **options):
        return self.send(
            method, path, body or {}, content_type="application/json", **options
        ).json()

    def place(self, path, body=None):
        key = f"key-{len(self.repeats)}"
        order = self.post(path, body, headers={"Idempotency-Key": key})
        self.repeats.append({"path": path, "body": body or {}, "key": key, "order": order["id"]})
        return order["id"]

    def download(self, url):
        return self.client.get(urlsplit(url).path).getvalue()


def upload(name, content):
    file = io.BytesIO(content)
    file.name = name
    return file


def save_lists_and_games(api):
    from tests.harness.pictures import logo, photo

    lists = {name: api.post("lists", {"name": name} | body)["id"] for name, body in LISTS.items()}
    files = [upload(f"shape {n}.jpg", photo(n, (96, 72))) for n in range(9)]
    made = api.send("post", "lists/pictures", {"name": "pictures", "files": files})
    lists["pictures"], games = made.json()["id"], {}
    for name, (choices, _order) in GAMES.items():
        body = {key: value for key, value in choices.items() if key not in ("list", "logo")}
        body |= {"name": name, "list_id": lists.get(choices.get("list"))}
        games[name] = api.post("games", body)["id"]
        if "logo" in choices:
            api.send("post", f"games/{games[name]}/logo", {"file": upload("logo.png", logo())})
    gone = api.post("lists", {"name": "gone", "items": TREES.split()})["id"]
    games["without a list"] = api.post("games", {"list_id": gone})["id"]
    api.send("delete", f"lists/{gone}")
    for name in ("clues", "pictures"):
        api.post(f"lists/{lists[name]}/share")
    return lists, games


def place_settled_orders(api, games):
    from django.utils import timezone

    from games.models import Order
    from games.orders import lifecycle
    from tests.harness.broker import deliver_all

    orders = {}

    def order(name, path, body=None):
        orders[name] = api.place(path, body)
        deliver_all()

    for name, (_game, choices) in GAMES.items():
        order(name, "orders", {"game_id": games[name], "seed": name} | choices)
    order("top-up", f"orders/{orders['plain']}/top-up", {"cards": 2})
    order("second top-up", f"orders/{orders['plain']}/top-up", {"cards": 2})
    order("reprint", f"orders/{orders['plain']}/reprint", {"numbers": "2, 6-7", "paper": "a5"})
    order("top-up of books", f"orders/{orders['90']}/top-up", {"cards": 2})
    order("reprint of books", f"orders/{orders['90']}/reprint", {"numbers": "books 2"})
    order("expired", f"orders/{orders['pictures']}/again")
    Order.objects.filter(pk=orders["expired"]).update(expires_at=timezone.now())
    lifecycle.expire_overdue(timezone.now())
    for name, path, body in [
        ("cancelled", "orders", {"game_id": games["30"], "cards": 2}),
        ("cancelled top-up", f"orders/{orders['80']}/top-up", {"cards": 2}),
    ]:
        orders[name] = api.place(path, body)
        api.post(f"orders/{orders[name]}/cancel")
    orders["failed"] = api.place("orders", {"game_id": games["30"], "cards": 3})
    lifecycle.fail(Order.objects.get(pk=orders["failed"]), "It broke off.", timezone.now())
    deliver_all()
    api.send("delete", f"games/{games.pop('75')}")
    return orders


def reprint_of_withdrawn_cards(api, games):
    """The release let a reprint outlive the top-up whose cards it copied."""
    from tests.harness.broker import deliver_all

    def placed(path, body):
        order = api.post(path, body)["id"]
        deliver_all()
        return order

    first = placed("orders", {"game_id": games["30"], "cards": 2})
    more = placed(f"orders/{first}/top-up", {"cards": 2})
    reprint = placed(f"orders/{first}/reprint", {"numbers": "2-3"})
    api.send("delete", f"orders/{more}")
    placed(f"orders/{first}/top-up", {"cards": 2})
    return reprint


def keep_reprints(api, orders):
    from tests.harness.broker import deliver_all

    (HERE / "reprints").mkdir()
    numbers = {name: "books 1-2" if name == "90" else "1-2" for name in GAMES} | {"scripts": "3-4"}
    for name, wanted in numbers.items():
        reprint = api.post(f"orders/{orders[name]}/reprint", {"numbers": wanted})["id"]
        deliver_all()
        (file,) = api.send("get", f"orders/{reprint}").json()["files"]
        (HERE / "reprints" / f"{name}.pdf").write_bytes(api.download(file["url"]))
        api.send("delete", f"orders/{reprint}")
    return numbers


def play(api, orders):
    """Returns each phone's address, its cookies, and the number of the card that it shows."""
    from django.test import Client

    phones = []
    for name, calls in [("plain", 15), ("scripts", 4), ("pictures", 3)]:
        night = f"orders/{orders[name]}/night"
        join_url = api.post(night, {"phones_from": 1, "phones_to": 2}, "patch")["join_url"]
        for _ in range(calls):
            api.post(f"{night}/call")
        if name == "scripts":
            api.post(night, {"round": 2, "by_hand": True, "prize": "full-house"}, "patch")
            api.post(f"{night}/call", {"call": "Käse"})
        for _ in range(2 if name == "plain" else 1):
            phone = Client(headers={"Host": "localhost"})
            url = BASE_URL + phone.post(urlsplit(join_url).path).url
            card = phone.get(urlsplit(url).path).text.split('data-card="')[1].split('"')[0]
            cookies = {n: c.value for n, c in phone.cookies.items() if n != "csrftoken"}
            phones.append({"url": url, "card": card, "join_url": join_url, "cookies": cookies})
    return phones


def record_answers(api, lists, games, orders):
    paths = ["lists", "lists?q=oak", "games", *(f"games/{game}" for game in games.values())]
    files = [f"lists/{words}/export?format={f}" for words in lists.values() for f in ("txt", "csv")]
    paths += [f"lists/{words}" for words in lists.values()]
    pictures = api.send("get", f"lists/{lists['pictures']}").json()["pictures"]
    files += [f"lists/{lists['pictures']}/pictures/{name}" for name in pictures]
    for name, order in orders.items():
        paths += [f"orders/{order}", f"orders/{order}/files"]
        if name in [*GAMES, "expired", "reprint"]:
            ends = ["manifest", "night", "claim?card=2&calls=8&pattern=line"]
            paths += [f"orders/{order}/{end}" for end in ends]
            files.append(f"orders/{order}/manifest?format=csv")
    paths += [f"orders/{orders['plain']}/claim?card={card}" for card in (1, 9)]
    answers = {path: json.loads(api.send("get", path).getvalue()) for path in paths}
    return answers, {f: hashlib.sha256(api.send("get", f).getvalue()).hexdigest() for f in files}


def record_export(api):
    api.client.force_login(api.user)
    with zipfile.ZipFile(io.BytesIO(api.download("/accounts/export"))) as archive:
        parts = {
            name: json.loads(archive.read(f"{name}.json")) for name in ("lists", "games", "orders")
        }
    api.client.logout()
    return parts


def leave_work_in_flight(api, games):
    """An order at each point of its path, and a message in the broker for each task."""
    from django.utils import timezone

    from games.models import Mail, Step
    from games.orders import dispatch, leases
    from tests.harness.broker import deliver_all, deliver_waiting, lose_messages

    def order(game):
        return api.place("orders", {"game_id": games[game], "cards": 3})

    first = order("30")
    deliver_all()
    flying = {"mail owed": order("clues")}
    deliver_waiting()
    deliver_waiting()
    lose_messages()
    flying["half made"] = order("pictures")
    deliver_waiting()
    held = Step.objects.get(order=flying["half made"], kind="cards")
    leases.claim(held.pk, timezone.now())
    flying["not dealt"] = order("plain")
    flying["top-up"] = api.place(f"orders/{first}/top-up", {"cards": 3})
    flying["reprint"] = api.place(f"orders/{first}/reprint", {"numbers": "1-3"})
    dispatch.publish("bingo.send_mail", [{"job_id": Mail.objects.get(state="queued").pk}])
    dispatch.publish("bingo.forecast", [{"slot": "forecasting:1"}])
    dispatch.publish("bingo.sweep", [{}])
    return flying


def run_commands():
    (folder := HERE / "make").mkdir()
    (folder / "trees.txt").write_text("\n".join(TREES.split()))
    for options in [
        "trees.txt --cards 2 --rounds 2 --grid 4 --theme party --title Trees --one-winner line",
        "--after cards.json --cards 1",
        "--reprint cards.json --out cards.pdf",
    ]:
        command = [sys.executable, "-m", "bingo_site.cli", "make", "--json", "cards.json"]
        subprocess.run([*command, *options.split()], cwd=folder, check=True)
    described = subprocess.check_output([sys.executable, HERE / "describe_interface.py"])
    (HERE / "interface.json").write_bytes(described)


def close_databases():
    from django.db import connection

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
    from games.models import Night

    api = Organiser()
    lists, games = save_lists_and_games(api)
    orders = place_settled_orders(api, games)
    kept = {"base_url": BASE_URL, "token": api.token, "lists": lists, "games": games}
    kept |= {"orders": orders, "withdrawn_reprint": reprint_of_withdrawn_cards(api, games)}
    kept |= {"reprints": keep_reprints(api, orders), "phones": play(api, orders)}
    scan_path = Night.objects.get(order=orders["plain"]).scan_path
    kept["scan_url"] = f"{BASE_URL}{scan_path}{kept['phones'][0]['card']}"
    answers, kept["digests"] = record_answers(api, lists, games, orders)
    write("answers.json", answers)
    write("export.json", record_export(api))
    write("openapi.json", api.send("get", "openapi.json").json())
    mails = sorted((DATA / "mail").glob("*.eml"))
    shutil.copy(mails[0], HERE / "ready.eml")
    kept |= {"in_flight": leave_work_in_flight(api, games), "repeats": api.repeats}
    shutil.rmtree(DATA / "mail")
    write("contents.json", kept)
    close_databases()
    run_commands()


if __name__ == "__main__":
    main()
