"""Writes the report as a spreadsheet, and as a sheet to print."""

from collections.abc import Iterator
from decimal import Decimal

from django.http import HttpResponse
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.core.cards.ranges import as_ranges
from games.core.printing.sheets.results_sheet import Line, print_results
from games.core.spreadsheets import BYTE_ORDER_MARK, csv_lines
from games.live.results import local_time
from games.live.ticking import hours
from games.models import Event, Sale
from games.sales.report import Report
from games.sales.report_wording import sections_of
from games.web.downloads import attachment
from games.web.file_names import name_in
from games.web.time_zones import in_a_file

_COLUMNS = (
    "kind",
    "what",
    "who",
    "buyer",
    "count",
    "books",
    "call",
    "amount",
    "written",
    "time",
    "note",
)
_Row = dict[str, object]


def download(event: Event, extension: str) -> HttpResponse:
    with hours.in_its_zone(event):
        content = as_csv(Report(event)) if extension == "csv" else as_pdf(Report(event))
    return HttpResponse(
        content, headers=attachment(name_in(event.language, event.name, "report"), extension)
    )


def as_csv(report: Report) -> str:
    """A spreadsheet can add up `amount`. `written` has it as the event's language writes it."""
    money, rows = report.event.money, [*_totals(report), *_prizes(report), *_record(report)]
    for row in rows:
        if isinstance(amount := row.get("amount"), Decimal):
            row |= {"amount": Decimal(money.plain(amount)), "written": money.written(amount)}
    cells = ([("" if row.get(name) is None else row[name]) for name in _COLUMNS] for row in rows)
    return BYTE_ORDER_MARK + csv_lines([_COLUMNS, *cells])


def as_pdf(report: Report) -> bytes:
    event = report.event
    with translation.override(event.locale):
        day = date_format(event.date) if event.date else ""
        made = _("As it stood %(time)s") % {"time": local_time(timezone.now())}
        lines = [
            Line(event.name, 22, is_heading=True),
            Line(" · ".join(filter(None, [_("Report"), day, made])), is_quiet=True),
        ]
        for heading, rows in sections_of(report):
            lines.append(Line(heading, 14, 16, is_heading=True))
            for row in rows:
                lines.append(
                    Line(
                        row.what,
                        11,
                        3,
                        row.is_total,
                        figure=row.figure,
                        has_a_sequel=bool(row.detail),
                    )
                )
                lines += [Line(row.detail, 9, is_quiet=True)] if row.detail else []
    return print_results(event.name, lines, event.deal.plan.paper if event.deal else "a4")


def _totals(report: Report) -> Iterator[_Row]:
    amounts = {
        "takings": report.total.takings,
        "prizes paid": report.prizes_paid,
        "net": report.net,
    }
    yield from ({"kind": "total", "what": what, "amount": n} for what, n in amounts.items())
    counts = {
        "attendance": report.attendance,
        "books sold": report.total.books,
        "books not sold": len(report.stock.free),
    }
    yield from ({"kind": "total", "what": what, "count": n} for what, n in counts.items())
    yield {"kind": "total", "what": "first book", "books": report.first_book}
    yield {"kind": "total", "what": "last book", "books": report.last_book}
    for each in report.by_method:
        yield {"kind": "method", "what": each.name, "count": each.books, "amount": each.takings}
    for seller, methods in report.by_seller:
        for each in methods:
            own = {"count": each.books, "amount": each.takings}
            yield {"kind": "seller", "what": each.name, "who": seller.name, **own}


def _prizes(report: Report) -> Iterator[_Row]:
    for each in report.payments:
        yield {
            "kind": "prize",
            "what": each.prize,
            "who": each.player,
            "books": each.book,
            "call": each.won_on_call or each.award.call if each.award.is_called else None,
            "amount": each.amount,
            "time": in_a_file(each.award.awarded_at),
            "note": f"card {each.card} {each.award.remark}".strip(),
        }
    for raffle in report.raffles:
        drawn = {"kind": "raffle", "what": raffle.prize, "time": in_a_file(raffle.drawn_at)}
        yield from ({**drawn, "who": won.player, "books": won.number} for won in raffle.winners)


def _record(report: Report) -> Iterator[_Row]:
    for sale in report.record:
        yield {
            "kind": "void" if sale.voided_at else "sale",
            "what": sale.method,
            "who": sale.sold_by,
            "buyer": sale.buyer.name if sale.buyer else "",
            "count": len(sale.books),
            # A spreadsheet would take "1-3" for a date.
            "books": as_ranges(sale.books, " to "),
            "amount": sale.paid,
            "time": in_a_file(sale.sold_at),
            "note": _about_its_void(sale),
        }


def _about_its_void(sale: Sale) -> str:
    return f"voided {in_a_file(sale.voided_at)} by {sale.voided_by}" if sale.voided_at else ""
