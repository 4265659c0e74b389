"""Reads, shares and writes amounts of money, which are decimal throughout."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

import icu

from games.core.language import current_language
from games.core.language import gettext as _
from games.core.refusal import Refusal

# SQLite keeps fifteen digits, and no currency has more than three after the point.
DIGITS, PLACES = 12, 3
_TOO_MUCH = 10 ** (DIGITS - PLACES)
# "50p" and "2k" are not among these, since the figures alone would be wrong.
_SIGN = r"(?:[A-Z]{0,2}[$£€¥₹]|[A-Z]{3})?"
_TYPED = re.compile(rf"{_SIGN}(?P<figures>[\d.,]{{1,20}}){_SIGN}", re.ASCII)
# Between figures, a space or an apostrophe may only set thousands apart. "2'50" is not 250.
_NEEDLESS = re.compile(r"(?<![\d\s])\s+|\s+(?![\d\s])|(?<=\d)[\s'’](?=\d{3}(?!\d))")
_GROUPED = r"\d{{1,3}}(?:[{0}]\d{{2,3}})*[{0}]\d{{3}}"


@cache
def currencies() -> list[str]:
    """Lists the ISO 4217 codes that some country uses today."""
    return sorted(set(map(currency_of, icu.Locale.getISOCountries())) - {""})


def is_currency(code: str) -> bool:
    """One that has been withdrawn counts, since an old event may have it."""
    return any(code == unit.getSubtype() for unit in icu.MeasureUnit.getAvailable("currency"))


def currency_of(country: str) -> str:
    code = icu.NumberFormat.createCurrencyInstance(icu.Locale("und", country)).getCurrency()
    return str(code).replace("XXX", "")


@dataclass(frozen=True)
class Money:
    """Says how one event counts. With no currency, amounts are bare numbers with two decimals."""

    currency: str = ""
    locale: str = "en"

    @property
    def smallest(self) -> Decimal:
        return Decimal(1).scaleb(-_places_of(self.currency))

    def checked(self, amount: Decimal, field: str) -> Decimal:
        if not 0 <= amount < _TOO_MUCH:
            raise Refusal(field, _("Give an amount from 0 to {most:,}.", most=_TOO_MUCH - 1))
        if amount % self.smallest:
            message = _(
                "{amount} cannot be paid, since the smallest amount is {smallest}. Round it.",
                amount=f"{amount.normalize():f}",
                smallest=self.written(self.smallest),
            )
            raise Refusal(field, message)
        return amount.quantize(self.smallest)

    def plain(self, amount: Decimal) -> str:
        """Programs and spreadsheets read this, as in "1234.50"."""
        return f"{amount.quantize(self.smallest):f}"

    def written(self, amount: Decimal) -> str:
        return str(_formatter(self.currency, self.locale).formatDecimal(f"{amount:f}".encode()))

    def brief(self, amount: Decimal) -> str:
        """A screen says "£500", where a column of figures needs "£500.00"."""
        if amount % 1:
            return self.written(amount)
        whole = _formatter(self.currency, self.locale).precision(icu.Precision.integer())
        return str(whole.formatDecimal(f"{amount:f}".encode()))

    def sum_in(self, name: str) -> Decimal | None:
        """Returns what a prize pays whose whole name is a sum in this currency, such as "£10"."""
        signs = {re.sub(r"[\d\s.,]", "", text) for text in (self.brief(Decimal(1)), self.currency)}
        if not self.currency or re.sub(r"[\d\s.,'’]", "", name) not in signs:
            return None
        try:
            return self.checked(typed_amount(name, "name"), "name")
        except Refusal:
            return None

    def beside(self, title: str, name: str, amount: Decimal | None) -> str:
        """Adds the amount to a prize's title, unless the prize's name says it already."""
        is_said = title.endswith(name) and self.sum_in(name) == amount
        return title if is_said or amount is None else f"{title} · {self.brief(amount)}"

    def shares(self, amount: Decimal, count: int) -> list[Decimal]:
        """They add up to the amount. The first few get the odd pennies."""
        each, odd = divmod(int(amount / self.smallest), count)
        return [(each + (n < odd)) * self.smallest for n in range(count)]


def typed_amount(text: str, field: str) -> Decimal:
    """Takes "5", "£5.50", "5,50 €" or "1,000". The reader's language settles what is in doubt."""
    match = _TYPED.fullmatch(_NEEDLESS.sub("", text))
    figures = match["figures"] if match else ""
    group = "," if current_language().startswith("en") else "."
    if {".", ","} <= {*figures}:
        group = "," if figures.rfind(",") < figures.rfind(".") else "."
    point = ".,".replace(group, "")
    whole, _point, fraction = figures.partition(point)
    if re.fullmatch(_GROUPED.format(group), whole) and not whole.startswith("0"):
        figures = f"{whole.replace(group, '')}.{fraction}"
    if not re.fullmatch(r"\d+\.?\d*|\.\d+", figures := figures.replace(",", ".")):
        raise Refusal(field, _("Write the amount in figures, such as 5 or 7.50."))
    if not whole.strip("0123456789") and len(fraction) == 3 and fraction.endswith("00"):
        message = _(
            "“{text}” can be read in two ways. Write it with no sign between the thousands, "
            "and no needless zeros.",
            text=text.strip(),
        )
        raise Refusal(field, message)
    return Decimal(figures)


@cache
def _places_of(currency: str) -> int:
    usual = icu.NumberFormat.createCurrencyInstance(icu.Locale(f"und@currency={currency or 'XXX'}"))
    return int(usual.getMaximumFractionDigits())


@cache
def _formatter(currency: str, locale: str) -> icu.LocalizedNumberFormatter:
    """A hall knows whose dollars are meant, so the sign is the short one."""
    formatter = icu.NumberFormatter.withLocale(icu.Locale.forLanguageTag(locale))
    if not currency:
        return formatter.precision(icu.Precision.fixedFraction(2))
    return formatter.unit(icu.CurrencyUnit(currency)).unitWidth(icu.UNumberUnitWidth.NARROW)
