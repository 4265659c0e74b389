"""Sets every ready-made list in every theme at four a page, and names those that print badly.

It exits with 1 if a word is broken, or if a list's captions are under the size that they aim for.
Name themes to try only those.
"""

import sys
from collections import Counter

from games.core.plan import Plan
from games.core.printing.text.small_squares import LEAST_CAPTION
from games.core.printing.themes.catalogue import THEMES
from games.core.starters.reading import read_starter
from tests.harness import ROOT


def main() -> None:
    starters = list(map(read_starter, sorted(ROOT.glob("games/core/starters/*/*.toml"))))
    counts = Counter[str]()
    for theme in sys.argv[1:] or THEMES:
        for starter in starters:
            plan = Plan.of_game(starter.setup, starter.design, 4)
            press = plan.with_design({"theme": theme, "per_page": 4}).press()
            words = press.plates[0].card_text.words
            assert words
            is_small = starter.has_pictures and words.usual_size < LEAST_CAPTION
            counts.update(tried=1, broken=bool(words.broken), small=is_small)
            if words.broken or is_small:
                print(theme, starter.slug, f"{words.usual_size:.1f} pt", *words.broken, sep=" | ")
    print(dict(counts))
    sys.exit(bool(counts["broken"] or counts["small"]))


if __name__ == "__main__":
    main()
