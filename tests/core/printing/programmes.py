"""Programmes such as a pub and a charity would print."""

import io
from dataclasses import replace

from games.core.cards.programme import PrintOptions, Prize
from games.core.cards.rounds import banners_for
from games.core.cards.rules import Setup
from games.core.lists.pictures import prepare
from games.core.plan import Plan, PlannedRound
from games.core.printing.design import Design
from tests.harness import ARTISTS, ICEBREAKER, TITLES, numbered_items
from tests.harness.pictures import logo, photo

SONGS = Setup(items=TITLES, second_lines=ARTISTS)
WORDS = Setup(items=tuple(ICEBREAKER), grid=4, free=False)
ALBUM = Setup(items=numbered_items(20), pictures=numbered_items(20), grid=4, free=False)
PICTURES = {name: prepare(name, photo(n, (80, 60))) for n, name in enumerate(ALBUM.items, 1)}
PICTURES["logo"] = prepare("logo.png", logo())
GALA = PrintOptions.of_programme(
    "St Anne’s Hospice Winter Bingo Night", "2026-12-12", "logo", has_cover=True
)
NO_COVER = replace(GALA, has_cover=False)


def game(setup, title="BINGO", skips_unused=False, **prizes):
    named = tuple(Prize(pattern.replace("_", "-"), name) for pattern, name in prizes.items())
    return PlannedRound(
        setup, Design(title), prizes=named or PlannedRound.prizes, skips_unused=skips_unused
    )


PUB = [
    game(SONGS, "Eighties", line="A round of drinks", full_house="£25 bar tab"),
    game(SONGS, "Eighties", corners="Crisps", two_lines="A bottle of wine", full_house=""),
    game(SONGS, "Floor fillers", x="Sunday lunch for two", full_house="£50 jackpot"),
]
CHARITY = [
    game(Setup("90"), line="£10", two_lines="£20", full_house="A Christmas hamper"),
    game(Setup("75"), skips_unused=True, corners="A spa day for two"),
    game(Setup("80"), line="Chocolates", full_house="Dinner at the Red Lion"),
    game(Setup("30"), "Speed bingo", full_house="A bottle of fizz"),
    game(WORDS, "Meet the room", line="Book token", frame="Theatre tickets"),
    game(ALBUM, "Picture round", postage_stamp="Teddy bear", full_house="A family zoo pass"),
    game(Setup("75"), kite="Garden voucher", plus="Afternoon tea", full_house="£50"),
    game(Setup("90"), line="£25", full_house="The £250 jackpot"),
]


def programme(rounds, cards=2, options=NO_COVER, labels=(), **design):
    banners = banners_for(len(rounds), labels)
    planned = tuple(replace(each, banner=b) for each, b in zip(rounds, banners, strict=True))
    return Plan(planned, cards, options=options).with_design(design)


def cards_pdf(plan, manifest):
    file = io.BytesIO()
    plan.print_volume(plan.volumes()[0], manifest, PICTURES, file)
    return file.getvalue()


def caller_pdf(plan, manifest):
    file = io.BytesIO()
    plan.press().print_caller_sheet(manifest, PICTURES, file)
    return file.getvalue()
