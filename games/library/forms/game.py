from contextlib import suppress
from dataclasses import asdict
from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.cards.kinds import KINDS, rules_of
from games.core.cards.marking import BY_PLAYERS, CALLED
from games.core.cards.rules import Setup
from games.core.cards.sizes import GridSize, fitting_grid
from games.core.printing.design import FONT_FIELDS, OPTIONS, PICTURE_FIELDS, Design
from games.core.printing.pages.tiling import per_page_choices
from games.core.printing.text.typefaces import is_font_file
from games.library.design_files import file_in
from games.library.forms.design import design_field, show_usual_free_text
from games.library.forms.design_files import DesignFilesForm
from games.library.forms.grid import chosen_grid, grid_field, initial_grid, side_field
from games.library.forms.prizes import PrizesField, cut_to_size
from games.library.games import GameChanges
from games.models import Game, WordList
from games.models.owned import MAX_NAME_LENGTH
from games.web.forms.fields import LineField, radios

# The site asks about pads where books are ordered.
_OFFERED = [name for name in OPTIONS if name != "pads"]


class _ListSelect(forms.Select):
    """Tells the page's script what each list is made of."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        if words := getattr(value, "instance", None):
            option["attrs"] |= {
                "data-grid": words.columns or False,
                "data-pictures": words.is_of_pictures,
            }
        return option


class GameForm(DesignFilesForm):
    """Starts from a saved game, or from an unsaved one that brings its owner."""

    shown_at = {"list_id": "word_list"}

    name = LineField(
        label=_("Name of this game"),
        help_text=_("Only you see it. Left blank, it is named after its title or list."),
        max_length=MAX_NAME_LENGTH,
        required=False,
    )
    game = radios(_("Kind of game"), {name: _(kind.name) for name, kind in KINDS.items()})
    grid = grid_field()
    grid_columns = side_field(_("Squares across"))
    grid_rows = side_field(_("Squares down"))
    free = forms.BooleanField(label=_("Free square in the centre"), required=False)
    first_column = radios(
        _("Columns"), {"1-9": "1–9, 10–19 … 80–90", "1-10": "1–10, 11–20 … 81–90"}
    )
    prizes = PrizesField(label=_("Prizes, from first to last"), required=False)

    def __init__(self, *args: Any, game: Game, **kwargs: Any) -> None:
        files = {field: file_in(game.design, field) for field in (*PICTURE_FIELDS, *FONT_FIELDS)}
        super().__init__(*args, workspace_id=game.workspace_id, saved=files, **kwargs)
        self.fields |= {name: design_field(name) for name in _OFFERED}
        self.fields["word_list"] = forms.ModelChoiceField(
            WordList.summaries(game.workspace_id).defer("first_items"),
            label=_("Word list"),
            empty_label=_("Choose a list"),
            required=False,
            widget=_ListSelect,
        )
        saved = {name: getattr(game, name) for name in ("free", "first_column")}
        saved |= initial_grid(game.grid_size)
        saved["name"] = game.own_name
        saved |= {"game": game.kind, "word_list": game.word_list_id, "prizes": game.prizes}
        self.initial = {**saved, **asdict(game.design), **self.initial}
        self.initial |= {n: "" for n in FONT_FIELDS if is_font_file(self.initial[n])}
        self._spells_usual_free_text = game.design.free_text == Design.free_text
        show_usual_free_text(self)
        if not game.has_own_name:
            self.fields["name"].widget.attrs["placeholder"] = game.name
        if not self.is_bound and not game.created_at and (words := self.chosen_list):
            self.initial |= initial_grid(fitting_grid(words.item_count))

    @property
    def chosen_list(self) -> WordList | None:
        with suppress(forms.ValidationError):
            return cast(WordList, self.fields["word_list"].to_python(self["word_list"].value()))
        return None

    @property
    def games_using(self) -> dict[str, str]:
        """Names the kinds of game that have each choice, so that the page can hide the rest."""
        choices = {choice for kind in KINDS.values() for choice in kind.choices}
        return {c: " ".join(n for n, kind in KINDS.items() if c in kind.choices) for c in choices}

    @property
    def facts_by_game(self) -> dict[str, dict[str, Any]]:
        """The page's script reads these. A word game's rows are its grid."""
        return {
            name: {
                "perPage": per_page_choices(kind.in_strips),
                "tickets": kind.in_strips,
                "rows": None if "grid" in kind.choices else rules_of(Setup(name)).rows,
            }
            for name, kind in KINDS.items()
        }

    @property
    def changes(self) -> GameChanges:
        return self.changes_for(self.cleaned_data["word_list"])

    def changes_for(self, words: WordList | None) -> GameChanges:
        """With no grid chosen, it follows the number of words."""
        chosen = self.cleaned_data
        fixed_rows = self.facts_by_game[chosen["game"]]["rows"]
        fitting = fitting_grid(words.item_count if words else 0, chosen["free"])
        grid = chosen_grid(chosen) if chosen["grid"] else fitting
        card = (
            GridSize(fixed_rows, fixed_rows)
            if fixed_rows
            else grid.with_columns(words.columns if words else 0)
        )
        design = {name: chosen[name] for name in _OFFERED if self._has_answer_for(name)}
        # The page hides these choices, and still sends them.
        if fixed_rows:
            design["marking"] = CALLED
        if design.get("marking", BY_PLAYERS) != BY_PLAYERS:
            design.pop("proof", None)
        changes = GameChanges(
            name=chosen["name"],
            kind=chosen["game"],
            list_id=words.pk if words else None,
            grid=grid.name,
            first_column=chosen["first_column"],
            prizes=cut_to_size(chosen["prizes"], card),
            design=design,
            files=self.chosen_files,
        )
        # With no centre square the page disables the box. The choice then waits for another grid.
        if fixed_rows or card.has_centre or "free" in self.data:
            changes["free"] = chosen["free"]
        return changes

    def _has_answer_for(self, option: str) -> bool:
        if option == "square_opacity":
            return self.cleaned_data[option] is not None
        # The form shows the usual text as a blank, and leaving it blank changes nothing.
        if option == "free_text" and self._spells_usual_free_text:
            return bool(self.cleaned_data[option])
        # With an own font removed and no typeface chosen, the look decides.
        is_sent = option in self.data or f"remove_{option}" in self.data
        return is_sent or isinstance(self.fields[option], forms.BooleanField)
