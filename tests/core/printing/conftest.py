from types import SimpleNamespace

import pytest

from games.core.cards.rounds import ONE_ROUND
from games.core.plan import Plan
from games.core.printing.design import Design


@pytest.fixture
def printed(tmp_path):
    def run(setup, count, banners=ONE_ROUND, pictures=None, **design):
        plan = Plan.of_game(setup, Design(**design), count, banners)
        press, manifest = plan.press(), plan.deal("s33d")
        cards, caller = tmp_path / "cards.pdf", tmp_path / "caller.pdf"
        with cards.open("wb") as cards_file, caller.open("wb") as caller_file:
            plan.print_volume(plan.volumes()[0], manifest, pictures, cards_file)
            press.print_caller_sheet(manifest, pictures, caller_file)
        labels = [None, *map(str, manifest.programme[0].rules.labels)]
        dealt = manifest.cards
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
