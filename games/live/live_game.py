"""Presents a game as it stands, for the caller's screen, the players' phones and the API."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from django.db import transaction
from django.utils.translation import gettext as _

from games.core.cards.manifest import CardMask, Cards, Manifest
from games.core.cards.manifest import Round as DealtRound
from games.core.cards.marking import BY_PLAYERS, NobodyCalls
from games.core.cards.ranges import expand
from games.core.cards.rules import BLANK, Lines, Rules
from games.core.cards.sorting import alphabetical
from games.core.language import ENGLISH
from games.core.play import entries
from games.core.play.claims import Verdict, find_card, first_calls, judge, name_of
from games.core.play.nicknames import NICKNAMES
from games.core.play.patterns import Pattern, pattern_for, prizes_of
from games.core.play.screening import squares_in_play
from games.core.play.stakes import Stake
from games.core.play.state import State, Unsealing
from games.core.printing.design import Design
from games.core.printing.pages.headings import heading_by_value, headings_of
from games.core.refusal import Refusal
from games.core.screens.items import ShownItem, shown_item
from games.events import in_play, old_cards
from games.live.music.sound import Sound
from games.live.record import Record
from games.models import Event, Round
from games.models.log import HOST, Actor
from games.models.owned import JustDeleted
from games.models.seal import path_of
from games.orders import manifests
from games.web.links import for_the_room


@dataclass(frozen=True)
class Call:
    """Holds a value as screens show it."""

    value: int
    # This names it in the manifest and the API. People are shown its lines.
    label: str
    lines: Lines
    # This is the heading of its column, where it can stand in only one.
    heading: str
    # This is its clue in the round being played.
    clue: str
    picture: str
    # A picture's name is then only that of its file, so people are never shown it.
    is_nameless: bool = False
    nickname: str = ""

    @property
    def spoken(self) -> str:
        return self.announced.name

    @property
    def announced(self) -> Lines:
        """A clue stands in for both lines, since either could give the answer away."""
        return Lines(self.clue) if self.clue else self.lines

    @property
    def in_a_square(self) -> ShownItem:
        return shown_item(self.lines)

    @property
    def on_a_screen(self) -> ShownItem:
        return shown_item(self.announced)


class LiveGame:
    """It shows the round being played, unless `at_round` has turned it to another."""

    def __init__(self, event: Event, by: Actor = HOST) -> None:
        self.by, self.is_locked = by, False
        self._about: Collection[int] = ()
        self.move_to(event)

    def move_to(self, event: Event) -> None:
        self.event, self.play, self.deal = event, event.play, event.ready_deal
        self.manifest: Manifest = manifests.cached(self.deal)
        vars(self).pop("record", None)
        self._turn_to(self.play.round_index)

    def _turn_to(self, index: int) -> None:
        self.index = index
        self.dealt: DealtRound = self.manifest.rounds[self.index]
        self.rules: Rules = self.dealt.rules
        self.design = Design.from_stored(self.dealt.game.design)
        for name in ("round", "in_play", "prizes", "_headings"):
            vars(self).pop(name, None)

    @property
    def marking(self) -> str:
        return self.design.marking

    @property
    def is_called(self) -> bool:
        return self.design.is_called

    @property
    def is_ticked_by_players(self) -> bool:
        return self.marking == BY_PLAYERS

    @property
    def has_nicknames(self) -> bool:
        """They are rhymes and puns, which work in English alone."""
        return bool(self.rules.strip) and self.event.language == ENGLISH

    def at_round(self, index: int) -> "LiveGame":
        other = copy(self)
        other._turn_to(index)
        return other

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Brings the game up to date under the event's lock, and saves its play at the end."""
        with transaction.atomic():
            self.move_to(self.event.lock())
            self.record, self.is_locked = Record(self.event, cards=self._about), True
            try:
                yield
            finally:
                self.is_locked = False
            self.play.save()

    def about(self, cards: Collection[int]) -> None:
        """Where players tick their own, the state then has the claims and finishes of these."""
        if not {*cards} <= {*self._about}:
            self._about = cards
            vars(self).pop("record", None)

    def log(self, entry: entries.Entry, **more: object) -> None:
        """This is the only way to change the state of play."""
        assert self.is_locked
        self.record.add(self.manifest, entry, self.by, **more)
        if not isinstance(entry, entries.CallEntry | entries.FinishClaimed | entries.FinishCounted):
            # It is read again when it is next needed, by when any new row has been saved.
            self.move_to(self.event)

    def set_for_round(self, **options: object) -> None:
        """Sets how the round is called and shown, which has no bearing on who wins."""
        row = self.record.rounds[self.index]
        if any(getattr(row, name) != value for name, value in options.items()):
            Round.objects.filter(pk=row.pk).update(**options)
            vars(row).update(options)

    @cached_property
    def record(self) -> Record:
        vars(self).pop("round", None)
        return Record(self.event, cards=self._about)

    @property
    def state(self) -> State:
        return self.record.state

    @cached_property
    def round(self) -> Round:
        """A player's card needs only this, and not the whole state."""
        if "record" in vars(self):
            return self.record.rounds[self.index]
        try:
            return Round.objects.defer("corrections").get(event=self.event.pk, index=self.index)
        except Round.DoesNotExist:
            raise JustDeleted from None

    @property
    def is_sealed(self) -> bool:
        return bool(self.dealt.commitment)

    @property
    def unsealing(self) -> Unsealing | None:
        return self.state.rounds[self.index].unsealing if self.is_sealed else None

    @property
    def awaits_text(self) -> bool:
        """The next call needs a secret that nobody has seen, and a text from the room."""
        if not (unsealing := self.unsealing):
            return self.is_sealed
        made = len(self.state.rounds[self.index].called)
        return unsealing.is_shown and len(unsealing.drawn) == made < self.calls_in_all

    @property
    def calls_in_all(self) -> int:
        return len(self.dealt.game.called_values)

    @property
    def fixed_in_play(self) -> str:
        """Unsealing fixes a round's cards in play, unless it ended before its first call."""
        unsealing = self.unsealing
        return (
            unsealing.in_play if unsealing and (unsealing.drawn or not unsealing.is_shown) else ""
        )

    @cached_property
    def in_play(self) -> CardMask | None:
        if self.fixed_in_play:
            return np.isin(self.manifest.cards.numbers, expand(self.fixed_in_play))
        return in_play.mask_of(self.event, self.manifest.cards)

    def is_in_play(self, card: int) -> bool:
        return self.in_play is None or bool(self.in_play[card - 1])

    @property
    def cards_in_play(self) -> int:
        return len(squares_in_play(self.dealt, self.in_play))

    @property
    def cards_key(self) -> str:
        """It changes when anyone's cards do, so that phones look again. A top-up changes none."""
        return f"{self.deal.pk}-{self.deal.edition}-{self.play.moves}"

    @property
    def handed_out(self) -> str | None:
        return in_play.handed_out(self.event)

    @property
    def is_sold_at_the_door(self) -> bool:
        return self.event.has_price and self.event.standing_sales.exists()

    @property
    def title(self) -> str:
        return self.manifest.options.name or self.design.title

    @property
    def checks_books(self) -> bool:
        """A book's number names a card only if the book has one for each round."""
        return self.manifest.per_book == 1

    @property
    def pictures(self) -> set[str]:
        """Names the pictures of every round."""
        games = self.manifest.programme
        return {name for game in games for name in (*game.rules.pictures, game.design["logo"])}

    @cached_property
    def prizes(self) -> list[Pattern]:
        return prizes_of(self.dealt.game)

    @property
    def prize(self) -> Pattern:
        return self.prizes[self.round.prize_index]

    @property
    def stake(self) -> Stake:
        return self.round.stake_of(self.prize.name)

    @property
    def headings(self) -> list[str]:
        return headings_of(self.rules, self.design)

    @property
    def has_qr_codes(self) -> bool:
        return any(game.design.get("qr_code") for game in self.manifest.programme)

    @property
    def host_url(self) -> str:
        return for_the_room(self.event.host_path)

    @property
    def proof_path(self) -> str:
        return path_of(self.manifest.seal)

    @property
    def join_url(self) -> str:
        return for_the_room(self.event.join_path)

    @property
    def can_have_sounds(self) -> bool:
        return self.is_called and not self.rules.has_numbers

    @property
    def plays_sounds(self) -> bool:
        chosen = self.round.plays_sounds
        return self.can_have_sounds and (self._has_artists if chosen is None else chosen)

    @property
    def rounds_with_sounds(self) -> list[int]:
        rounds = range(len(self.record.rounds))
        return [index for index in rounds if self.at_round(index).plays_sounds]

    @property
    def _has_artists(self) -> bool:
        return self.is_called and bool(self.rules.second_lines) and not self.rules.clues

    @property
    def sound(self) -> Sound:
        return Sound(**self.play.sound)

    @property
    def call_key(self) -> str:
        """Tells the latest call from every other."""
        called = self.round.called
        return f"{self.index}/{self.round.attempt}/{len(called)}/{called[-1] if called else 0}"

    @property
    def hides_calls(self) -> bool:
        """The room has to recognise a song, so its name shows only when the host reveals it."""
        is_music = self._has_artists or (self.plays_sounds and not self.rules.clues)
        return is_music if self.round.hides_calls is None else self.round.hides_calls

    @property
    def called_in_public(self) -> list[Call]:
        shown = set(self.round.revealed if self.hides_calls else self.round.called)
        return [self.call(value) for value in self.round.called if value in shown]

    @property
    def called(self) -> list[Call]:
        return [self.call(value) for value in self.round.called]

    def every_call(self) -> list[Call]:
        """Lists them in an order that says nothing of the calling order."""
        return self.sorted_calls(self.dealt.game.called_values)

    def sorted_calls(self, values: Iterable[int]) -> list[Call]:
        calls = [self.call(value) for value in sorted(values)]
        return [calls[place - 1] for place in alphabetical(["\n".join(c.announced) for c in calls])]

    def call(self, value: int) -> Call:
        if value == BLANK:
            return Call(BLANK, "", Lines(""), "", "", "")
        rules = self.rules
        return Call(
            value,
            str(rules.labels[value - 1]),
            rules.lines(value),
            self._headings.get(value, ""),
            self.manifest.clue(value, self.index) if self.is_called else "",
            rules.pictures[value - 1] if rules.pictures else "",
            bool(rules.pictures) and not self.design.captions,
            NICKNAMES[value - 1] if self.has_nicknames else "",
        )

    def claim(
        self, typed: str, pattern: str = "", calls: int | None = None
    ) -> tuple[Cards, Verdict]:
        """Judges a card by the calls made in this round, or by so many of the printed ones."""
        try:
            card = find_card(self.manifest, typed, self.play.round_index)
        except Refusal:
            old_cards.refuse_if_old(self.event, typed)
            raise
        if self.manifest.round_of(card).game.marking == BY_PLAYERS:
            raise NobodyCalls
        if calls is not None:
            called = first_calls(self.manifest, card, calls)
        elif card.rounds[0] == self.play.round_index:
            called = self.round.called
        else:
            message = _("%(card)s does not play now: it is for “%(own)s”, not “%(now)s”.")
            if (award := self.state.announced) and award.round_index == card.rounds[0]:
                message += " " + _(
                    "If it shares the last prize, undo that award and check it again."
                )
            own = self.manifest.banners[card.rounds[0]].label
            facts = {
                "card": name_of(card.numbers[0], self.manifest.round_of(card).rules),
                "own": own,
                "now": self.round.label,
            }
            raise Refusal("card", message % facts)
        own_round = self.manifest.round_of(card)
        prizes = {prize.name: prize for prize in prizes_of(own_round.game)}
        if not pattern:
            pattern = self.prize.name if self.prize.name in prizes else next(iter(prizes))
        prize = prizes.get(pattern) or pattern_for(pattern, own_round.rules)
        return card, judge(self.manifest, card, prize, called, self.in_play)

    @cached_property
    def _headings(self) -> dict[int, str]:
        return heading_by_value(self.rules, self.design)
