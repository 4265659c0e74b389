from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.cards.words import GRIDS
from games.forms.fields import LineField
from games.models import Game, WordList
from games.printing.design import DEFAULT_TITLE, PAPERS
from games.refusal import Refusal


class GameForm(forms.ModelForm[Game]):
    """Valid only if the game could print a card. The instance brings its owner."""

    grid = forms.TypedChoiceField(
        label=_("Grid"),
        choices=[(grid, f"{grid}×{grid}") for grid in GRIDS],
        coerce=int,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("There is no such grid. Choose 3, 4 or 5.")},
    )
    paper = forms.ChoiceField(
        label=_("Paper"),
        choices=[(paper, paper.capitalize()) for paper in PAPERS],
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("Choose one of: %s.") % ", ".join(PAPERS)},
    )

    class Meta:
        model = Game
        fields = ["word_list", "grid", "free", "title", "paper", "name"]
        field_classes = {"name": LineField, "title": LineField}
        labels = {
            "word_list": _("Word list"),
            "free": _("Free square in the centre"),
            "title": _("Title on the cards"),
            "name": _("Name of this game"),
        }
        help_texts = {"name": _("Only you see it. Left blank, it is the list’s name.")}
        widgets = {"title": forms.TextInput(attrs={"placeholder": DEFAULT_TITLE, "dir": "auto"})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].required = False
        word_list = self.fields["word_list"]
        assert isinstance(word_list, forms.ModelChoiceField)
        word_list.queryset = WordList.of(self.instance.owner).defer("items")
        word_list.empty_label = _("Choose a list")

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        chosen = self.cleaned_data
        try:
            Game(**chosen).plan(cards=1).check()
        except Refusal as refusal:
            field = "word_list" if refusal.field == "items" else refusal.field
            self.add_error(field if field in self.fields else None, refusal.message)
        else:
            chosen["name"] = chosen["name"] or chosen["word_list"].name
