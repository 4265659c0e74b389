"""Everything about an order but its seed. The site, the API and the commands all check it here."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import IO, Any

from games.cards.capacity import check_count, warnings_for
from games.cards.dealing import deal, top_up
from games.cards.kinds import rules_of
from games.cards.manifest import Manifest
from games.cards.ranges import numbers_in
from games.cards.rounds import ONE_ROUND, Banner
from games.cards.rules import Rules, Setup
from games.formats import FORMAT, require_known_format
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
    # In each round.
    cards: int
    banners: tuple[Banner, ...] = ONE_ROUND
    prizes: tuple[str, ...] = DEFAULT_PRIZES
    one_winner: bool = False
    # Numbers of cards that exist already, such as "5, 10-20". They print, and none are dealt.
    reprint: str | None = None

    @cached_property
    def rules(self) -> Rules:
        return rules_of(self.setup)

    @property
    def total(self) -> int:
        """How many cards print."""
        return len(self._reprinted) or self.cards * len(self.banners)

    @property
    def pages(self) -> int:
        return sum(volume.pages for volume in self.volumes())

    @property
    def books(self) -> int:
        per_book = self.design.per_book
        return self.cards // per_book if per_book and not self.reprint else 0

    @property
    def pictures(self) -> set[str]:
        return {*self.setup.pictures, self.design.logo} - {""}

    def check(self, dealt: int = 0) -> list[str]:
        """Raise a `Refusal` for all that can be known to go wrong, or return the warnings.

        A top-up or a reprint follows cards that have been `dealt` already.
        """
        return self.check_dealing(dealt) + self.press().wording.warnings

    def check_dealing(self, dealt: int = 0) -> list[str]:
        """The part of `check` that needs no typesetting."""
        self.design.check()
        if self._reprinted:
            if self._reprinted[0] < 1 or self._reprinted[-1] > dealt:
                message = _("These cards run from 1 to {last}. Choose among them.", last=dealt)
                raise Refusal("numbers", message)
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
        manifest = replace(manifest, prizes=self.prizes, design=asdict(self.design))
        return screening.screen(manifest) if self.one_winner else manifest

    def press(self) -> Press:
        return press_for(self.rules, self.design, self.banners)

    def volumes(self) -> list[Volume]:
        rounds = len(self.banners)
        cards = -(-self.total // rounds)
        runs = runs_of(cards, rounds, self.rules, self.design)
        # A reprint of whole books is laid out as books again. Odd cards simply follow one another.
        if self.reprint and not (
            self.design.per_book and self.total % (self.design.per_book * rounds) == 0
        ):
            runs = [self.total]
        return split_into_volumes(runs, self.rules, self.design)

    def print_volume(
        self,
        volume: Volume,
        manifest: Manifest,
        pictures: Pictures,
        file: IO[bytes],
        report: Callable[[int], object] = lambda cards: None,
    ) -> None:
        """The manifest is the one that this plan dealt; for a reprint, any that has the cards."""
        if self.reprint:
            cards = manifest.numbered(self._reprinted, "numbers")
        else:
            cards = manifest.cards[-self.total :]
        ordered = in_printing_order(cards, self.design)[volume.cards]
        self.press().print_cards(ordered, volume.runs, pictures, file, report)

    def to_dict(self) -> dict[str, Any]:
        return {"format": FORMAT} | asdict(self)

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> "Plan":
        require_known_format(saved, _("plan"))
        parts: dict[str, Any] = {
            "setup": Setup.from_dict(saved["setup"]),
            "design": Design(**saved["design"]),
            "banners": tuple(Banner(**banner) for banner in saved["banners"]),
            "prizes": tuple(saved["prizes"]),
        }
        return cls(**{name: saved[name] for name in saved if name != "format"} | parts)

    @cached_property
    def _reprinted(self) -> list[int]:
        return [] if self.reprint is None else numbers_in(self.reprint, "numbers")
