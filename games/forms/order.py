from itertools import zip_longest
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from games.cards.capacity import DEFAULT_CARDS, MAX_CARDS
from games.cards.rounds import COLOURS, LONGEST_LABEL, MAX_ROUNDS, banners_for
from games.forms.design import paper_field
from games.forms.fields import LineField, radios, several, whole_number
from games.forms.submitting import ActionForm
from games.models import Game, Order
from games.plan import Plan
from games.printing.sheets import per_page_choices


def by_play(on_paper: object, on_phones: object) -> SafeString:
    """Holds both wordings, of which the page's style shows the one for the chosen way to play."""
    both = '<span class="for-paper">{}</span><span class="for-phones">{}</span>'
    return format_html(both, on_paper, on_phones)


class FirstOrderForm(ActionForm):
    """On phones alone, it is players that are counted, and the choices about paper are ignored."""

    play = radios(
        _("Play on"), {"paper": _("Paper"), "phones": _("Phones")}, initial="paper", required=False
    )

    @property
    def on_phones(self) -> bool:
        return self.data.get("play") == "phones"


class OrderForm(FirstOrderForm):
    cards = whole_number(
        _("How many cards?"), MAX_CARDS, initial=DEFAULT_CARDS, help_text=_("In each round.")
    )
    rounds = whole_number(
        _("How many rounds?"),
        MAX_ROUNDS,
        initial=1,
        required=False,
        help_text=_("One for each game or class, with its own cards, colour and calls."),
    )
    per_book = forms.TypedChoiceField(label=_("Print"), coerce=int, required=False)
    one_winner = forms.BooleanField(label=_("One winner per prize"), required=False)

    def __init__(self, *args: Any, game: Game, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._game = game
        books = {n: _("As books, with %(n)d of each round") % {"n": n} for n in (1, 2, 3, 6)}
        per_book = self.fields["per_book"]
        assert isinstance(per_book, forms.ChoiceField)
        per_book.choices = {0: _("Round by round"), **books}
        cards = self.fields["cards"]
        on_paper = _("How many tickets?") if game.kind_details.in_strips else cards.label
        cards.label = by_play(on_paper, _("How many players?"))
        self.fields["one_winner"].help_text = _("We draw calls with no tie for: %(prizes)s.") % {
            "prizes": ", ".join(game.prize_labels)
        }

    def start_from(self, order: Order) -> None:
        plan = order.plan
        rounds = [each.banner for each in plan.rounds] if len(plan.rounds) > 1 else []
        self.initial.update(
            play="phones" if order.is_for_phones else "paper",
            cards=plan.cards,
            rounds=len(plan.rounds),
            per_book=plan.per_book,
            one_winner=plan.one_winner,
            label=[banner.label for banner in rounds],
            colour=[banner.colour for banner in rounds],
        )

    @property
    def round_rows(self) -> dict[str, Any]:
        """The page's script reads this to show a name and a colour for each round."""
        given = self.data or self.initial
        typed = zip_longest(*(several(given, name) for name in ("label", "colour")), fillvalue="")
        return {"typed": list(typed), "colours": COLOURS, "longest": LONGEST_LABEL}

    def plan(self, game: Game | None = None) -> Plan:
        """A page that makes its game on the way passes it here."""
        chosen, game = self.cleaned_data, game or self._game
        rounds = 1 if chosen["rounds"] is None else chosen["rounds"]
        kept = rounds if rounds > 1 else 0
        labels = [LineField().to_python(label) for label in several(self.data, "label")[:kept]]
        colours = several(self.data, "colour")[:kept]
        banners = banners_for(rounds, labels, colours, game.design.language)
        per_book = (chosen["per_book"] or 0) if rounds > 1 and not self.on_phones else 0
        return game.plan(
            chosen["cards"], banners, per_book=per_book, one_winner=chosen["one_winner"]
        )


class TopUpForm(ActionForm):
    cards = whole_number(_("How many more?"), MAX_CARDS)

    def __init__(self, *args: Any, order: Order, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # With books, it is books that are counted.
        self._cards_each = order.cards // order.books if order.books else 1
        if order.is_for_phones:
            self.fields["cards"].label = _("How many more players?")
        elif order.books:
            self.fields["cards"].label = _("How many more books?")
        elif order.rounds > 1:
            self.fields["cards"].label = _("How many more in each round?")

    @property
    def cards_a_round(self) -> int:
        return int(self.cleaned_data["cards"] * self._cards_each)


class ReprintForm(ActionForm):
    numbers = LineField(
        label=_("Which cards?"),
        help_text=_("The numbers that are printed on them, such as 5, 10-20."),
        max_length=2_000,
    )
    paper = paper_field()
    large_print = forms.BooleanField(
        label=_("Large print"),
        help_text=_("The largest text that fits, in a typeface made for low vision."),
        required=False,
    )

    def __init__(self, *args: Any, order: Order, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        plan = order.plan
        if order.books:
            self.fields["numbers"].help_text = _("Their numbers, such as 5, 10-20; or: books 3-4.")
        now = {len(sheet.tiles) for sheet in plan.sheets}
        offered = [{*per_page_choices(bool(look.rules.strip))} for look in plan.looks]
        if plan.per_book and any(not look.rules.strip for look in plan.looks):
            offered = [{*per_page_choices(in_strips=False)}]
        choices: dict[object, object] = {n: n for n in sorted(set.intersection(*offered))}
        if len(now) > 1:
            choices = {0: _("As before"), **choices}
        self.fields["per_page"] = radios(_("Cards a page"), choices, int, required=False)
        self.initial.update(paper=plan.paper, per_page=now.pop() if len(now) == 1 else 0)

    @property
    def choices(self) -> dict[str, Any]:
        chosen = {name: self.cleaned_data[name] for name in ("numbers", "paper", "large_print")}
        return chosen | {"per_page": self.cleaned_data["per_page"] or None}
