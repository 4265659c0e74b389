"""A plan is all of an order but its seed. The site, the API and the commands all check it here."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import IO, Any, Self

import numpy as np

from games.core.cards.capacity import check_counts, warnings_for
from games.core.cards.dealing import deal_programme, top_up
from games.core.cards.draw_methods import CannotScreen
from games.core.cards.kinds import rules_of
from games.core.cards.manifest import NO_NAMES, Cards, Manifest, Names
from games.core.cards.programme import (
    LONGEST_PRIZE_NAME,
    PrintOptions,
    Prize,
    Programme,
    RoundGame,
    blamed_on_round,
    decks_of,
    said_of_rounds,
)
from games.core.cards.ranges import expand, select_cards
from games.core.cards.rounds import ONE_ROUND, Banner
from games.core.cards.rules import Setup
from games.core.language import gettext as _
from games.core.language import translated
from games.core.play import screening
from games.core.play.patterns import DEFAULT_PRIZES, prizes_for, prizes_of, unused_columns
from games.core.printing.design import Design
from games.core.printing.glance import press_at_a_glance
from games.core.printing.looks import RoundLook, ShownPrize
from games.core.printing.pages.cover_seal import PrintedSeal
from games.core.printing.pages.sheet_choice import plan_sheets
from games.core.printing.pages.tiling import Sheet, host_of
from games.core.printing.pages.volumes import (
    Book,
    Run,
    Volume,
    in_books,
    lay_out_book,
    run_of,
    runs_of_books,
    runs_of_laid_books,
    split_into_volumes,
)
from games.core.printing.press import Pictures, Press, press_for
from games.core.refusal import Refusal

# This counts each game of a programme once, and bounds the work of typesetting them all.
_MOST_ITEMS_IN_ALL = 20_000
# These changes to a design make its cards as easy to read as the paper allows.
LARGE_PRINT: dict[str, object] = {
    "large_print": True,
    "text_size": "fit",
    "font": "low-vision",
    "fill_page": True,
    "per_page": 1,
    # It is printed at home, where a page must be no larger than its paper.
    "bleed": "",
}


@dataclass(frozen=True)
class PlannedRound:
    setup: Setup
    design: Design
    banner: Banner = field(default_factory=Banner)
    prizes: tuple[Prize, ...] = tuple(map(Prize, DEFAULT_PRIZES))
    # The round then calls nothing that none of its prizes can use.
    skips_unused: bool = False


@dataclass(frozen=True)
class Plan:
    # In books, every round's design has the same paper, cards a page and cards a book.
    rounds: tuple[PlannedRound, ...]
    # Each round has so many cards.
    cards: int
    one_winner: bool = False
    options: PrintOptions = field(default_factory=PrintOptions)
    # A reprint deals nothing, and prints the cards with these numbers, such as "5, 10-20".
    reprint: str | None = None
    whole_books: bool = False
    # Where rounds lie differently on the page, this counts a reprint's cards in each round.
    reprinted_by_round: tuple[int, ...] = ()
    # Its called rounds are a sealed draw. Whoever keeps the secrets seals what `deal` returns.
    is_sealed: bool = False

    @classmethod
    def of_game(
        cls,
        setup: Setup,
        design: Design,
        cards: int,
        banners: tuple[Banner, ...] = ONE_ROUND,
        prizes: Sequence[str] = DEFAULT_PRIZES,
        one_winner: bool = False,
    ) -> Self:
        """Plans one game in every round."""
        unnamed = tuple(map(Prize, prizes))
        return cls(
            tuple(PlannedRound(setup, design, b, unnamed) for b in banners), cards, one_winner
        )

    @classmethod
    def of_manifest(cls, manifest: Manifest, cards: int) -> Self:
        """Plans more cards like those of a manifest."""
        rounds = tuple(
            PlannedRound(
                game.setup,
                Design.from_stored(game.design),
                game.banner,
                game.prizes or PlannedRound.prizes,
                bool(game.skipped_columns),
            )
            for game in manifest.programme
        )
        return cls(
            rounds, cards, manifest.one_winner, manifest.options, is_sealed=bool(manifest.seal)
        )

    def with_design(self, choices: Mapping[str, Any]) -> Self:
        """Changes the design of every round alike."""
        changed = {each.design: each.design.with_choices(choices) for each in self.rounds}
        return replace(
            self, rounds=tuple(replace(r, design=changed[r.design]) for r in self.rounds)
        )

    def reprinting(self, typed: str, manifest: Manifest) -> Self:
        ranges, whole_books = select_cards(typed, manifest)
        counts: list[int] = []
        if self.prints_rounds_apart:
            counts = np.bincount(manifest.numbered(expand(ranges)).rounds).tolist()
        return replace(
            self, reprint=ranges, whole_books=whole_books, reprinted_by_round=tuple(counts)
        )

    @cached_property
    def programme(self) -> Programme:
        games, stored = [], {each.design: each.design.to_stored() for each in self.rounds}
        for index, each in enumerate(self.rounds):
            with self._at_round(index):
                rules = rules_of(each.setup)
                patterns = prizes_for([prize.pattern for prize in each.prizes], rules)
                _check_prize_names(each.prizes)
            skipped = unused_columns(patterns, rules) if each.skips_unused else ()
            # The paths on a host's computer have no place in a manifest, which others may be given.
            setup = replace(each.setup, clips=()) if each.setup.clips else each.setup
            games.append(RoundGame(setup, each.banner, each.prizes, skipped, stored[each.design]))
        return tuple(games)

    @cached_property
    def looks(self) -> tuple[RoundLook, ...]:
        return tuple(
            RoundLook(
                game.rules, each.design.on_paper(), each.banner, self._shown(game, each.design)
            )
            for each, game in zip(self.rounds, self.programme, strict=True)
        )

    @cached_property
    def sheets(self) -> list[Sheet]:
        return plan_sheets(self.looks)

    @cached_property
    def book(self) -> Book:
        if self.options.fits_books or self.in_pads:
            return lay_out_book(self.looks, len(self.sheets[0].tiles), self.options.has_cover)
        cards = self.per_book * len(self.rounds)
        return Book(tuple(range(cards)), cards, cover_tiles=0, leaf=1)

    @property
    def title(self) -> str:
        return self.options.name or self.rounds[0].design.title

    @property
    def paper(self) -> str:
        """Names the first round's paper, which is also that of books and the caller's sheet."""
        return self.rounds[0].design.paper

    @property
    def language(self) -> str:
        return self.rounds[0].design.language

    @property
    def per_book(self) -> int:
        return self.rounds[0].design.per_book

    @property
    def in_pads(self) -> bool:
        return self.rounds[0].design.in_pads

    @property
    def has_calls(self) -> bool:
        return any(each.design.is_called for each in self.rounds)

    @property
    def has_sheet(self) -> bool:
        return self.has_calls and not self.is_sealed

    @property
    def prints_rounds_apart(self) -> bool:
        """Rounds of different games can share a page only in a book."""
        return not self.per_book and len({(r.setup, r.design) for r in self.rounds}) > 1

    @property
    def total(self) -> int:
        """Counts the cards that print."""
        return len(self._reprinted) or self.cards * len(self.rounds)

    @property
    def pages(self) -> int:
        return sum(volume.pages for volume in self.volumes())

    @property
    def books(self) -> int:
        return self.cards // self.per_book if self.per_book and not self.reprint else 0

    @property
    def as_books(self) -> bool:
        return bool(self.per_book) and (self.whole_books or not self.reprint)

    @property
    def pictures(self) -> set[str]:
        names = {
            name for each in self.rounds for name in (*each.setup.pictures, *each.design.pictures)
        }
        return (names | {self.options.logo}) - {""}

    @property
    def files(self) -> set[str]:
        """Names the pictures and the fonts that must be kept for the plan to print."""
        return self.pictures.union(*(each.design.font_files for each in self.rounds))

    def check(self, dealt: int = 0) -> list[str]:
        """Raises a `Refusal` for what can quickly be known to go wrong, or returns the warnings.

        A top-up follows cards that have been `dealt` already. Of a long list, only the items most
        likely to fail are typeset; `press` typesets them all.
        """
        return self.check_dealing(dealt) + self.printing_warnings(quick=True)

    def check_dealing(self, dealt: int = 0) -> list[str]:
        """Does the part of `check` that needs no typesetting."""
        for index, each in enumerate(self.rounds):
            with self._at_round(index):
                each.design.check()
        if self._reprinted:
            return []
        if self.is_sealed and self.one_winner:
            raise CannotScreen
        self._check_size()
        check_counts(self.programme, self.cards, dealt)
        if self.per_book and self.cards % self.per_book:
            message = _(
                "A book holds {n} cards of each round. Order a multiple of {n}, such as {cards:,}.",
                n=self.per_book,
                cards=self.cards + -self.cards % self.per_book,
            )
            raise Refusal("cards", message)
        for index, game in enumerate(self.programme if self.one_winner and not dealt else ()):
            with self._at_round(index):
                if not game.is_called:
                    message = _("Nobody calls this game, so it cannot keep to one winner a prize.")
                    raise Refusal("one_winner", message)
                screening.check_possible(game.setup, self.cards, prizes_of(game))
        a_round = self.cards + dealt // len(self.rounds)
        return [
            said_of_rounds(warning, self.programme, deck)
            for deck in decks_of(self.programme)
            for warning in warnings_for(self.rounds[deck[0]].setup, a_round, len(deck))
        ]

    def printing_warnings(self, quick: bool = False) -> list[str]:
        press = press_at_a_glance(self.looks, self.options) if quick else None
        found = (press or press_for(self.looks, self.options, quick=quick)).warnings
        return [said_of_rounds(text, self.programme, rounds) for text, rounds in found]

    def warnings_on_artwork(self, pictures: Pictures, quick: bool = False) -> list[str]:
        if not any(each.design.background for each in self.rounds):
            return []
        found = press_for(self.looks, self.options, quick=quick).warnings_on_artwork(pictures)
        return [said_of_rounds(text, self.programme, rounds) for text, rounds in found]

    def deal(
        self, seed: str, after: Manifest | None = None, avoid: Sequence[Manifest] = ()
    ) -> Manifest:
        """No card of the manifests to `avoid` comes again, while the lists allow."""
        if after:
            more = screening.top_up_screened if after.screened else top_up
            return more(after, self.cards, seed, avoid)
        manifest = deal_programme(self.programme, self.cards, seed, avoid)
        manifest = replace(manifest, options=self.options)
        return screening.screen(manifest) if self.one_winner else manifest

    def press(self) -> Press:
        return press_for(self.looks, self.options, quick=False)

    def volumes(self) -> list[Volume]:
        rounds = list(zip(self.looks, self.sheets, strict=True))
        if self.per_book:
            return split_into_volumes(self._runs_on_book_tiles())
        counts = (
            self.reprinted_by_round or [self.total] if self.reprint else [self.cards] * len(rounds)
        )
        runs = [run_of(count, *each) for count, each in zip(counts, rounds, strict=False)]
        return split_into_volumes(runs)

    def cards_in(self, volume: Volume, manifest: Manifest) -> Cards:
        """The manifest ends with the cards that this plan dealt, or holds those it reprints."""
        if self.reprint:
            cards = manifest.numbered(self._reprinted, "numbers")
        else:
            cards = manifest.cards[-self.total :]
        if self.reprinted_by_round:
            cards = cards[cards.rounds.argsort(kind="stable")]
        return (in_books(cards, self.per_book) if self.as_books else cards)[volume.cards]

    def print_volume(
        self,
        volume: Volume,
        manifest: Manifest,
        pictures: Pictures,
        file: IO[bytes],
        report: Callable[[int], object] = lambda cards: None,
        names: Names = NO_NAMES,
    ) -> None:
        cards = self.cards_in(volume, manifest)
        seal = PrintedSeal.of(manifest)
        self.press().print_cards(
            cards, volume.runs, pictures, file, report, self.as_books, names, seal
        )

    @cached_property
    def _reprinted(self) -> list[int]:
        return expand(self.reprint) if self.reprint else []

    def _runs_on_book_tiles(self) -> list[Run]:
        host, sheet, cards = host_of(self.looks), self.sheets[0], self.per_book * len(self.rounds)
        if not self.as_books:
            return [run_of(self.total, host, sheet)]
        if not (self.options.fits_books or self.in_pads):
            return runs_of_books(self.total // cards, cards, host, sheet)
        stacked = host.design.cut_and_stack
        return runs_of_laid_books(self.total // cards, self.book, len(sheet.tiles), stacked)

    def _shown(self, game: RoundGame, design: Design) -> tuple[ShownPrize, ...]:
        return tuple(
            ShownPrize(translated(each.label, design.language), each.prize, tuple(each.picture))
            for each in (prizes_of(game) if self.options.shows_prizes else ())
        )

    def _at_round(self, index: int) -> AbstractContextManager[None]:
        return blamed_on_round(index, self.rounds[index].banner.label, bool(self.options.name))

    def _check_size(self) -> None:
        games = {(each.setup, each.design) for each in self.rounds}
        if (items := sum(len(setup.items) for setup, _design in games)) > _MOST_ITEMS_IN_ALL:
            message = _(
                "A programme’s games hold up to {most:,} items in all, and these hold {items:,}. "
                "Shorten their lists, or split the event in two.",
                most=_MOST_ITEMS_IN_ALL,
                items=items,
            )
            raise Refusal("rounds", message)


def _check_prize_names(prizes: Sequence[Prize]) -> None:
    for prize in prizes:
        if len(prize.name) > LONGEST_PRIZE_NAME:
            message = _(
                "The prize “{name}…” is over {n} characters. Shorten it.",
                name=prize.name[:30],
                n=LONGEST_PRIZE_NAME,
            )
            raise Refusal("prizes", message)
