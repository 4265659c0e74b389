from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.core.language import in_english, speaking
from games.core.money import Money, typed_amount
from games.core.refusal import Refusal


@given(st.integers(0, 10**11), st.integers(1, 1000), st.sampled_from(["GBP", "JPY", "KWD", ""]))
def test_shares_add_up_and_differ_by_a_penny_at_most(units, count, currency):
    money = Money(currency)
    shares = money.shares(units * money.smallest, count)
    assert (len(shares), sum(shares)) == (count, units * money.smallest)
    assert max(shares) - min(shares) in (0, money.smallest)


@pytest.mark.parametrize(
    ("locale", "currency", "written", "brief"),
    [
        ("en-gb", "GBP", "£12,345.00", "£12,345"),
        ("en-gb", "USD", "$12,345.00", "$12,345"),
        ("de", "EUR", "12.345,00 €", "12.345 €"),
        ("es", "EUR", "12.345,00 €", "12.345 €"),
        ("fr", "EUR", "12 345,00 €", "12 345 €"),
        ("en-gb", "JPY", "¥12,345", "¥12,345"),
        ("en-gb", "", "12,345.00", "12,345"),
    ],
)
def test_money_is_written_as_its_language_does(locale, currency, written, brief):
    money, amount = Money(currency, locale), Decimal(12345)
    assert [" ".join(each.split()) for each in (money.written(amount), money.brief(amount))] == [
        written,
        brief,
    ]


@pytest.mark.parametrize(
    ("language", "typed", "amount"),
    [
        *(("en", typed, "5.5") for typed in ("5.5", " £5.50 ", "5,50 €", "EUR 5,5", "$ 5.50")),
        *(("de", typed, "5.5") for typed in ("5,50", "5.50", "5,50€")),
        *(("en", typed, "1000") for typed in ("1,000", "1 000", "1’000", "1.000,00", "1,000.00")),
        *(("de", typed, "1000") for typed in ("1.000", "1.000,00 €", "1,000.00")),
        ("en", "1,00,000", "100000"),
        ("en", ".5", "0.5"),
        ("en", "1.234", "1.234"),
        ("fr", "0", "0"),
    ],
)
def test_an_amount_is_read_as_people_type_it(language, typed, amount):
    with speaking(language):
        assert typed_amount(typed, "price") == Decimal(amount)


@pytest.mark.parametrize(
    ("language", "typed", "words"),
    [
        *(
            ("en", typed, "in figures")
            for typed in ("five", "-5", "1.2.3", "1e5", "", "5 or 6", "50p", "2k", "2'50", "2 50")
        ),
        ("en", "1.000", "two ways"),
        ("de", "1,500", "two ways"),
    ],
)
def test_an_amount_in_doubt_is_refused(language, typed, words):
    with pytest.raises(Refusal) as refused, speaking(language):
        typed_amount(typed, "price")
    assert words in in_english([refused.value.message])[0]
