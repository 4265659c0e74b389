"""Lays a programme out as books, which hold one player's cards for every round."""

from contextlib import suppress
from functools import lru_cache

from games.core.cards.programme import PrintOptions
from games.core.language import gettext as _
from games.core.plan import Plan, PlannedRound
from games.core.printing.pages.tiling import host_of, leaf_of_pad, per_page_choices
from games.core.printing.pages.volumes import lay_out_book
from games.core.printing.press import Plate, press_for
from games.core.refusal import Refusal

# A sheet's worth of empty tiles counts as so many sheets, since a book with gaps looks unfinished.
_COST_OF_WASTE = 2.5
# Squares and words under these sizes, in points, are hard to play with in a dim room.
_EASY_SQUARE, _EASY_WORDS = 26, 8


def with_book_layout(
    plan: Plan,
    per_book: int,
    paper: str = "",
    per_page: int | None = None,
    pads: bool | None = None,
) -> Plan:
    """Outside fitted books, each round prints as its game does, but for what is chosen here."""
    if plan.options.has_cover and not per_book:
        raise Refusal("cover", _("A cover goes on a book. Print books, or leave the cover out."))
    if pads and not per_book:
        raise Refusal("pads", _("A pad is made of books. Print books, or leave the pads out."))
    if per_book:
        plan = plan.with_design({"pads": plan.rounds[0].design.pads if pads is None else pads})
    if not (per_book and plan.options.fits_books):
        chosen = {"paper": paper, "per_page": per_page}
        return plan.with_design({"per_book": per_book} | {k: v for k, v in chosen.items() if v})
    first = plan.rounds[0].design
    shared = {"paper": paper or first.paper, "cut_and_stack": first.cut_and_stack}
    shared |= {"bleed": first.bleed, "cut_marks": first.cut_marks}
    plan = plan.with_design({"per_book": per_book, "per_page": per_page} | shared)
    if per_page is None:
        # What no number a page would mend is left for the plan's own check to report.
        with suppress(Refusal):
            return plan.with_design({"per_page": _best_per_page(plan.rounds, plan.options)})
    return plan


@lru_cache(maxsize=8)
def _best_per_page(rounds: tuple[PlannedRound, ...], options: PrintOptions) -> int:
    """Takes the thriftiest that breaks no word and is easy to read, or else the nearest to that."""
    plan = Plan(rounds, 1, options=options)
    for each in rounds:
        each.design.check()
    faults: dict[int, tuple[int, bool]] = {}
    for per_page in _thriftiest_first(plan):
        with suppress(Refusal):
            looks = plan.with_design({"per_page": per_page}).looks
            plates = set(press_for(looks, options, quick=True).plates)
            broken = sum(
                len(each.card_text.words.broken) for each in plates if each.card_text.words
            )
            faults[per_page] = broken, not all(map(_is_easy_to_read, plates))
            if not any(faults[per_page]):
                break
    return min(faults, key=faults.__getitem__, default=1)


def _thriftiest_first(plan: Plan) -> list[int]:
    def cost(per_page: int) -> tuple[float, int]:
        tiles = len(lay_out_book(plan.looks, per_page, has_cover).tiles)
        sheets, books = -(-tiles // per_page), max(1, per_page // tiles)
        used = books * (plan.per_book * len(plan.rounds) + has_cover)
        return sheets + _COST_OF_WASTE * (sheets - used / per_page), per_page

    has_cover = plan.options.has_cover
    if plan.in_pads:
        # A pad has no gaps, so what counts is that a player seldom turns a leaf during a round.
        strip = host_of(plan.looks).rules.strip
        choices = [6, 3, 1] if strip else per_page_choices(in_strips=False)
        return sorted(choices, key=lambda n: (-leaf_of_pad(plan.per_book, n, strip), -n))
    if host_of(plan.looks).rules.strip:
        # Twelve tickets a page are too small to choose unasked, and one is a last resort.
        strips = plan.per_book % 6 == 0
        return [*([6, 3] if strips else sorted([3, 6], key=cost)), 1]
    return sorted(per_page_choices(in_strips=False), key=cost)


def _is_easy_to_read(plate: Plate) -> bool:
    text = plate.card_text
    has_easy_words = not text.words or (text.usual_size >= _EASY_WORDS and not text.is_narrowed)
    return plate.sheet.card.side >= _EASY_SQUARE and has_easy_words
