from contextlib import suppress
from typing import Any, cast

from django import forms
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from games.cards.kinds import KINDS, rules_of
from games.cards.rules import Setup
from games.cards.words import GRIDS, squares_needed
from games.forms.fields import LineField, one_of, radios
from games.forms.prizes import PrizesField, cut_to_size
from games.forms.uploads import PICTURE_TYPES, as_error, prepared
from games.models import Game, WordList
from games.orders import pictures
from games.plan import Plan
from games.printing.design import LONGEST, PAPERS, Design
from games.printing.sheets import per_page_choices
from games.printing.themes import THEMES
from games.refusal import Refusal

# Names an uploaded logo until it is stored.
_NEW_LOGO = "new"
_PER_PAGE = sorted({*per_page_choices(in_strips=False), *per_page_choices(in_strips=True)})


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


class _ListSelect(forms.Select):
    """Tells the page's script what each list is made of."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        if words := getattr(value, "instance", None):
            option["attrs"] |= {
                "data-grid": words.columns or False,
                "data-pictures": bool(words.pictures),
            }
        return option


class GameForm(forms.ModelForm[Game]):
    """Valid only if the game could print a card. The instance brings its owner."""

    game = radios(_("Kind of game"), {name: _(kind.name) for name, kind in KINDS.items()})
    grid = radios(_("Grid"), {grid: f"{grid}×{grid}" for grid in GRIDS}, coerce=int)
    first_column = radios(
        _("Columns"), {"1-9": "1–9, 10–19 … 80–90", "1-10": "1–10, 11–20 … 81–90"}
    )
    paper = radios(_("Paper"), {paper: paper.capitalize() for paper in PAPERS})
    theme = radios(_("Look"), {name: _(theme.label) for name, theme in THEMES.items()})
    per_page = forms.TypedChoiceField(
        label=_("Cards a page"),
        choices=[("", _("The usual")), *((number, number) for number in _PER_PAGE)],
        coerce=int,
        empty_value=None,
        required=False,
        error_messages=one_of(_PER_PAGE),
    )
    prizes = PrizesField(label=_("Prizes, in the order that they are played for"), required=False)
    logo_file = forms.FileField(
        label=_("Logo"),
        help_text=_("PNG, JPEG or WebP."),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput(attrs={"accept": PICTURE_TYPES}),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    logo_place = radios(
        _("Where the logo goes"),
        {"header": _("Beside the title"), "free": _("In the free square")},
        required=False,
        empty_value=Design.logo_place,
    )

    class Meta:
        model = Game
        exclude = ["owner", "logo"]  # noqa: DJ006 (a new option needs no line here)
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
            "captions": _("Captions under the pictures"),
            "qr_code": _("A QR code on each card, to check its claim"),
        }
        help_texts = {
            "name": _("Only you see it. Left blank, it is named after its title or list."),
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
            "word_list": _ListSelect,
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].required = False
        self._new_logo, self.has_logo = b"", bool(self.instance.logo)
        word_list = self.fields["word_list"]
        assert isinstance(word_list, forms.ModelChoiceField)
        word_list.queryset = WordList.of(self.instance.owner).defer("items", "clues")
        word_list.empty_label = _("Choose a list")
        if self.instance._state.adding and (words := self.chosen_list):
            fitting = [grid for grid in GRIDS if squares_needed(grid, True) <= len(words.items)]
            self.initial["grid"] = max(fitting, default=GRIDS[0])

    @property
    def chosen_list(self) -> WordList | None:
        with suppress(forms.ValidationError):
            return cast(WordList, self.fields["word_list"].to_python(self["word_list"].value()))
        return None

    @property
    def games_using(self) -> dict[str, str]:
        """For each choice, the kinds of game that have it, so that the page can hide the rest."""
        choices = {choice for kind in KINDS.values() for choice in kind.choices}
        return {c: " ".join(n for n, kind in KINDS.items() if c in kind.choices) for c in choices}

    @property
    def facts_by_game(self) -> dict[str, dict[str, Any]]:
        """For the page's script. A word game's rows are its grid."""
        return {
            name: {
                "perPage": per_page_choices(kind.in_strips),
                "tickets": kind.in_strips,
                "rows": None if "grid" in kind.choices else rules_of(Setup(name)).rows,
            }
            for name, kind in KINDS.items()
        }

    def clean_logo_file(self) -> None:
        try:
            if upload := self.cleaned_data["logo_file"]:
                self._new_logo = prepared(upload)
        except Refusal as refusal:
            raise as_error(refusal) from None

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        chosen = self.cleaned_data
        kind = KINDS[chosen["game"]]
        if "items" not in kind.choices:
            chosen["word_list"] = None
        elif chosen["word_list"] and chosen["word_list"].columns:
            chosen["grid"] = chosen["word_list"].columns
        if "grid" in kind.choices and chosen["grid"] == 4 and "free" not in self.data:
            # The page disables the box, so nothing is sent. The choice waits for another grid.
            chosen["free"] = self.instance.free
        if self._new_logo or chosen["remove_logo"]:
            self.instance.logo = _NEW_LOGO if self._new_logo else ""
        saved = {field.name for field in Game._meta.fields}
        draft = Game(logo=self.instance.logo, **{k: v for k, v in chosen.items() if k in saved})
        try:
            size = rules_of(draft.setup()).rows
            draft.prizes = chosen["prizes"] = cut_to_size(chosen["prizes"], size)
            draft.plan(cards=1).check()
        except Refusal as refusal:
            field = "word_list" if refusal.field == "items" else refusal.field
            self.add_error(field if field in self.fields else None, refusal.message)
        else:
            title = "" if chosen["title"] == Design.title else chosen["title"]
            chosen["name"] = chosen["name"] or title or str(chosen["word_list"] or kind.label)

    def pictures_for(self, plan: Plan) -> dict[str, bytes]:
        return pictures.load(plan.pictures - {_NEW_LOGO}) | {_NEW_LOGO: self._new_logo}

    def save(self, commit: bool = True) -> Game:
        if self._new_logo:
            game = self.instance
            (game.logo,) = pictures.store(game.owner_id, [self._new_logo], timezone.now())
        return super().save(commit)
