"""Measures processor time to read 5,000 items in each format, and what refusals cost."""

import io
import json
import re
import time
import timeit
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import docx

from games.core.guest_lists.checking import checked
from games.core.guest_lists.choices import Choices
from games.core.guest_lists.reading import read_guest_file
from games.core.lists.reading import read_file
from games.core.refusal import Refusal
from tests.core.lists.workbook_files import ods, xls, xlsx, zipped
from tests.harness import ICEBREAKER

ITEMS = [f"{ICEBREAKER[number % 75]} {number}" for number in range(5_000)]


def word_file() -> bytes:
    document, file = docx.Document(), io.BytesIO()
    for item in ITEMS:
        document.add_paragraph(item)
    document.save(file)
    return file.getvalue()


def lists() -> dict[str, bytes]:
    rows = [["Item"], *([item] for item in ITEMS)]
    return {
        "list.txt": "\n".join(ITEMS).encode(),
        "numbered, Windows-1252.txt": "\r\n".join(f"{n}. {i}" for n, i in enumerate(ITEMS)).encode(
            "cp1252"
        ),
        "three columns.csv": "\n".join(["Item,Odds,Note", *(f'"{i}",1,x' for i in ITEMS)]).encode(),
        "list.json": json.dumps([{"name": item} for item in ITEMS]).encode(),
        "list.yaml": "".join(
            f"- name: {json.dumps(i, ensure_ascii=False)}\n" for i in ITEMS
        ).encode(),
        "list.md": "".join(f"- {item}\n" for item in ITEMS).encode(),
        "list.docx": word_file(),
        "list.xlsx": xlsx(A=rows),
        "list.xls": xls(A=rows),
        "list.ods": ods(A=rows),
    }


def oversized() -> dict[str, bytes]:
    return {
        "5 MB of lines": b"word\n" * 2**20,
        "5 MB on one line": b"x" * 5 * 2**20,
        "280,000 items on one line": b", ".join(b"item %d" % n for n in range(280_000)),
        "5 MB of quotes": b'"' * 5 * 2**20,
        "5 MB of JSON": b"[" + b"[]," * 2**20 + b"[]]",
        "250,000 distinct items": b"\n".join(b"item %d" % n for n in range(250_000)),
        "A workbook that unpacks to 100 MB": zipped({"xl/a.xml": b" " * 100 * 2**20}),
        "A workbook of 100,000 rows": xlsx(A=[[f"item {n}"] for n in range(100_000)]),
    }


def guest_lists() -> dict[str, bytes]:
    def table(count: int, blanks: int) -> bytes:
        rows = [["Name", *(f"Phone {n}" for n in range(blanks)), "Table", "Email"]]
        rows += [[f"Guest {n}", *[""] * blanks, "Rose", f"{n}@example.org"] for n in range(count)]
        return "\r\n".join(",".join(f'"{cell}"' for cell in row) for row in rows).encode()

    card = "BEGIN:VCARD\nVERSION:3.0\nN:{0};Guest\nFN:Guest {0}\nEMAIL:{0}@example.org\nEND:VCARD\n"
    return {
        "1,000 in 3 columns": table(1_000, 0),
        "10,000 in 3 columns": table(10_000, 0),
        "1,000 in 90 columns": table(1_000, 87),
        "10,000 in 90 columns": table(10_000, 87),
        "10,000 vCards": "".join(map(card.format, range(10_000))).encode(),
    }


def read_guests(data: bytes) -> None:
    assert len(checked(read_guest_file("guests", data, Choices()).guests).guests) >= 1_000


def peak_megabytes() -> float:
    """It avoids getrusage, in which a process starts with the peak of its parent."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def refuse(data: bytes) -> tuple[float, float]:
    started = time.process_time()
    with suppress(Refusal):
        read_file("list", data)
        raise AssertionError("not refused")
    return time.process_time() - started, peak_megabytes()


def main() -> None:
    print("| 5,000 items as | Time |\n|---|---|")
    for name, data in lists().items():
        assert read_file(name, data).items == ITEMS
        read = partial(read_file, name, data)
        seconds = min(timeit.repeat(read, timer=time.process_time, number=1, repeat=5))
        print(f"| {name} | {seconds:.3f} s |")

    print("\n| Guests | Time |\n|---|---|")
    for name, data in guest_lists().items():
        times = timeit.repeat(
            partial(read_guests, data), timer=time.process_time, number=1, repeat=5
        )
        print(f"| {name} | {min(times):.2f} s |")

    print("\n| Refused | Time | Peak memory |\n|---|---|---|")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for name, data in oversized().items():
            seconds, memory = pool.submit(refuse, data).result()
            print(f"| {name} | {seconds:.2f} s | {memory:.0f} MB |")


if __name__ == "__main__":
    main()
