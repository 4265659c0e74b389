"""Writes an event's results as a spreadsheet, and as a sheet to print."""

from collections.abc import Iterator
from datetime import datetime

from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.core.printing.sheets.results_sheet import Line, print_results
from games.core.spreadsheets import BYTE_ORDER_MARK, csv_lines
from games.core.text import one_stop
from games.live.results import (
    RoundResult,
    awards_of,
    local_time,
    raffles_of,
    rounds_of,
    withdrawn_rounds,
)
from games.live.ticking import hours
from games.models import Event, Winner
from games.models.owned import JustDeleted
from games.web.time_zones import in_a_file


def as_csv(event: Event) -> str:
    """Writes a row for each winning card, each winner of a raffle and each new draw."""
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
                "amount",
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
            ""
            if each.holds
            else f"not won by the corrected {'calls' if each.is_called else 'ticks'}",
            f"shared by {len(each.cards)}" if each.cards[1:] else "",
            "consolation" if each.within is False else "",
        ]
        shares = each.shares or [""] * len(each.cards)
        rows += (
            [
                each.round,
                each.label,
                each.pattern,
                each.prize,
                card,
                name,
                each.call if each.is_called else "",
                in_a_file(each.awarded_at),
                _note(said, each.withdrawn_at),
                book or "",
                emails.get((each.id, card)) or "",
                share,
            ]
            for card, name, book, share in zip(
                each.cards, each.players, each.books, shares, strict=True
            )
        )
    for raffle in raffles_of(event):
        note = _note(
            [f"from {raffle.entrants}", "drawn again" * raffle.replaced], raffle.withdrawn_at
        )
        rows += (
            [
                "",
                "",
                "raffle",
                raffle.prize,
                w.card,
                w.player,
                "",
                in_a_file(raffle.drawn_at),
                note,
                w.book or "",
                "",
                "",
            ]
            for w in raffle.winners
        )
    for draw in event.draws.all():
        note = _note([f"draw {draw.draw}"], draw.withdrawn_at)
        rows.append([*[""] * 7, in_a_file(draw.drawn_at), note, "", "", ""])
    return BYTE_ORDER_MARK + csv_lines(rows)


def _note(said: list[str], withdrawn_at: datetime | None) -> str:
    deleted = f"cards withdrawn {in_a_file(withdrawn_at)}" if withdrawn_at else ""
    return "; ".join(filter(None, [*said, deleted]))


def as_pdf(event: Event) -> bytes:
    with translation.override(event.locale), hours.in_its_zone(event):
        return _sheet_of(event)


def _sheet_of(event: Event) -> bytes:
    day = date_format(event.date) if event.date else ""
    lines = [
        Line(event.name, 22, is_heading=True),
        Line(" · ".join(filter(None, [_("Results"), day, event.time_zone])), is_quiet=True),
    ]
    for each in rounds_of(event):
        lines.append(Line(each.name, 14, 16, is_heading=True, colour=each.colour))
        lines += [Line(_began(each), 9, is_quiet=True), *_about_deletion(each.withdrawn_at)]
        lines += _lines_of_awards(each)
    for raffle in raffles_of(event):
        lines += [
            Line(raffle.title, 14, 16, is_heading=True),
            Line(raffle.remark, 9, is_quiet=True),
        ]
        lines += _about_deletion(raffle.withdrawn_at)
        lines += (Line(str(winner), is_quiet=raffle.replaced) for winner in raffle.winners)
    for index, each_draw in enumerate(event.draws.all()):
        text = _("Draw %(n)d of the calls was made %(time)s.")
        lines.append(
            Line(
                one_stop(text % {"n": each_draw.draw, "time": local_time(each_draw.drawn_at)}),
                9,
                0 if index else 16,
                is_quiet=True,
            )
        )
        lines += _about_deletion(each_draw.withdrawn_at)
    played = (event.rounds if event.has_cards else withdrawn_rounds(event)).first()
    if not (played and played.game):
        raise JustDeleted
    return print_results(event.name, lines, played.game.design.paper)


def _began(result: RoundResult) -> str:
    if not result.began_at:
        return _("Not played")
    text = ngettext(
        "Began %(time)s · %(n)d call", "Began %(time)s · %(n)d calls", result.calls_made
    )
    facts = {"time": local_time(result.began_at), "n": result.calls_made}
    return (text if result.is_called else _("Began %(time)s")) % facts


def _lines_of_awards(result: RoundResult) -> Iterator[Line]:
    for title, finishes in result.finishes:
        yield Line(title, 11, 6, is_heading=True)
        for each in finishes:
            yield Line(f"{each.winners[0]} · {local_time(each.awarded_at)}", is_quiet=each.void)
    for award in () if result.finishes else result.awards:
        when = local_time(award.awarded_at, "TIME_FORMAT")
        if award.is_called:
            when = _("call %(n)d, %(time)s") % {"n": award.call, "time": when}
        yield Line(f"{award.title} · {when}", 11, 6, is_heading=True)
        yield from [Line(award.remark, 9)] if award.remark else []
        yield from (Line(winner, is_quiet=award.void) for winner in award.winners)


def _about_deletion(withdrawn_at: datetime | None) -> list[Line]:
    if not withdrawn_at:
        return []
    text = _("Its cards were withdrawn on %(date)s.") % {
        "date": local_time(withdrawn_at, "DATE_FORMAT")
    }
    return [Line(text, 9, is_quiet=True)]
