from collections.abc import Iterable, Mapping
from dataclasses import fields as dataclass_fields
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.cards.kinds import KINDS
from games.cards.words import GRIDS
from games.forms.fields import LineField
from games.models import Game, WordList
from games.printing.design import LONGEST, PAPERS, Design
from games.printing.sheets import per_page_choices
from games.printing.themes import THEMES
from games.refusal import Refusal

_PER_PAGE = sorted({*per_page_choices(in_strips=False), *per_page_choices(in_strips=True)})


def _one_of(choices: Iterable[object]) -> dict[str, Any]:
    message = format_lazy("{} {}.", _("Choose one of:"), ", ".join(map(str, choices)))
    return dict.fromkeys(["invalid_choice", "required"], message)


def _radios(label: Any, choices: Mapping[Any, str], coerce: Any = str) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce=coerce,
        widget=forms.RadioSelect,
        error_messages=_one_of(choices),
    )


def _text(placeholder: str = "") -> forms.Widget:
    return forms.TextInput(attrs={"placeholder": placeholder, "dir": "auto"})


class _ColourInput(forms.TextInput):
    def render(self, name: str, value: Any, *args: Any, **kwargs: Any) -> SafeString:
        return format_html(
            '<div class="inline"><input type="color" value="{}" aria-label="{}">{}</div>',
            value or THEMES[Design.theme].accent,
            _("Pick a colour"),
            super().render(name, value, *args, **kwargs),
        )


class GameForm(forms.ModelForm[Game]):
    """Valid only if the game could print a card. The instance brings its owner."""

    game = _radios(_("Kind of game"), {name: kind.label for name, kind in KINDS.items()})
    grid = _radios(_("Grid"), {grid: f"{grid}×{grid}" for grid in GRIDS}, coerce=int)
    first_column = _radios(
        _("Columns"), {"1-9": "1–9, 10–19 … 80–90", "1-10": "1–10, 11–20 … 81–90"}
    )
    paper = _radios(_("Paper"), {paper: paper.capitalize() for paper in PAPERS})
    theme = _radios(_("Look"), {name: theme.label for name, theme in THEMES.items()})
    per_page = forms.TypedChoiceField(
        label=_("Cards a page"),
        choices=[("", _("The usual")), *((number, number) for number in _PER_PAGE)],
        coerce=int,
        empty_value=None,
        required=False,
        error_messages=_one_of(_PER_PAGE),
    )

    class Meta:
        model = Game
        fields = ["name", "game", "word_list", "grid", "free", "first_column"]
        fields += [field.name for field in dataclass_fields(Design)]
        field_classes = dict.fromkeys(["name", "accent", *LONGEST], LineField)
        labels = {
            "name": _("Name of this game"),
            "word_list": _("Word list"),
            "free": _("Free square in the centre"),
            "title": _("Title on the cards"),
            "cut_and_stack": _("Cut-and-stack order"),
            "accent": _("Colour"),
            "subtitle": _("Subtitle or instructions"),
            "free_text": _("Text of the free square"),
            "letters": _("Column letters"),
            "name_line": _("A line for the player’s name"),
            "sign_squares": _("Room to sign each square"),
        }
        help_texts = {
            "name": _("Only you see it. Left blank, it is named after its list or kind."),
            "cut_and_stack": _("Cut the whole pile at once, and the piles stack up in sequence."),
            "accent": _("Left blank, the look keeps its own. Ink saver is always black."),
            "letters": _("One letter a column, such as PARTY, or headings with commas between."),
        }
        widgets = {
            "title": _text(Design.title),
            "subtitle": _text(),
            "free_text": _text(Design.free_text),
            "letters": _text(),
            "accent": _ColourInput,
        }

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

    @property
    def per_page_by_game(self) -> dict[str, list[int]]:
        return {name: per_page_choices(kind.in_strips) for name, kind in KINDS.items()}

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
