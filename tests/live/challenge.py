"""A game that nobody calls, through the routes that its host and its players use."""

import io
import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from tests.harness import broker

ITEMS = [f"Thing {n}" for n in range(10, 30)]
TOP_ROW = [(0, 0), (0, 1), (0, 2)]
EVERY_SQUARE = [(row, column) for row in range(3) for column in range(3) if (row, column) != (1, 1)]
SECRET_PLACE = b"Our own back garden"


def photo_with_a_place(size=(2000, 1000)):
    """It was taken sideways, and says where."""
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, SECRET_PLACE.decode()
    exif.get_ifd(0x8825)[2] = (51.0, 30.0, 12.0)
    Image.new("RGB", size, "teal").save(
        file := io.BytesIO(), "JPEG", exif=exif, comment=SECRET_PLACE
    )
    return file.getvalue()


def game_of(api, **options):
    words = api.post("lists", {"name": "Things", "items": ITEMS}).json()["id"]
    return api.post("games", {"list_id": words, "grid": 3, **options}).json()["id"]


class Phone:
    def __init__(self, link, card):
        self.link, self.card, self.code = link, card["number"], card["code"]
        self.rows = card["rows"]

    def mark(self, row, column, marked=True, **proof):
        sent = {"card": self.card, "row": row, "column": column, "marked": marked, **proof}
        return Client().post(f"{self.link}/mark", sent, "application/json")

    def mark_all(self, squares, **proof):
        assert {self.mark(*square, **proof).status_code for square in squares} == {200}

    def send_photo(self, row, column, content, **fields):
        sent = {"card": self.card, "row": row, "column": column, **fields}
        return Client().post(
            f"{self.link}/mark", sent | {"photo": SimpleUploadedFile("a", content)}
        )

    def bingo(self, **fields):
        return Client().post(f"{self.link}/bingo", fields, headers={"Accept": "application/json"})

    def finish(self, squares=TOP_ROW, **proof):
        self.mark_all(squares, **proof)
        assert self.bingo().json()["won"]

    def get(self, path):
        return Client().get(f"{self.link}/{path}")

    @property
    def sheet(self):
        return self.get("sheet").json()["cards"][str(self.card)]


class Challenge:
    """Cards of 3×3, for a line and a full house. The first are on phones, and the rest on paper."""

    def __init__(self, api, *games, names=("Ann", "Bob", "Cy"), cards=6, **settings):
        rounds = [{"game_id": game} for game in games]
        self.api = api
        self.event = api.post("events", {"name": "Fair", "rounds": rounds, **settings}).json()
        self.at = f"events/{self.event['id']}"
        self.order = self.post("orders", {"cards": cards, "seed": "fair"}).json()
        broker.deliver_all()
        self.send("patch", "night", {"phones_from": 1, "phones_to": len(names), "asks_names": True})
        self.rounds = self.read("manifest")["rounds"]
        self.phones = [self.join(name, place) for place, name in enumerate(names)]

    @classmethod
    def of(cls, api, proof="none", **settings):
        return cls(api, game_of(api, marking="players", proof=proof), **settings)

    def join(self, name, place):
        link = Client().post(self.event["join_url"], {"name": name}).url
        return Phone(link, self.rounds[0]["cards"][place])

    def read(self, path, **query):
        return json.loads(self.api.get(f"{self.at}/{path}", **query).getvalue())

    def send(self, method, path, body=None):
        return self.api.send(method, f"{self.at}/{path}".rstrip("/"), body or {})

    def post(self, path, body=None):
        return self.send("post", path, body)

    def progress(self):
        return [(r["player"], r["marked"], r["patterns"]) for r in self.read("progress")["items"]]

    def press(self, action, **fields):
        """Returns the refusal that the host's page shows, if any."""
        host = Client(headers={"X-Requested-With": "fetch"})
        sent = {"do": action, "round": host.get(self.event["host_url"]).context["round_key"]}
        return host.post(self.event["host_url"], sent | fields).context["problem"]

    def screen(self):
        return Client().get(self.event["screen_url"]).text
