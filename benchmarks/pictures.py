"""Times 500 cards from 50 photos, beside 500 from 50 words, and beside those with QR codes."""

import io
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from tests.harness import ICEBREAKER
from tests.harness.processes import wait_for
from tests.harness.sites import embedded_site, full_site

CARDS, PHOTOS, RUNS = 500, 50, 7


def photo(seed):
    """Twelve megapixels, with detail at the scale that survives in print."""
    coarse = np.random.default_rng(seed).integers(256, size=(300, 400, 3), dtype=np.uint8)
    file = io.BytesIO()
    Image.fromarray(coarse).resize((4_000, 3_000), Image.Resampling.BILINEAR).save(
        file, "JPEG", quality=85
    )
    return file.getvalue()


def order(site, game):
    started = time.perf_counter()
    path = f"orders/{site.api('orders', {'game_id': game, 'cards': CARDS})['id']}"
    files = wait_for(lambda: site.api(path)["files"], "the order", every=0.03)
    return time.perf_counter() - started, files[0]["bytes"]


def main():
    photos = {f"Photo {number}.jpg": photo(number) for number in range(PHOTOS)}
    print("| Configuration | Upload | Words | Photos | Their PDF | Words with QR codes |")
    print("|---|---|---|---|---|---|")
    for name, start in [("Embedded", embedded_site), ("Full", full_site)]:
        with tempfile.TemporaryDirectory() as folder, start(Path(folder)) as site:
            games = [site.game(ICEBREAKER[:PHOTOS]), site.game(ICEBREAKER[:PHOTOS], qr_code=True)]
            started = time.perf_counter()
            album = site.upload("lists/pictures", photos)
            upload = time.perf_counter() - started
            games.append(site.api("games", {"list_id": album["id"]})["id"])
            runs = [[order(site, game) for _ in range(RUNS)] for game in games]
        plain, coded, pictured = (statistics.median(run[0] for run in each) for each in runs)
        size = runs[2][0][1] / 1e6
        print(
            f"| {name} | {upload:.1f} s | {plain:.2f} s | {pictured:.2f} s "
            f"| {size:.1f} MB | {coded:.2f} s |"
        )


if __name__ == "__main__":
    main()
