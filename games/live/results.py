"""Gathers what an event's page, its files and the API say of its results."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.core.play.patterns import title_of
from games.core.printing.sheets.results_sheet import Line, print_results
from games.core.spreadsheets import BYTE_ORDER_MARK, csv_lines
from games.models import Award, Event, Round, Winner
from games.models.owned import JustDeleted


@dataclass(frozen=True)
class AwardSummary:
    id: int
    event_id: UUID
    round: int
    label: str
    pattern: str
    prize: str
    cards: list[int]
    # Each card has its player's name here, or nothing.
    players: list[str]
    # It was awarded after so many calls.
    call: int
    awarded_at: datetime
    has_tickets: bool
    # Each card has its book's number here, or None.
    books: list[int | None]
    # Its cards were deleted or dealt again then.
    withdrawn_at: datetime | None
    # Its round has been started again.
    void: bool
    # By the calls as they now stand, its cards had won.
    holds: bool

    @property
    def title(self) -> str:
        return title_of(self.pattern, self.prize)

    @property
    def full_title(self) -> str:
        return " · ".join(filter(None, [self.label, self.title]))

    @property
    def remark(self) -> str:
        if self.void:
            return _("Void: the round was started again.")
        return "" if self.holds else _("The calls were corrected, and no longer bear this out.")

    def some_winners(self, most: int = 3) -> str:
        more = _("and %(n)s more") % {"n": len(self.cards) - most} if self.cards[most:] else ""
        return f"{', '.join(self.winners[:most])} {more}".strip()

    @property
    def winners(self) -> list[str]:
        if self.has_tickets:
            named, nameless = _("%(name)s (ticket %(n)d)"), _("Ticket %(n)d")
        else:
            named, nameless = _("%(name)s (card %(n)d)"), _("Card %(n)d")
        holders = map(holder_of, self.players, self.books)
        return [
            (named if holder else nameless) % {"name": holder, "n": card}
            for card, holder in zip(self.cards, holders, strict=True)
        ]


@dataclass(frozen=True)
class RoundResult:
    round: int
    label: str
    colour: str
    began_at: datetime | None
    calls_made: int
    awards: list[AwardSummary]
    withdrawn_at: datetime | None

    @property
    def name(self) -> str:
        return self.label or _("Round %(n)d") % {"n": self.round}


def holder_of(name: str, book: int | None) -> str:
    """Someone without a name knows the number on their cover better than that of the card."""
    return _("Book %(n)s") % {"n": book} if book and not name else name


def summary_of(award: Award) -> AwardSummary:
    winners = list(award.winners.all())
    return AwardSummary(
        award.pk,
        award.event_id,
        award.round.index + 1,
        award.round.label,
        award.pattern,
        award.prize,
        [winner.card for winner in winners],
        [winner.name for winner in winners],
        award.calls_made,
        award.created_at,
        award.round.game is not None and award.round.game.has_tickets,
        [winner.book for winner in winners],
        award.round.withdrawn_at,
        award.is_void,
        award.holds,
    )


def awards_of(event: Event) -> list[AwardSummary]:
    return _summaries(event.awards.all())


def valid_awards_of(event: Event) -> list[AwardSummary]:
    return _summaries(event.valid_awards)


def _summaries(awards: QuerySet[Award]) -> list[AwardSummary]:
    rows = awards.select_related("round").prefetch_related("winners", "round__game")
    return list(map(summary_of, rows))


def rounds_of(event: Event) -> list[RoundResult]:
    """Rounds whose cards were withdrawn come first. They stand alone until there are new cards."""
    rounds = list(withdrawn_rounds(event))
    rounds += event.rounds.all() if event.has_cards or not rounds else []
    awards = awards_of(event)
    return [
        RoundResult(
            each.index + 1,
            each.label,
            each.colour,
            each.began_at,
            len(each.called),
            [a for a in awards if (a.round, a.withdrawn_at) == (each.index + 1, each.withdrawn_at)],
            each.withdrawn_at,
        )
        for each in rounds
    ]


def withdrawn_rounds(event: Event) -> QuerySet[Round]:
    rounds = Round.with_withdrawn.filter(event=event).exclude(withdrawn_at=None)
    return rounds.order_by("withdrawn_at", "index")


def as_csv(event: Event) -> str:
    """Writes a row for each winning card, and for each new draw."""
    rows: list[list[object]] = [
        [
            *[
                "round",
                "label",
                "pattern",
                "prize",
                "card",
                "player",
                "call",
                "time",
                "note",
                "book",
                "email",
            ]
        ]
    ]
    winners = Winner.objects.filter(award__event=event)
    emails = {
        (pk, n): email for pk, n, email in winners.values_list("award", "card", "player__email")
    }
    for each in awards_of(event):
        said = [
            "void" if each.void else "",
            "" if each.holds else "not won by the corrected calls",
            f"shared by {len(each.cards)}" if each.cards[1:] else "",
        ]
        rows += (
            [
                each.round,
                each.label,
                each.pattern,
                each.prize,
                card,
                name,
                each.call,
                _iso(each.awarded_at),
                _note(said, each.withdrawn_at),
                book or "",
                emails.get((each.id, card)) or "",
            ]
            for card, name, book in zip(each.cards, each.players, each.books, strict=True)
        )
    for draw in event.draws.all():
        note = _note([f"draw {draw.draw}"], draw.withdrawn_at)
        rows.append([*[""] * 7, _iso(draw.drawn_at), note, "", ""])
    return BYTE_ORDER_MARK + csv_lines(rows)


def _note(said: list[str], withdrawn_at: datetime | None) -> str:
    deleted = f"cards withdrawn {_iso(withdrawn_at)}" if withdrawn_at else ""
    return "; ".join(filter(None, [*said, deleted]))


def as_pdf(event: Event) -> bytes:
    with translation.override(event.locale):
        return _sheet_of(event)


def _sheet_of(event: Event) -> bytes:
    day = date_format(event.date) if event.date else ""
    lines = [
        Line(event.name, 22, is_heading=True),
        Line(" · ".join(filter(None, [_("Results"), day])), is_quiet=True),
    ]
    for each in rounds_of(event):
        lines.append(Line(each.name, 14, 16, is_heading=True, colour=each.colour))
        began = (
            ngettext("Began %(time)s · %(n)d call", "Began %(time)s · %(n)d calls", each.calls_made)
            % {"time": _local(each.began_at), "n": each.calls_made}
            if each.began_at
            else _("Not played")
        )
        lines += [Line(began, 9, is_quiet=True), *_about_deletion(each.withdrawn_at)]
        for award in each.awards:
            when = _("call %(n)d, %(time)s") % {
                "n": award.call,
                "time": _local(award.awarded_at, "TIME_FORMAT"),
            }
            lines.append(Line(f"{award.title} · {when}", 11, 6, is_heading=True))
            lines += [Line(award.remark, 9)] if award.remark else []
            lines += (Line(winner, is_quiet=award.void) for winner in award.winners)
    for index, each_draw in enumerate(event.draws.all()):
        text = _("Draw %(n)d of the calls was made %(time)s.")
        lines.append(
            Line(
                text % {"n": each_draw.draw, "time": _local(each_draw.drawn_at)},
                9,
                0 if index else 16,
                is_quiet=True,
            )
        )
        lines += _about_deletion(each_draw.withdrawn_at)
    played = (event.rounds if event.has_cards else withdrawn_rounds(event)).first()
    if not (played and played.game):
        raise JustDeleted
    return print_results(event.name, lines, played.game.design)


def _about_deletion(withdrawn_at: datetime | None) -> list[Line]:
    if not withdrawn_at:
        return []
    text = _("Its cards were withdrawn on %(date)s.") % {
        "date": _local(withdrawn_at, "DATE_FORMAT")
    }
    return [Line(text, 9, is_quiet=True)]


def _iso(moment: datetime) -> str:
    return timezone.localtime(moment).isoformat(timespec="seconds")


def _local(moment: datetime, form: str = "DATETIME_FORMAT") -> str:
    return date_format(timezone.localtime(moment), form)
