"""Defines the one form that orders first cards, from a game or for an event."""

from dataclasses import replace
from itertools import zip_longest
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.core.cards.capacity import DEFAULT_CARDS, MAX_CARDS
from games.core.cards.draw_methods import DRAW_METHODS
from games.core.cards.rounds import COLOURS, LONGEST_LABEL, MAX_ROUNDS, banners_for
from games.core.language import gettext, in_each_language
from games.core.plan import Plan
from games.core.printing.pages.tiling import per_page_choices
from games.core.refusal import Refusal
from games.events import programmes
from games.events.drafts import AS_IN_THE_GAME, Draft, OrderChoices
from games.events.outline import outline_of
from games.library.forms.design import design_field, paper_field
from games.models import Event, Game
from games.web.forms.fields import LineField, radios, several, whole_number
from games.web.forms.submitting import ActionForm

_PER_PAGE = sorted({*per_page_choices(in_strips=False), *per_page_choices(in_strips=True)})
# The page's style shows the wording for the chosen way to play.
_BY_PLAY = '<span class="for-paper">{}</span><span class="for-phones">{}</span>'
# A game settles these itself, and an event has a programme in the place of `rounds`.
_ONLY_FOR_AN_EVENT = ("cover", "paper", "per_page", "shows_prizes", "qr_codes")


def _is_all_called(source: Game | Event) -> bool:
    if isinstance(source, Game):
        return source.design.is_called
    return all(each.is_called for each in outline_of(source))


def offers_sealing(source: Game | Event) -> bool:
    """The choice is for fundraisers, so other events are spared it."""
    if isinstance(source, Game) or not (source.has_price or source.is_sealed):
        return False
    return any(each.is_called for each in outline_of(source))


def draw_method_field() -> forms.Field:
    return radios(
        _("How the calls are drawn"),
        {name: _(label) for name, label in DRAW_METHODS.items()},
        required=False,
        help_text=_(
            "In a sealed draw nobody knows a call before it is made, and anyone can check it "
            "afterwards. There is no caller’s sheet, and prizes can tie."
        ),
    )


class OrderForm(ActionForm):
    """With books it is books that are counted, and on phones it is players."""

    play = radios(_("Play on"), {"paper": _("Paper"), "phones": _("Phones")}, required=False)
    cards = whole_number(_("How many?"), MAX_CARDS)
    rounds = whole_number(
        _("How many rounds?"),
        MAX_ROUNDS,
        initial=1,
        required=False,
        help_text=_("One for each game or class, with its own cards, colour and calls."),
    )
    layout = radios(
        _("Print"), {"books": _("As books"), "rounds": _("Round by round")}, required=False
    )
    per_book = forms.TypedChoiceField(
        label=_("Cards a book"),
        help_text=_("Of each round."),
        choices={n: n for n in (1, 2, 3, 6)},
        coerce=int,
        required=False,
    )
    cover = forms.BooleanField(
        label=_("Give each book a cover"),
        help_text=_("It shows the event’s name, date, logo and programme."),
        required=False,
    )
    pads = design_field("pads")
    paper = paper_field({"": _("As in the games")})
    per_page = forms.TypedChoiceField(
        label=_("Cards a page"),
        choices=[("", _("What fits best")), *((n, n) for n in _PER_PAGE)],
        coerce=int,
        empty_value=None,
        required=False,
    )
    shows_prizes = forms.BooleanField(label=_("Print the prizes on the cards"), required=False)
    qr_codes = forms.BooleanField(
        label=_("A QR code on each card, to scan at the door"), required=False
    )
    draw_method = draw_method_field()
    one_winner = forms.BooleanField(
        label=_("One winner per prize"),
        help_text=_("We draw calls with no tie, in every round."),
        required=False,
    )

    def __init__(self, *args: Any, source: Game | Event, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.source, count = source, self.fields["cards"]
        for name in _ONLY_FOR_AN_EVENT if isinstance(source, Game) else ["rounds"]:
            del self.fields[name]
        if isinstance(source, Game):
            self._start_from(replace(AS_IN_THE_GAME, pads=source.design.pads))
            count.label = _("How many tickets?") if self.has_tickets else _("How many cards?")
        else:
            in_books = source.rounds.count() > 1 or source.has_price
            usual = OrderChoices(per_book=int(in_books), cover=bool(source.logo))
            if not source.has_price:
                del self.fields["qr_codes"]
            chosen = OrderChoices(**source.order_choices) if source.order_choices else usual
            hall = source.hall_size if source.has_price else None
            self._start_from(chosen, max(source.guests.count(), hall or 0))
            if chosen.one_winner is None:
                self.initial["one_winner"] = source.one_winner
            self.initial["draw_method"] = chosen.draw_method or source.draw_method
        if not offers_sealing(source):
            del self.fields["draw_method"]
        if not _is_all_called(source):
            del self.fields["one_winner"]
            self.fields.get("rounds", count).help_text = ""
        count.label = format_html(_BY_PLAY, count.label, _("How many players?"))

    def _start_from(self, choices: OrderChoices, at_least: int = 0) -> None:
        self._before, count = choices, (choices.cards or 0) // (choices.per_book or 1)
        self.initial = vars(choices) | {
            "play": "phones" if choices.on_phones else "paper",
            "cards": max(count, at_least) or DEFAULT_CARDS,
            "layout": "books" if choices.per_book else "rounds",
        }

    def show(self, refusal: Refusal) -> None:
        if refusal.round:
            self.add_error(None, refusal.message)
        else:
            super().show(refusal)

    @property
    def on_phones(self) -> bool:
        return self.data.get("play") == "phones"

    @property
    def has_tickets(self) -> bool:
        return isinstance(self.source, Game) and self.source.kind_details.in_strips

    @property
    def round_rows(self) -> dict[str, Any]:
        """The page's script reads this to show a name and a colour for each round."""
        typed = zip_longest(*(several(self.data, n) for n in ("label", "colour")), fillvalue="")
        usual = in_each_language(gettext("Round {n}", n="#"))
        return {"typed": list(typed), "colours": COLOURS, "longest": LONGEST_LABEL, "usual": usual}

    @property
    def choices(self) -> OrderChoices:
        chosen = self.cleaned_data
        in_books = chosen["layout"] == "books" and self._rounds != 1 and not self.on_phones
        per_book = (chosen["per_book"] or 1) if in_books else 0
        own = {name: chosen[name] for name in (*_ONLY_FOR_AN_EVENT, "one_winner") if name in chosen}
        if isinstance(self.source, Game) and per_book:
            own["per_page"] = self.source.design.per_page
        own.setdefault("one_winner", False)
        own["draw_method"] = chosen.get("draw_method") or None
        own["cover"] = in_books and own.get("cover", False)
        own["pads"] = in_books and chosen["pads"]
        counts = {"cards": chosen["cards"] * (per_book or 1), "per_book": per_book}
        return replace(self._before, on_phones=self.on_phones, fits_books=True, **counts, **own)

    def draft(self) -> Draft:
        if isinstance(self.source, Event):
            return programmes.draft_of(self.source)
        kept = rounds if (rounds := self._rounds or 0) > 1 else 0
        labels = [LineField().to_python(label) for label in several(self.data, "label")[:kept]]
        colours, language = several(self.data, "colour")[:kept], self.source.design.language
        return Draft.of_game(self.source, banners_for(rounds, labels, colours, language))

    def plan(self) -> Plan:
        return self.draft().plan(self.choices)

    @property
    def _rounds(self) -> int | None:
        """An event has no such field."""
        typed = self.cleaned_data.get("rounds")
        return 1 if typed is None and "rounds" in self.fields else typed
