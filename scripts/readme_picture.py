"""Draws docs/picture.png, with real cards from the press."""

import base64
import io

import pypdfium2
from playwright.sync_api import sync_playwright

from games.core.cards.rules import Setup
from games.core.plan import Plan
from games.core.printing.design import Design
from games.core.starters import STARTERS
from tests.harness import ROOT
from tests.harness.browser import chromium_in

PAGE = """
<body style="margin:0; height:100vh; display:flex; align-items:center; justify-content:center;
             background:#f2eee8">
<style>
img {{ width:290px; margin:-5px; box-shadow:0 0 0 1px #0001, 0 10px 30px #0003 }}
img:nth-of-type(odd) {{ rotate:-2deg; translate:0 -14px }}
img:nth-of-type(even) {{ rotate:2deg; translate:0 18px }}
</style>
{cards}
"""


def first_page(pdf):
    return pypdfium2.PdfDocument(pdf)[0].render(1.5).to_pil()


def card(setup, design):
    plan, file = Plan.of_game(setup, design, 1), io.BytesIO()
    plan.print_volume(plan.volumes()[0], plan.deal("picture"), {}, file)
    return first_page(file.getvalue())


def ready_made(slug):
    return card(STARTERS[slug].setup, STARTERS[slug].design)


def image_tag(picture):
    file = io.BytesIO()
    picture.save(file, "PNG")
    return f'<img src="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}">'


def main():
    cards = [
        *map(ready_made, ["wedding", "animal-pictures", "halloween-pictures", "christmas"]),
        card(Setup("75"), Design(theme="gala", title="Charity Night")),
    ]
    with sync_playwright() as playwright:
        page = chromium_in(playwright).new_page(
            viewport={"width": 1_480, "height": 520}, device_scale_factor=1.25
        )
        page.set_content(PAGE.format(cards="".join(map(image_tag, cards))))
        page.screenshot(path=ROOT / "docs" / "picture.png")


if __name__ == "__main__":
    main()
