"""Lays a programme out as books, which hold one player's cards for every round."""

from games.language import gettext as _
from games.plan import Plan
from games.refusal import Refusal


def bound(plan: Plan, per_book: int, paper: str = "", per_page: int | None = None) -> Plan:
    """With `per_book` 0 each round prints as its game does, but for what is chosen here."""
    if plan.occasion and plan.occasion.has_cover and not per_book:
        raise Refusal("cover", _("A cover goes on a book. Print books, or leave the cover out."))
    if not per_book:
        chosen = {"paper": paper, "per_page": per_page}
        return plan.with_design({"per_book": 0} | {k: v for k, v in chosen.items() if v})
    first = plan.rounds[0].design
    return plan.with_design(
        {
            "per_book": per_book,
            "paper": paper or first.paper,
            "per_page": per_page,
            "cut_and_stack": first.cut_and_stack,
        }
    )
