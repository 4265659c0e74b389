from types import SimpleNamespace

import pytest

from games.cards.dealing import deal
from games.plan import Plan
from games.printing.design import Design


@pytest.fixture
def printed(tmp_path):
    def run(setup, count, **design):
        press, manifest = Plan(setup, Design(**design), count).press(), deal(setup, count, "s33d")
        cards, caller = tmp_path / "cards.pdf", tmp_path / "caller.pdf"
        with cards.open("wb") as cards_file, caller.open("wb") as caller_file:
            press.print_cards(manifest.rounds[0].cards, cards_file)
            press.print_caller_sheet(manifest, caller_file)
        labels = [None, *map(str, manifest.rules.labels)]
        dealt = manifest.rounds[0].cards
        return SimpleNamespace(
            cards=cards,
            caller=caller,
            press=press,
            manifest=manifest,
            codes=dealt.codes.tolist(),
            squares=[[labels[v] for v in card.flat if v] for card in dealt.squares],
            calls=[labels[value] for value in manifest.rounds[0].calls],
        )

    return run
