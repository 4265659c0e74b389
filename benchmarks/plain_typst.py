"""The fastest peer sets 5x5 word cards as a Typst table, one a page, which are only shuffled.

Usage: python plain_typst.py LIST CARDS OUT.pdf
"""

import json
import random
import sys
from pathlib import Path

import typst

TEMPLATE = b"""
#set page(paper: "a4", margin: 40pt)
#set text(size: 14pt)
#for (index, squares) in json(bytes(sys.inputs.cards)).enumerate() {
  pagebreak(weak: true)
  align(center, text(24pt)[BINGO])
  table(columns: (103pt,) * 5, rows: 103pt, align: center + horizon, ..squares)
  [Card #(index + 1)]
}
"""


def main(list_path: str, count: str, out: str) -> None:
    items = Path(list_path).read_text(encoding="utf-8").splitlines()
    drawn = (random.sample(items, 24) for _ in range(int(count)))
    cards = json.dumps([[*squares[:12], "FREE", *squares[12:]] for squares in drawn])
    typst.compile(TEMPLATE, output=out, sys_inputs={"cards": cards}, ignore_system_fonts=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
