"""Another account asks for all that is slow at once, while a hall plays."""

import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from PIL import Image
from urllib3 import encode_multipart_formdata

from tests.harness import numbered_items
from tests.harness.pictures import photo
from tests.harness.sites import fetch

AT_ONCE = 8


def prepare(site):
    """Returns the function that does it."""
    own = replace(site)
    own.token = site.new_token("busy@example.org")
    signed = {"Authorization": f"Bearer {own.token}"}
    event = own.api(
        "events", {"name": "A", "rounds": [{"game_id": own.game(numbered_items(1_000))}]}
    )
    at = f"events/{event['id']}"
    guests = own.api(f"{at}/players", {"players": [{"name": f"G{n}"} for n in range(AT_ONCE)]})
    own.finished(own.api(f"{at}/orders", {"cards": 20_000, "on_phones": True}))

    # This is a few kilobytes as a file, and 56 million pixels to decode.
    Image.new("1", (7_500, 7_500)).save(vast := io.BytesIO(), "PNG")
    refused = [("files", (f"{n}.png", vast.getvalue())) for n in range(2)] + [
        ("files", ("a.png", b""))
    ]
    honest = [("files", (f"{n}.jpg", photo(n, (4_000, 3_000)))) for n in range(25)]
    uploads = [encode_multipart_formdata(files) for files in (refused, honest)]
    requests = [
        *(
            (f"{site.url}/api/v1/lists/pictures", body, signed | {"Content-Type": kind})
            for body, kind in uploads
        ),
        (f"{site.url}/api/v1/{at}/calling-cards", None, signed),
        (f"{site.url}/api/v1/{at}/manifest", None, signed),
    ] * AT_ONCE + [(guest["pdf_url"], None, {}) for guest in guests["items"]]

    def ask(request):
        try:
            with fetch(*request) as answer:
                answer.read()
                assert answer.status in (200, 201, 422, 429, 503), answer.status
        except TimeoutError:
            pass

    def run():
        with ThreadPoolExecutor(len(requests)) as pool:
            list(pool.map(ask, requests))

    return run
