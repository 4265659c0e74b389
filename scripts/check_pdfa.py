"""Prints every theme, kind of artwork and kind of sheet, and has veraPDF check them as PDF/A-2b.

Usage: python -m scripts.check_pdfa [FOLDER]    The files are kept, if a folder is named.
"""

import io
import json
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from itertools import chain, cycle
from pathlib import Path
from typing import get_args

from PIL import Image

from games.core.cards.rounds import banners_for
from games.core.cards.rules import Setup
from games.core.language import LANGUAGES, speaking
from games.core.lists import artwork, pictures
from games.core.plan import LARGE_PRINT, Plan
from games.core.printing.design import Design
from games.core.printing.pages.cover_seal import PrintedSeal
from games.core.printing.sheets.calling_cards import CallingCardSize, print_calling_cards
from games.core.printing.sheets.calling_decks import calling_decks
from games.core.printing.sheets.poster import Poster, print_poster
from games.core.printing.sheets.results_sheet import Line, print_results
from games.core.printing.text.typefaces import TYPEFACES
from games.core.printing.themes.catalogue import THEMES
from games.core.text import one_line
from tests.core.printing.programmes import ALBUM, CHARITY, GALA, PICTURES, PUB, SONGS, programme
from tests.harness import HARD_TO_PRINT, ICEBREAKER
from tests.harness.fonts import font_named
from tests.harness.pictures import logo, photo, poster

WORDS, HARD = Setup(items=tuple(ICEBREAKER)), Setup(items=tuple(HARD_TO_PRINT))
# With the items that are hard to print, these cover every script and every built-in font.
SCRIPTS = "Բարեւ გამარჯობა નમસ્તે ਪੰਜਾਬੀ ಕನ್ನಡ മലയാളം ଓଡ଼ିଆ සිංහල తెలుగు ລາວ ខ្មែរ မြန်မာ ሰላም 𝑥∛∫ ⚀ ♪𝄞𝄽 3/4"
TITLES = ["R&B <live> ]]> (1) \\", "صباح الخير", "þÿ 🎉 早上好", "W" * 80]
# Cards refuse these, but an event can be renamed once they are printed.
EVENT_NAMES = [*TITLES, "a\0b\x1bc\r\n\x7f\x85\ufffe\uffff\ud800", "Long name " * 4_000]
SEAL = PrintedSeal("ab" * 32, ("cd" * 32,) * len(PUB))


def jpeg_in(mode):
    Image.open(io.BytesIO(photo(1))).convert(mode).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def sheets_of(name, plan, files=PICTURES, calling_cards=False):
    """Yields the name and the contents of each PDF that the plan makes."""
    manifest = plan.deal("pdfa")
    for volume in plan.volumes():
        plan.print_volume(volume, manifest, files, file := io.BytesIO())
        yield name + volume.suffix, file.getvalue()
    if plan.has_sheet:
        plan.press().print_caller_sheet(manifest, files, file := io.BytesIO())
        yield f"{name}-caller", file.getvalue()
    for size in get_args(CallingCardSize) if calling_cards else ():
        decks = calling_decks(manifest, plan.looks)
        print_calling_cards(decks, plan.title, size, files, file := io.BytesIO())
        yield f"{name}-calling-{size}", file.getvalue()


def game(setup, cards=2, **design):
    return Plan.of_game(setup, Design(**design), cards)


def poster_of(name, design, picture=None):
    words = ("Monday", "Doors at 7", "Jackpot £5", "within 9", "Scan", "£2", "Pay")
    return print_poster(Poster(name, *words, "https://bingo.example/r/abc"), design, picture)


def themes():
    for theme, setup in zip(THEMES, cycle([WORDS, Setup("75"), HARD, Setup("90")])):
        yield from sheets_of(theme, game(setup, 6, theme=theme), calling_cards=True)
        books = programme(
            CHARITY[1:4], options=GALA, theme=theme, per_book=1, per_page=4, bleed="3mm"
        )
        yield from sheets_of(f"{theme}-books", books)
        yield f"{theme}-poster", poster_of("Winter bingo", Design(theme=theme), PICTURES["logo"])


def uploads():
    kinds = {"png": logo(), "jpeg": photo(1), "cmyk": jpeg_in("CMYK"), "grey": jpeg_in("L")}
    kinds |= {"webp": photo(2, format="WEBP"), "pdf": poster()}
    for kind, data in kinds.items():
        files = {"art": artwork.prepare_background(kind, data)}
        width, height = artwork.size_of(files["art"])
        design = {"background": "art", "background_width": width, "background_height": height}
        if kind != "pdf":
            files |= {"logo": pictures.prepare(kind, data)}
            files |= {"sponsor": artwork.prepare_sponsor(kind, data)}
            design |= {"logo": "logo", "sponsor": "sponsor", "sponsor_text": "With thanks"}
        yield from sheets_of(f"artwork-{kind}", game(WORDS, bleed="3mm", **design), files)
    album = game(replace(ALBUM, pictures=("logo", *ALBUM.pictures[1:])))
    yield from sheets_of("pictures", album, calling_cards=True)
    yield from sheets_of("logo-in-the-middle", game(WORDS, logo="logo", logo_place="free"))


def text(folder):
    for typeface in TYPEFACES:
        yield from sheets_of(f"font-{typeface}", game(HARD, font=typeface, title_font=typeface))
    for index, name in enumerate(["Own-Regular", "a/b (c) #<>\0", "字体", "x" * 500]):
        (path := folder / f"own-{index}.ttf").write_bytes(font_named(name))
        yield from sheets_of(path.stem, game(HARD, font=str(path), title_font=str(path)))
    scripts = Setup(items=tuple(SCRIPTS.split()), grid=4)
    yield from sheets_of("scripts", game(scripts, 4, stack_fractions=True), calling_cards=True)
    # These take several fonts of each typeface.
    many = (*map(chr, range(0x4E00, 0x5100)), *map(chr, range(0x1F400, 0x1F4FD)))
    yield from sheets_of("many-symbols", game(Setup(items=many), 60))
    for index, title in enumerate(TITLES):
        yield from sheets_of(f"title-{index}", game(Setup("30"), title=title), calling_cards=True)
    for language in LANGUAGES:
        yield from sheets_of(f"language-{language}", game(Setup("75"), language=language))


def layouts():
    claims = {"qr_code": True, "claim_url": "https://bingo.example/c/"}
    clues = replace(WORDS, clues=tuple(f"Clue {n}?" for n in range(len(ICEBREAKER))))
    plans = {
        "qr-codes": game(Setup("75"), 8, per_page=4, cut_and_stack=True, **claims),
        "pads": game(WORDS, 8, per_page=4, per_book=1, pads=True),
        "large-print": game(WORDS).with_design(LARGE_PRINT),
        "icebreaker": game(WORDS, marking="players", name_line=True),
        "songs": game(SONGS, 6, per_page=3, cut_marks="dashed"),
        "smallest-paper": game(Setup("30"), paper="70x70mm"),
        "largest-paper": game(WORDS, paper="1200x1200mm", bleed="13mm"),
        "rounds": Plan.of_game(Setup("80"), Design(), 120, banners_for(3, ())),
        "volumes": game(Setup("30"), 2_001),
        "mixed-books": programme(CHARITY, options=GALA, per_book=1, per_page=4),
    }
    for name, plan in plans.items():
        yield from sheets_of(name, plan)
    yield from sheets_of("clues", game(clues), calling_cards=True)


def guests_book():
    """It is a reprint with a name, here of a sealed draw."""
    plan = programme(PUB, options=GALA, per_book=1, name_line=True)
    manifest = plan.deal("pdfa")
    plan, file = plan.reprinting("books 1", manifest), io.BytesIO()
    volume, names = plan.volumes()[0], {0: ("Zoë 李 مريم", "Table 4")}
    cards = plan.cards_in(volume, manifest)
    plan.press().print_cards(
        cards, volume.runs, PICTURES, file, as_books=True, names=names, seal=SEAL
    )
    yield "guest", file.getvalue()


def results_and_reports():
    for index, (name, language) in enumerate(zip(EVENT_NAMES, cycle(LANGUAGES))):
        heading = Line(one_line(name)[:80], 22, is_heading=True, colour="#1b7f5c")
        with speaking(language):
            yield f"results-{index}", print_results(name, [heading, *[Line("Card 5")] * 60], "a4")
            yield f"report-{index}", print_results(name, [heading, Line("Net", figure="£9")], "a4")
    for index, title in enumerate(TITLES):
        yield f"poster-{index}", poster_of(title, Design())


def faults_in(files):
    """Returns the rules that each file breaks, by its name."""
    command = [shutil.which("verapdf"), "--flavour", "2b", "--format", "json", *files]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
    faults = {file.name: ["veraPDF gave no verdict."] for file in files}
    for job in report["report"]["jobs"]:
        for result in job.get("validationResult", ()):
            name, rules = Path(job["itemDetails"]["name"]).name, result["details"]["ruleSummaries"]
            if result["compliant"]:
                del faults[name]
            else:
                faults[name] = [f"{rule['clause']}: {rule['description']}" for rule in rules]
    return faults


def check(folder):
    files = []
    kinds = themes(), uploads(), text(folder), layouts(), guests_book(), results_and_reports()
    for name, pdf in chain(*kinds):
        files.append(folder / f"{name}.pdf")
        files[-1].write_bytes(pdf)
    faults = faults_in(files)
    for name, rules in faults.items():
        print(name, *rules, sep="\n    ")
    print(f"{len(files) - len(faults)} of {len(files)} files pass as PDF/A-2b.")
    return bool(faults)


def main():
    if not shutil.which("verapdf"):
        sys.exit("veraPDF is not on PATH. docs/contributing.md says how to install it.")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(sys.argv[1] if sys.argv[1:] else temporary).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        sys.exit(check(folder))


if __name__ == "__main__":
    main()
