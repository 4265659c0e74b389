"""Measures the processor time of the game form's preview for a list of 200, in this process."""

import statistics
import time
from itertools import count, product

from django.core.files.uploadedfile import SimpleUploadedFile

from benchmarks.large_requests import Organiser, site_in_this_process
from benchmarks.pictures import photo
from tests.harness import ICEBREAKER
from tests.harness.forms import hidden_fields

ITEMS, RUNS = 200, 7
ENDINGS = ("", " twice", " this year", " as a child", " on holiday")


def milliseconds(client: Organiser, form: dict[str, object]) -> float:
    started = time.process_time()
    page = client.post("/games/preview", form).text
    assert "data:image" in page, page
    return 1000 * (time.process_time() - started)


def measure(client: Organiser) -> None:
    items = [item + ending for ending, item in product(ENDINGS, ICEBREAKER)][:ITEMS]
    words = client.api("lists", {"name": "Words", "items": items}).json()
    assert len(words["items"]) == ITEMS
    form = {"game": "words", "word_list": words["id"], "grid": 5, "free": "on"}
    form |= {"first_column": "1-9"}
    file = {"background_file": SimpleUploadedFile("art.jpg", photo(0))}
    artwork = hidden_fields(client.post("/games/uploads/background", file))
    # The first preview of a process loads the press.
    milliseconds(client, form | {"grid": 3})
    serial = count(1)
    print("| Design | First preview | Typing the title | Moving the grid |\n|---|---|---|---|")
    for name, design in [
        ("Classic", {}),
        ("Wedding", {"theme": "wedding"}),
        ("Artwork of 12 megapixels", artwork),
    ]:
        first = milliseconds(client, form | design)
        titles = [{"title": f"Party {next(serial)}"} for _ in range(RUNS)]
        # Each has a new size, so the whole list is typeset again.
        places = [{"grid_area": f"5,20,{90 - next(serial) / 4},70"} for _ in range(RUNS)]
        typing, moving = (
            statistics.median(milliseconds(client, form | design | change) for change in changes)
            for changes in (titles, places)
        )
        print(f"| {name} | {first:.0f} ms | {typing:.0f} ms | {moving:.0f} ms |")


def main() -> None:
    with site_in_this_process():
        measure(Organiser())


if __name__ == "__main__":
    main()
