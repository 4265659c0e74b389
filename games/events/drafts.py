"""Works out what an event's first order would print, from its games as they stand now."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from django.utils.translation import ngettext

from games.core.books import with_book_layout
from games.core.cards.capacity import DEFAULT_CARDS
from games.core.cards.draw_methods import SEALED
from games.core.cards.programme import PrintOptions, blamed_on_round
from games.core.cards.rounds import ONE_ROUND, Banner
from games.core.cards.rules import Setup
from games.core.corrections.applying import with_those_that_fit
from games.core.language import grouped
from games.core.plan import Plan
from games.core.printing.design import Design
from games.core.refusal import Refusal, blamed_on
from games.models import Event, Game, Player, Round


@dataclass(frozen=True)
class OrderChoices:
    # Each round has so many cards. Left out, there is a card or a book for each guest.
    cards: int | None = None
    per_book: int = 0
    cover: bool = False
    # Left out, these are the first game's paper, and whatever suits a book best.
    paper: str = ""
    per_page: int | None = None
    # Left out, books are in pads if the first game asks for that.
    pads: bool | None = None
    # Left out, these are as the event says.
    one_winner: bool | None = None
    draw_method: str | None = None
    on_phones: bool = False
    shows_prizes: bool = True
    fits_books: bool = True
    # Files and screens then bear the event's name, and otherwise the title on the cards.
    bears_name: bool = True
    # Every card then has a QR code, whatever its game says, so that the door can scan a book.
    qr_codes: bool = False


# The cards are then just as their game shows them.
AS_IN_THE_GAME = OrderChoices(shows_prizes=False, fits_books=False, bears_name=False)


@dataclass(frozen=True)
class Draft:
    """Holds an event that is about to be ordered for. It and its rounds may not be saved yet."""

    event: Event
    rounds: Sequence[Round]
    # The order is straight from this game.
    game: Game | None = None

    @classmethod
    def of_game(cls, game: Game, banners: Sequence[Banner] = ONE_ROUND) -> Self:
        event = Event(workspace_id=game.workspace_id, name=game.name, language=game.design.language)
        rounds = [
            Round(index=n, saved_game=game, prizes=game.prizes, label=b.label, colour=b.colour)
            for n, b in enumerate(banners)
        ]
        return cls(event, rounds, game)

    def plan(self, choices: OrderChoices) -> Plan:
        event, games, planned = self.event, dict[object, tuple[Setup, Design]](), []
        with blamed_on("rounds", "round_labels", "round_colours"):
            banners = Round.banners(self.rounds, event.language)
        for row, banner in zip(self.rounds, banners, strict=True):
            with blamed_on_round(row.index, row.label, wanted=not self.game):
                if (key := (row.saved_game_id or row.game_id, repr(row.corrections))) not in games:
                    games[key] = _game_of(row, choices)
            planned.append(replace(row.planned(*games[key]), banner=banner))
        logos = [event.logo, *(design.logo for _setup, design in games.values())]
        options = _options(event, choices, next(filter(None, logos), ""))
        guests = 0 if self.is_new else Player.objects.filter(event=event, is_guest=True).count()
        usual = event.one_winner and all(each.design.is_called for each in planned)
        one_winner = usual if choices.one_winner is None else choices.one_winner
        plan = Plan(tuple(planned), _cards(choices, guests), one_winner, options)
        is_sealed = (choices.draw_method or event.draw_method) == SEALED
        plan = replace(plan, is_sealed=is_sealed and plan.has_calls)
        plan = plan.with_design({"language": event.language})
        plan = plan.with_design({"name_line": True}) if guests else plan
        plan = plan.with_design({"qr_code": True}) if choices.qr_codes else plan
        return with_book_layout(
            plan, choices.per_book, choices.paper, choices.per_page, choices.pads
        )

    @property
    def is_new(self) -> bool:
        return not self.event.created_at


def _options(event: Event, choices: OrderChoices, logo: str) -> PrintOptions:
    options = PrintOptions(shows_prizes=choices.shows_prizes, fits_books=choices.fits_books)
    if choices.bears_name or choices.cover:
        day = event.date.isoformat() if event.date else ""
        options = replace(options, name=event.name, date=day, marks_first_draw=True)
    return replace(options, has_cover=True, logo=logo) if choices.cover else options


def _cards(choices: OrderChoices, guests: int) -> int:
    needed = guests * (choices.per_book or 1)
    if choices.cards is None:
        return needed or DEFAULT_CARDS
    if guests and choices.cards < needed:
        message = ngettext(
            "There is %(guests)s guest. Order at least %(cards)s, so that they have theirs.",
            "There are %(guests)s guests. Order at least %(cards)s, so that each has theirs.",
            guests,
        )
        raise Refusal("cards", message % {"guests": grouped(guests), "cards": grouped(needed)})
    return choices.cards


def _game_of(row: Round, choices: OrderChoices) -> tuple[Setup, Design]:
    if row.saved_game:
        saved = row.saved_game.setup(), row.saved_game.design.with_blanks_filled()
        return with_those_that_fit(*saved, row.carried_changes)
    assert row.game
    # The cards a page of a fitted book were chosen for all its rounds, and may not suit this game.
    was_fitted = row.game.design.per_book and choices.fits_books
    return row.game.setup, replace(
        row.game.design, per_page=None
    ) if was_fitted else row.game.design
