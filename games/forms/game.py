from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.cards.kinds import KINDS
from games.cards.ninety import FIRST_COLUMNS
from games.cards.words import GRIDS
from games.forms.fields import LineField
from games.models import Game, WordList
from games.printing.design import DEFAULT_TITLE, PAPERS
from games.refusal import Refusal


def _one_of(choices: Iterable[object]) -> dict[str, Any]:
    listed = ", ".join(map(str, choices))
    return {"invalid_choice": format_lazy("{} {}.", _("Choose one of:"), listed)}


class GameForm(forms.ModelForm[Game]):
    """Valid only if the game could print a card. The instance brings its owner."""

    game = forms.ChoiceField(
        label=_("Kind of game"),
        choices=[(name, kind.label) for name, kind in KINDS.items()],
        widget=forms.RadioSelect,
        error_messages=_one_of(KINDS),
    )
    first_column = forms.ChoiceField(
        label=_("Columns"),
        choices=[("1-9", "1–9, 10–19 … 80–90"), ("1-10", "1–10, 11–20 … 81–90")],
        widget=forms.RadioSelect,
        error_messages=_one_of(FIRST_COLUMNS),
    )
    grid = forms.TypedChoiceField(
        label=_("Grid"),
        choices=[(grid, f"{grid}×{grid}") for grid in GRIDS],
        coerce=int,
        widget=forms.RadioSelect,
        error_messages=_one_of(GRIDS),
    )
    paper = forms.ChoiceField(
        label=_("Paper"),
        choices=[(paper, paper.capitalize()) for paper in PAPERS],
        widget=forms.RadioSelect,
        error_messages=_one_of(PAPERS),
    )

    class Meta:
        model = Game
        fields = ["game", "word_list", "grid", "free", "first_column", "title", "paper", "name"]
        field_classes = {"name": LineField, "title": LineField}
        labels = {
            "word_list": _("Word list"),
            "free": _("Free square in the centre"),
            "title": _("Title on the cards"),
            "name": _("Name of this game"),
        }
        help_texts = {"name": _("Only you see it. Left blank, it is named after its list or kind.")}
        widgets = {"title": forms.TextInput(attrs={"placeholder": DEFAULT_TITLE, "dir": "auto"})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].required = False
        word_list = self.fields["word_list"]
        assert isinstance(word_list, forms.ModelChoiceField)
        word_list.queryset = WordList.of(self.instance.owner).defer("items")
        word_list.empty_label = _("Choose a list")

    @property
    def games_using(self) -> dict[str, str]:
        """For each choice, the kinds of game that have it, so that the page can hide the rest."""
        choices = {choice for kind in KINDS.values() for choice in kind.choices}
        return {c: " ".join(n for n, kind in KINDS.items() if c in kind.choices) for c in choices}

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        chosen = self.cleaned_data
        kind = KINDS[chosen["game"]]
        if "items" not in kind.choices:
            chosen["word_list"] = None
        elif chosen["grid"] == 4 and "free" not in self.data:
            # The page disables the box, so nothing is sent. The choice waits for another grid.
            chosen["free"] = self.instance.free
        try:
            Game(**chosen).plan(cards=1).check()
        except Refusal as refusal:
            field = "word_list" if refusal.field == "items" else refusal.field
            self.add_error(field if field in self.fields else None, refusal.message)
        else:
            chosen["name"] = chosen["name"] or str(chosen["word_list"] or kind.label)
