"""Measures time and memory of the largest requests, on the embedded database, in this process.

Name one part to run only that: bodies, games, account, pictures or artwork.
A script may follow `games`.
"""

import io
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from bingo_site import startup
from games.core.printing import press
from games.core.printing.text import items, spot_check
from tests.harness import ICEBREAKER
from tests.harness.processes import clean_environment

WORDS = {
    "English": " ".join(ICEBREAKER).split(),
    "Hindi": ["किताब", "विद्यालय", "पर्वत", "स्त्री", "नदी", "शिक्षक", "और", "क्षेत्र", "हिन्दी", "में"],
    "Arabic": ["كتاب", "مدرسة", "جبل", "امرأة", "نهر", "معلم", "في", "مستشفى", "العربية", "على"],
    "Chinese": [chr(0x4E00 + n) + chr(0x4E00 + n * 7 % 3_000) for n in range(3_000)],
}
# The longest items fit only in the largest squares.
ROOMY = {"grid": 3, "paper": "a3"}


def longest_items(script: str) -> list[str]:
    choose = partial(random.Random(0).choices, WORDS[script], k=150)
    return [f"{n} {' '.join(choose())}"[:300].strip() for n in range(5_000)]


def megabytes(name: str) -> float:
    return int(re.search(rf"{name}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def measure(request) -> tuple[float, float, object]:
    """Returns the processor's seconds, the megabytes added at the peak, and the result."""
    Path("/proc/self/clear_refs").write_text("5")
    before, started = megabytes("VmRSS"), time.process_time()
    result = request()
    return time.process_time() - started, megabytes("VmHWM") - before, result


def report(name: str, request, status: int = 200) -> None:
    def answer_size() -> int:
        response = request()
        assert response.status_code == status, response.status_code
        return sum(map(len, response))

    seconds, memory, size = measure(answer_size)
    print(f"| {name} | {seconds:.2f} s | {memory:.0f} MB | {size / 1000:,.1f} kB |", flush=True)


class Organiser(Client):
    def __init__(self) -> None:
        from bingo_site.accounts.models import ApiToken, User

        self.user = User.objects.for_email("organiser@example.org")
        token = ApiToken.issue(self.user)
        super().__init__(headers={"Authorization": f"Bearer {token}", "Host": "localhost"})
        self.force_login(self.user)
        self.get("/lists/")

    def api(self, path: str, body: object):
        sent = body if isinstance(body, str) else json.dumps(body, ensure_ascii=False)
        return self.post(f"/api/v1/{path}", sent, "application/json")


def bodies(client: Organiser) -> None:
    print("| Body of `POST lists` | Time | Memory added | Answer |\n|---|---|---|---|")
    for name, body, status in [
        ("A million integers", '{"items": [' + "1," * 10**6 + "1]}", 413),
        ("Five million empty arrays", '{"items": [' + "[]," * 5 * 10**6 + "1]}", 413),
        ("90,000 integers", json.dumps({"items": [1] * 90_000}), 422),
        ("90,000 unknown keys", json.dumps(dict.fromkeys(range(90_000), 1)), 422),
        ("A name of 15 MB", json.dumps({"name": "a " * 7_500_000}), 422),
    ]:
        report(name, partial(client.api, "lists", body), status)


def games(client: Organiser) -> None:
    for script in sys.argv[2:] or WORDS:
        print(f"| 5,000 items in {script} | Time |\n|---|---|")
        time_a_game(client, longest_items(script))


def time_a_game(client: Organiser, texts: list[str]) -> None:
    from games.models import Deal, Event, Order, Round
    from tests.harness import broker

    def timed(name, request, *arguments, cached=False):
        if not cached:
            for cache in (press.press_for, items.typeset_items, spot_check.spot_check):
                cache.cache_clear()
        seconds, _, response = measure(partial(request, *arguments))
        assert response.status_code < 400, (name, response.text)
        print(f"| {name} | {seconds:.2f} s |", flush=True)
        return response

    words = timed("Save the list", client.api, "lists", {"name": "Long", "items": texts}).json()
    timed(
        "Read it as pasted text",
        client.post,
        "/lists/read",
        {"text": "\n".join(texts), "separator": "lines"},
    )
    timed("Open it in the editor", client.get, f"/lists/{words['id']}")
    game = timed("Save a game", client.api, "games", {"list_id": words["id"], **ROOMY}).json()["id"]
    form = {"game": "words", "word_list": words["id"], "first_column": "1-9", **ROOMY}
    form |= {"theme": "classic", "logo_place": "header"}
    assert "data:image" in timed("Preview", client.post, "/games/preview", form).text
    timed(
        "Preview, next keystroke", client.post, "/games/preview", form | {"title": "A"}, cached=True
    )
    for part in ("sample", "advice", "forecast"):
        timed(part.title(), client.get, f"/games/{game}/{part}", {"cards": 10, "rounds": 100})
    body = {"game_id": game, "cards": 10, "rounds": 100}
    timed("Check an order", client.api, "orders/check", body)
    broker.lose_messages()
    order = timed("Place it", client.api, "orders", body).json()["id"]
    print(f"| Worker: deal, and typeset every item | {measure(broker.deliver_waiting)[0]:.2f} s |")
    assert Event.objects.get().deal.manifest_key
    # The PDFs are left out, since no request that follows needs them.
    Order.objects.update(status=Order.Status.READY)
    Deal.objects.update(is_ready=True)
    timed("Top up", client.api, f"orders/{order}/top-up", {"cards": 10})
    timed("Reprint", client.api, f"orders/{order}/reprint", {"numbers": "1-1000"})
    timed("Game night page", client.get, Event.objects.get().get_absolute_url())
    screen = f"/h/{Order.objects.get(pk=order).event.host_token}"
    timed("Caller's screen", client.get, screen)
    Round.objects.update(called=list(range(1, 5_000)))
    timed("Caller's screen, 4,999 calls made", client.get, screen)
    timed("Check a claim", client.get, f"{screen}/claim", {"card": 1})
    client.delete(f"/api/v1/orders/{order}")


def account(client: Organiser) -> None:
    from tests.harness.library import saved_list

    texts = longest_items("English")
    for number in range(200):
        saved_list(client.user, f"List {number}", texts)
    print("| With 200 lists of 1.5 MB | Time | Memory added | Answer |\n|---|---|---|---|")
    for name, path in {
        "The lists page": "/lists/",
        "A search that finds nothing": "/lists/?q=hazelnut",
        "A search that finds them all": "/lists/?q=4999",
        "The form for a new game": "/games/new",
        "`GET lists?limit=200`": "/api/v1/lists?limit=200",
        "The account's export": "/accounts/export",
    }.items():
        report(name, partial(client.get, path))
    confirmed = {"email": client.user.email}
    report("Deleting the account", partial(client.post, "/accounts/delete", confirmed), 302)


def square_png(side: int) -> bytes:
    Image.new("RGBA", (side, side), (200, 0, 0, 128)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def pictures(client: Organiser) -> None:
    png = square_png(7_700)

    def upload(uploader: Organiser) -> int:
        files = {"files": SimpleUploadedFile("large.png", png)}
        return uploader.post("/api/v1/lists/pictures", files).status_code

    print("| PNGs of 59 megapixels at once | Time | Memory added |\n|---|---|---|")
    # The second round reuses the first's memory, so both are measured from here.
    at_rest = megabytes("VmRSS")
    for count in (1, 6):
        uploaders = [Organiser() for _ in range(count)]
        with ThreadPoolExecutor(count) as pool:
            seconds, _, statuses = measure(lambda: set(pool.map(upload, uploaders)))  # noqa: B023
        assert statuses == {201}
        print(f"| {count} | {seconds:.2f} s | {megabytes('VmHWM') - at_rest:.0f} MB |")


def artwork(client: Organiser) -> None:
    # Another process draws it, so that this one's peak is the upload's alone.
    with ProcessPoolExecutor(1) as pool:
        file = SimpleUploadedFile("large.png", pool.submit(square_png, 7_000).result())
    at_rest = megabytes("VmRSS")
    seconds, _, page = measure(
        lambda: client.post("/games/uploads/background", {"background_file": file})
    )
    assert "kept_background" in page.text
    print("| Artwork | Time | Memory added |\n|---|---|---|")
    print(f"| A PNG of 49 megapixels | {seconds:.2f} s | {megabytes('VmHWM') - at_rest:.0f} MB |")


PARTS = {part.__name__: part for part in (bodies, games, account, pictures, artwork)}


@contextmanager
def site_in_this_process() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        environment = clean_environment(BINGO_DATA_DIR=folder)
        os.environ.clear()
        os.environ.update(environment)
        startup.load_django()
        startup.migrate()
        startup.create_broker()
        yield


def main() -> None:
    if not sys.argv[1:]:
        for name in PARTS:
            subprocess.run([sys.executable, "-m", __spec__.name, name], check=True)
            print()
        return
    with site_in_this_process():
        PARTS[sys.argv[1]](Organiser())


if __name__ == "__main__":
    main()
