"""Shows what a plan will print, with real cards from the press."""

from games.cards.dealing import deal_programme
from games.plan import Plan
from games.printing.press import Pictures
from games.printing.sample import Sample, sample_page
from games.printing.volumes import in_books


def first_page(plan: Plan, pictures: Pictures, trimmed: bool = False) -> Sample:
    per_page = len(plan.sheets[0].tiles)
    if plan.per_book:
        books = max(1, per_page // (plan.per_book * len(plan.rounds)))
        manifest = deal_programme(plan.programme[:per_page], books * plan.per_book, "sample")
        cards = in_books(manifest.cards, plan.per_book)[:per_page]
    else:
        cards = deal_programme(plan.programme[:1], per_page, "sample").cards
    return sample_page(plan.looks, cards, pictures, plan.occasion, trimmed)
