"""Decides which calling cards an event needs. Rounds that call the same things share a deck."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.core.cards.manifest import Manifest
from games.core.cards.marking import NobodyCalls
from games.core.cards.ranges import as_ranges
from games.core.cards.rounds import Banner
from games.core.cards.sorting import alphabetical
from games.core.language import gettext as _
from games.core.language import translated
from games.core.printing.looks import RoundLook
from games.core.printing.pages.sheet_choice import plan_sheets
from games.core.printing.pages.tiling import Sheet


@dataclass(frozen=True)
class CallingDeck:
    """Holds what goes into one hat."""

    manifest: Manifest
    # These are the indices of the rounds that use it, and the look and sheet of the first.
    rounds: tuple[int, ...]
    look: RoundLook
    sheet: Sheet

    def __len__(self) -> int:
        return len(self.manifest.programme[self.rounds[0]].called_values)

    @property
    def banner(self) -> Banner:
        """A deck that several rounds share wears the colour of none of them."""
        return self.look.banner if len(self.rounds) == 1 else Banner()

    @property
    def names(self) -> list[str]:
        """Returns ways to say which rounds it is for, the fullest first. A lone round has none."""
        return [translated(name, self.look.design.language) for name in self._names()]

    def _names(self) -> list[str]:
        first, *others = (index + 1 for index in self.rounds)
        if not others:
            return [self.banner.label, _("Round {n}", n=first)] if self.banner.label else []
        if len(self.rounds) == len(self.manifest.programme):
            return [_("Every round")]
        return [
            " · ".join(self.manifest.programme[index].banner.label for index in self.rounds),
            _("Rounds {numbers}", numbers=as_ranges([first, *others])),
            _("Round {n} and {more} more", n=first, more=len(others)),
        ]

    def calls(self) -> list[tuple[int, str]]:
        """Returns each value and its clue in dictionary order, which betrays no calling order."""
        index, labels = self.rounds[0], self.look.rules.labels
        values = self.manifest.programme[index].called_values
        calls = [(value, self.manifest.clue(value, index)) for value in values]
        order = alphabetical([clue or labels[value - 1] for value, clue in calls])
        return [calls[place - 1] for place in order]


def calling_decks(manifest: Manifest, looks: Sequence[RoundLook]) -> list[CallingDeck]:
    """Takes a look for each round."""
    rounds_of: dict[object, list[int]] = {}
    for index, (look, game) in enumerate(zip(looks, manifest.programme, strict=True)):
        if not game.is_called:
            continue
        # An item with several clues has another in each round, so such a round has its own deck.
        own = index if any(len(clues) > 1 for clues in look.rules.clues) else None
        rounds_of.setdefault((look.rules, look.design, game.skipped_columns, own), []).append(index)
    if not rounds_of:
        raise NobodyCalls
    sheets = plan_sheets(looks)
    return [
        CallingDeck(manifest, tuple(rounds), looks[rounds[0]], sheets[rounds[0]])
        for rounds in rounds_of.values()
    ]
