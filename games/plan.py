"""A plan is all of an order but its seed. The site, the API and the commands all check it here."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import IO

from games.cards.capacity import check_count, warnings_for
from games.cards.dealing import deal, top_up
from games.cards.kinds import rules_of
from games.cards.manifest import Cards, Manifest
from games.cards.ranges import expand
from games.cards.rounds import ONE_ROUND, Banner
from games.cards.rules import Rules, Setup
from games.language import gettext as _
from games.play import screening
from games.play.patterns import DEFAULT_PRIZES, prizes_for
from games.printing.design import Design
from games.printing.press import Pictures, Press, press_for
from games.printing.volumes import Volume, in_printing_order, runs_of, split_into_volumes
from games.refusal import Refusal


@dataclass(frozen=True)
class Plan:
    setup: Setup
    design: Design
    # Each round has so many cards.
    cards: int
    banners: tuple[Banner, ...] = ONE_ROUND
    prizes: tuple[str, ...] = DEFAULT_PRIZES
    one_winner: bool = False
    # A reprint deals nothing, and prints the cards with these numbers, such as "5, 10-20".
    reprint: str | None = None
    whole_books: bool = False

    @cached_property
    def rules(self) -> Rules:
        return rules_of(self.setup)

    @property
    def total(self) -> int:
        """Counts the cards that print."""
        return len(self._reprinted) or self.cards * len(self.banners)

    @property
    def pages(self) -> int:
        return sum(volume.pages for volume in self.volumes())

    @property
    def books(self) -> int:
        per_book = self.design.per_book
        return self.cards // per_book if per_book and not self.reprint else 0

    @property
    def as_books(self) -> bool:
        return bool(self.design.per_book) and (self.whole_books or not self.reprint)

    @property
    def pictures(self) -> set[str]:
        return {*self.setup.pictures, self.design.logo} - {""}

    def check(self, dealt: int = 0) -> list[str]:
        """Raises a `Refusal` for what can quickly be known to go wrong, or returns the warnings.

        A top-up follows cards that have been `dealt` already. Of a long list, only the items most
        likely to fail are typeset; `press` typesets them all.
        """
        warnings = self.check_dealing(dealt)
        press = press_for(self.rules, self.design, self.banners, quick=True)
        return warnings + press.wording.warnings

    def check_dealing(self, dealt: int = 0) -> list[str]:
        """Does the part of `check` that needs no typesetting."""
        self.design.check()
        if self._reprinted:
            return []
        rounds, per_book = len(self.banners), self.design.per_book
        check_count(self.setup, self.cards, rounds, dealt)
        if per_book and self.cards % per_book:
            message = _(
                "A book holds {n} cards of each round. Order a multiple of {n}, such as {cards:,}.",
                n=per_book,
                cards=self.cards + -self.cards % per_book,
            )
            raise Refusal("cards", message)
        prizes = prizes_for(self.prizes, self.rules)
        if self.one_winner and not dealt:
            screening.check_possible(self.setup, self.cards, prizes)
        return warnings_for(self.setup, self.cards + dealt // rounds, rounds)

    def deal(self, seed: str, after: Manifest | None = None) -> Manifest:
        if after:
            more = screening.top_up_screened if after.screened else top_up
            return more(after, self.cards, seed)
        manifest = deal(self.setup, self.cards, seed, self.banners)
        manifest = replace(manifest, prizes=self.prizes, design=self.design.to_stored())
        return screening.screen(manifest) if self.one_winner else manifest

    def press(self) -> Press:
        return press_for(self.rules, self.design, self.banners)

    def volumes(self) -> list[Volume]:
        rounds = len(self.banners)
        if self.reprint and not self.as_books:
            runs = [self.total]
        else:
            runs = runs_of(self.total // rounds, rounds, self.rules, self.design)
        return split_into_volumes(runs, self.rules, self.design)

    def cards_in(self, volume: Volume, manifest: Manifest) -> Cards:
        """The manifest ends with the cards that this plan dealt, or holds those it reprints."""
        if self.reprint:
            cards = manifest.numbered(self._reprinted, "numbers")
        else:
            cards = manifest.cards[-self.total :]
        return (in_printing_order(cards, self.design) if self.as_books else cards)[volume.cards]

    def print_volume(
        self,
        volume: Volume,
        manifest: Manifest,
        pictures: Pictures,
        file: IO[bytes],
        report: Callable[[int], object] = lambda cards: None,
    ) -> None:
        cards = self.cards_in(volume, manifest)
        self.press().print_cards(cards, volume.runs, pictures, file, report, self.as_books)

    @cached_property
    def _reprinted(self) -> list[int]:
        return expand(self.reprint) if self.reprint else []
