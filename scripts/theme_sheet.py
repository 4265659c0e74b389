"""Draws docs/themes.jpg and docs/typefaces.png, with real cards from the press."""

import io
from itertools import cycle

import pypdfium2
from PIL import Image, ImageDraw, ImageFont

from games.core.cards.rules import Setup
from games.core.plan import Plan
from games.core.printing.design import Design
from games.core.printing.text.typefaces import PLAIN_TYPEFACE, TYPEFACES
from games.core.printing.themes.catalogue import OCCASION_THEMES, THEMES
from tests.harness import ICEBREAKER, ROOT

CARD_WIDTH, GAP, LABEL, COLUMNS = 330, 20, 34, 5
SHORT_WORDS = "cat dog sun hat map bed pig cup fox jam web zip van log net rug"
ANIMALS = "🐓 Rooster,🐸 Frog,🦀 Crab,🐘 Elephant,🦊 Fox,🐢 Tortoise,🦉 Owl,🐝 Bee,🦒 Giraffe"
SETUPS = [
    Setup(items=tuple(ICEBREAKER)),
    Setup("75"),
    Setup(items=tuple(ANIMALS.split(",")), grid=3),
    Setup(items=tuple(SHORT_WORDS.split()), grid=4),
]


def card(setup, **design):
    plan, file = Plan.of_game(setup, Design(**design), 1), io.BytesIO()
    plan.print_volume(plan.volumes()[0], plan.deal("sheet"), {}, file)
    page = pypdfium2.PdfDocument(file.getvalue())[0]
    return page.render(2 * CARD_WIDTH / page.get_width()).to_pil().reduce(2)


def sheet(cards):
    """Lays out the cards, each over the name by which it is chosen."""
    width, height = CARD_WIDTH + GAP, max(each.height for each in cards.values()) + LABEL + GAP
    rows = -(-len(cards) // COLUMNS)
    picture = Image.new("RGB", (COLUMNS * width + GAP, rows * height + GAP), "#e9e5de")
    font = ImageFont.truetype(TYPEFACES[PLAIN_TYPEFACE].path(), 20)
    for index, (name, each) in enumerate(cards.items()):
        x, y = GAP + index % COLUMNS * width, GAP + index // COLUMNS * height
        picture.paste(each, (x, y))
        middle = (x + CARD_WIDTH / 2, y + each.height + LABEL / 2)
        ImageDraw.Draw(picture).text(middle, name, "#222", font, anchor="mm")
    return picture


def main():
    themes = {
        name: card(setup, theme=name, title=f"{THEMES[name].label} Bingo")
        for name, setup in zip(OCCASION_THEMES | THEMES, cycle(SETUPS))
    }
    sheet(themes).save(ROOT / "docs" / "themes.jpg", quality=82, optimize=True)
    words = Setup(items=("again", "Quiz", "1984", "jolly", "Big Day", "7 × 8", *"agIl"), grid=3)
    faces = {
        name: card(words, theme="ink", paper="110x110mm", title=face.family, **fonts)
        for name, face in TYPEFACES.items()
        for fonts in [{"font": name, "title_font": name, "fill_page": True}]
    }
    sheet(faces).quantize(32).save(ROOT / "docs" / "typefaces.png", optimize=True)


if __name__ == "__main__":
    main()
