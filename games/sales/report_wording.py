"""Lays the report out in words, for its page and its PDF alike."""

from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.core.language import grouped
from games.core.text import one_stop
from games.live.results import local_time
from games.models import Sale
from games.sales.report import Payment, Report, Total


class Row(NamedTuple):
    what: str
    figure: str = ""
    detail: str = ""
    is_total: bool = False


class Section(NamedTuple):
    heading: str
    rows: list[Row]


def sections_of(report: Report) -> list[Section]:
    written = report.event.money.written
    money = [
        Row(_("Takings"), written(report.total.takings), _how_they_came(report)),
        Row(_("Prizes paid"), written(report.prizes_paid), _not_counted(report)),
        Row(_("What is left"), written(report.net), is_total=True),
    ]
    methods = [
        Row(_method(t), written(t.takings), books_in_words(t.books)) for t in report.by_method
    ]
    sellers = [_seller(report, *each) for each in report.by_seller]
    prizes = [_payment(report, each) for each in report.payments]
    prizes += [Row(each.title, "", ", ".join(map(str, each.winners))) for each in report.raffles]
    sections = [
        Section(_("Money"), money),
        Section(_("People and books"), _people_and_books(report)),
        Section(_("Takings by method"), methods),
        Section(_("Takings by seller"), sellers),
        Section(_("Prizes"), prizes),
        Section(
            _("Voided sales, which count in no total"), [_void(report, s) for s in report.voids]
        ),
    ]
    return [each for each in sections if each.rows]


def books_in_words(count: int) -> str:
    return ngettext("%(shown)s book", "%(shown)s books", count) % {"shown": grouped(count)}


def _how_they_came(report: Report) -> str:
    other, written, price = report.at_other_amounts, report.event.money.written, report.event.price
    usual, parts = report.total.books - other.books, []
    if usual and price is not None:
        parts.append(
            _("%(books)s at %(price)s") % {"books": books_in_words(usual), "price": written(price)}
        )
    if other.books:
        facts = {"books": books_in_words(other.books), "amount": written(other.takings)}
        parts.append(_("%(books)s at other prices, for %(amount)s in all") % facts)
    return " · ".join(parts)


def _not_counted(report: Report) -> str:
    if not (count := len({each.award.id for each in report.payments if each.amount is None})):
        return ""
    return ngettext(
        "%(n)d prize has no amount, and is not counted.",
        "%(n)d prizes have no amount, and are not counted.",
        count,
    ) % {"n": count}


def _people_and_books(report: Report) -> list[Row]:
    free = _("Of these, with free cards: %(n)s") % {"n": grouped(report.free_players)}
    counted = [_("Someone who buys for a table counts once."), free if report.free_players else ""]
    rows = [
        Row(_("Attendance"), grouped(report.attendance), " ".join(counted).strip()),
        Row(_("Books sold"), grouped(report.total.books)),
    ]
    if report.sales:
        rows.append(Row(_("First book sold"), str(report.first_book)))
        rows.append(Row(_("Last book sold"), str(report.last_book)))
    return [*rows, Row(_("Books not sold"), grouped(len(report.stock.free)))]


def _seller(report: Report, total: Total, methods: list[Total]) -> Row:
    written = report.event.money.written
    parts = [books_in_words(total.books), *(f"{_method(t)} {written(t.takings)}" for t in methods)]
    return Row(_who(total.name), written(total.takings), " · ".join(parts))


def _payment(report: Report, payment: Payment) -> Row:
    award = payment.award
    call = _("won on call %(n)d") if payment.won_on_call else _("awarded after call %(n)d")
    call = call % {"n": payment.won_on_call or award.call} if award.is_called else ""
    limit = ngettext("within %(n)d call", "within %(n)d calls", award.limit or 0)
    unsold = _("Its sale was voided.") if report.is_unsold(payment) else ""
    in_time = limit % {"n": award.limit} if award.within else ""
    detail = " · ".join(
        filter(None, [payment.player, payment.holding, call, in_time, award.remark, unsold])
    )
    amount = "" if payment.amount is None else report.event.money.written(payment.amount)
    return Row(payment.prize, amount, detail)


def _void(report: Report, sale: Sale) -> Row:
    assert sale.voided_at
    detail = _("Sold %(sold)s by %(seller)s. Voided %(voided)s by %(voider)s.") % {
        "sold": local_time(sale.sold_at, "SHORT_DATETIME_FORMAT"),
        "seller": _who(sale.sold_by),
        "voided": local_time(sale.voided_at, "SHORT_DATETIME_FORMAT"),
        "voider": _who(sale.voided_by),
    }
    what = f"{capfirst(report.stock.named(sale.books))} · {sale.get_method_display()}"
    return Row(what, report.event.money.written(sale.paid), one_stop(detail))


def _method(total: Total) -> str:
    return str(Sale.Method(total.name).label)


def _who(name: str) -> str:
    return name or _("An account that has been deleted")
