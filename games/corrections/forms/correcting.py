"""Defines the form that corrects cards."""

import hashlib
import json
from contextlib import suppress
from functools import cached_property
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from games.core.cards.marking import BY_PLAYERS
from games.core.cards.programme import LONGEST_PRIZE_NAME
from games.core.cards.rounds import LONGEST_LABEL
from games.core.corrections import asking
from games.core.corrections.changes import Change, across_rounds, design_changes, entries_of
from games.core.lists.contents import Entry
from games.core.lists.limits import MAX_ITEM_LENGTH
from games.core.play.patterns import label_of
from games.core.printing.design import FONT_FIELDS, OPTIONS, PICTURE_FIELDS, Design
from games.core.printing.pages.tiling import per_page_choices
from games.core.printing.text.typefaces import is_font_file
from games.core.refusal import Refusal
from games.corrections import saved_edits, wording
from games.corrections.drafts import Correction, changes_to_event, overruling
from games.events.forms.programme import date_field, name_field
from games.library.design_files import DesignFile, file_in, with_file
from games.library.forms.design import design_field, show_usual_free_text
from games.library.forms.design_files import DesignFilesForm, signed_file
from games.models import Event, WordList
from games.web.forms.fields import LineField, SetByScript, several

# Each of so many edits to the saved games has a tick of its own. The rest share one.
_MOST_TICKS = 50
_DAMAGED = _("The items arrived damaged. Reload the page.")


class _EditedItem(BaseModel):
    """Whatever is None was not touched."""

    text: str | None = None
    second_line: str | None = None
    clues: dict[int, str] = Field({}, max_length=100)
    # This is the token of an upload.
    picture: str | None = None


_ITEMS = TypeAdapter(dict[int, _EditedItem])


class CorrectionForm(DesignFilesForm):
    """Corrects the event, and one of its games in all the rounds that play it.

    Only what differs from what the page showed is a change. So a page that is out of date takes
    back nobody else's correction.
    """

    shown_at = {"items": ""}

    name, date = name_field(), date_field()
    items = forms.CharField(required=False, widget=forms.Textarea({"hidden": True}))
    shown = forms.CharField(required=False, widget=SetByScript)
    corrects_list = forms.BooleanField(required=False, initial=True)
    every_round = forms.BooleanField(label=_("Make these changes in every round"), required=False)

    def __init__(self, *args: Any, event: Event, index: int, **kwargs: Any) -> None:
        self.event, self.plan, self.index = event, event.ready_deal.plan, index
        self.game = self.plan.rounds[index]
        files = {name: file_in(self.game.design, name) for name in (*PICTURE_FIELDS, *FONT_FIELDS)}
        if self.plan.options.has_cover:
            files["cover"] = DesignFile(event.logo) if event.logo else None
        super().__init__(*args, workspace_id=event.workspace_id, saved=files, **kwargs)
        self.initial = {"name": event.name, "date": event.date and event.date.isoformat()}
        self._add_design_fields()
        self._add_round_fields()
        show_usual_free_text(self)
        names = {f"{name}_file": file and file.name for name, file in files.items()}
        self._now: dict[str, Any] = {**self.initial, **names, "deal": event.deal_id}
        self.initial["shown"] = json.dumps(self._now)

    def _add_design_fields(self) -> None:
        rules, design = self.plan.looks[self.index].rules, self.game.design
        has_use = {
            "captions": rules.pictures,
            "stack_fractions": not rules.has_numbers,
            "free_text": rules.free,
            "logo_place": rules.free,
            "marking": False,
            "pads": self.plan.per_book,
            "proof": design.marking == BY_PLAYERS,
            "sign_squares": design.marking != BY_PLAYERS,
        }
        options = [name for name in OPTIONS if has_use.get(name, True)]
        self.fields |= {name: design_field(name) for name in options}
        self.initial.update({name: getattr(design, name) for name in options})
        self.initial.update({name: "" for name in FONT_FIELDS if is_font_file(self.initial[name])})
        if not self.plan.per_book:
            field: Any = self.fields["per_page"]
            offered = ("", *per_page_choices(bool(rules.strip)))
            field.choices = [choice for choice in field.choices if choice[0] in offered]

    def _add_round_fields(self) -> None:
        for index in self.own_rounds:
            round_ = self.plan.rounds[index]
            if round_.banner.label:
                label = LineField(label=_("Label"), max_length=LONGEST_LABEL, required=False)
                self._add(f"label_{index}", label, round_.banner.label)
            for place, (pattern, name) in enumerate(round_.prizes):
                prize = LineField(
                    label=label_of(pattern), max_length=LONGEST_PRIZE_NAME, required=False
                )
                prize.widget.attrs["placeholder"] = _("What it wins")
                self._add(f"prize_{index}_{place}", prize, name)

    def _add(self, name: str, field: forms.Field, value: str) -> None:
        self.fields[name], self.initial[name] = field, value

    @cached_property
    def games(self) -> list[list[int]]:
        """Groups the rounds that have one list and one look."""
        rounds: dict[object, list[int]] = {}
        for index, each in enumerate(self.plan.rounds):
            rounds.setdefault((each.setup, each.design), []).append(index)
        return list(rounds.values())

    @property
    def own_rounds(self) -> list[int]:
        return next(rounds for rounds in self.games if self.index in rounds)

    @property
    def round_fields(self) -> list[tuple[str, list[forms.BoundField]]]:
        def fields_of(index: int) -> list[forms.BoundField]:
            own = (f"label_{index}_", f"prize_{index}_")
            return [self[name] for name in self.fields if f"{name}_".startswith(own)]

        return [(self.plan.rounds[n].banner.label, fields_of(n)) for n in self.own_rounds]

    @property
    def item_facts(self) -> dict[str, Any]:
        """The page's script reads these to draw the items."""
        setup = self.game.setup
        pictures = reverse("caller-picture", args=[self.event.host_token, "-"]).removesuffix("-")
        items = [
            {
                "text": entry.text,
                **({"second_line": entry.second_line} if setup.second_lines else {}),
                **({"clues": entry.clues or [""]} if setup.clues else {}),
                **({"picture": pictures + entry.picture} if entry.picture else {}),
            }
            for entry in entries_of(setup)
        ]
        return {"items": items, "longest": MAX_ITEM_LENGTH}

    @cached_property
    def saved_list(self) -> WordList | None:
        rounds = self.event.rounds.filter(index=self.index)
        lists = WordList.summaries(self.event.workspace_id)
        return lists.filter(pk__in=rounds.values("saved_game__word_list")).first()

    @cached_property
    def saved_edits(self) -> saved_edits.SavedEdits:
        return saved_edits.of(self.event)

    @cached_property
    def offers(self) -> list[dict[str, Any]]:
        """A tick names its changes by their digest, so it accepts none that it did not show."""
        changes, ticked = self.saved_edits.changes, several(self.data, "accept")
        groups = [*([each] for each in changes[:_MOST_TICKS]), changes[_MOST_TICKS:]]
        labels = [each.banner.label for each in self.plan.rounds]
        return [
            {
                "changes": group,
                "lines": [] if group[1:] else wording.lines_of(group[0], labels),
                "key": (key := hashlib.sha256(json.dumps(group).encode()).hexdigest()[:16]),
                "is_ticked": key in ticked or not self.is_bound,
            }
            for group in groups
            if group
        ]

    def clean_items(self) -> dict[int, _EditedItem]:
        with suppress(ValidationError):
            edited = _ITEMS.validate_json(self.cleaned_data["items"] or "{}")
            if all(0 <= place < len(self.game.setup.items) for place in edited):
                return edited
        self.add_error(None, _DAMAGED)
        return {}

    def clean_shown(self) -> dict[str, Any]:
        with suppress(ValueError, RecursionError):
            if isinstance(shown := json.loads(self.cleaned_data["shown"]), dict):
                return self._now | shown
        return self._now

    def correction(self) -> Correction:
        accepted = [
            each for offer in self.offers if offer["is_ticked"] for each in offer["changes"]
        ]
        return Correction(self.event, overruling(self._typed() if self.is_bound else [], accepted))

    def typed_items(self) -> list[Change]:
        """They hold in every round that has this list, whatever its look."""
        entries, items = entries_of(self.game.setup), self.game.setup.labels
        edited = self.cleaned_data["items"].items()
        changes = asking.of_entries((entries[n], self._edited(entries[n], to)) for n, to in edited)
        return across_rounds(changes if r.setup.labels == items else [] for r in self.plan.rounds)

    def _edited(self, entry: Entry, edit: _EditedItem) -> Entry:
        clues = [edit.clues.get(place, clue) for place, clue in enumerate(entry.clues or [""])]
        file = signed_file(self.event.workspace_id, "logo", edit.picture or "")
        return entry._replace(
            text=entry.text if edit.text is None else edit.text,
            second_line=entry.second_line if edit.second_line is None else edit.second_line,
            clue=clues[0],
            more_clues=tuple(clues[1:]),
            picture=file.name if file else entry.picture,
        )

    def _typed(self) -> list[Change]:
        if self.cleaned_data["shown"]["deal"] != self.event.deal_id:
            message = _("The event has been dealt again since you opened this. Reload the page.")
            raise Refusal(None, str(message))
        changes, wanted = self.typed_items(), self._touched("name", "date")
        if self._has_new_file("cover"):
            wanted["logo"] = logo.name if (logo := self.chosen_files["cover"]) else ""
        rounds = (
            range(len(self.plan.rounds)) if self.cleaned_data["every_round"] else self.own_rounds
        )
        changes += across_rounds(
            design_changes(each.design, self._design(each.design)) if index in rounds else []
            for index, each in enumerate(self.plan.rounds)
        )
        for index in self.own_rounds:
            round_ = self.plan.rounds[index]
            for label in self._touched(f"label_{index}").values():
                changes.append(Change("label", "", round_.banner.label, label, (index,)))
            for place, prize in enumerate(round_.prizes):
                for name in self._touched(f"prize_{index}_{place}").values():
                    changes += asking.of_prize(self.plan, index, prize.pattern, name)
        # An event that was named after the title on its cards has the same mistake.
        for change in (each for each in changes if (each.kind, each.name) == ("design", "title")):
            if change.before == self.event.name and len(change.rounds) == len(self.plan.rounds):
                wanted.setdefault("name", change.after)
        return changes + changes_to_event(self.event, **wanted)

    def _design(self, design: Design) -> Design:
        design = design.with_choices(self._touched(*OPTIONS))
        for name in (*PICTURE_FIELDS, *FONT_FIELDS):
            file = self.chosen_files.get(name)
            if name in FONT_FIELDS and not file and self._has_new_file(name):
                design = design.with_choices({name: self.cleaned_data[name]})
            elif self._has_new_file(name) or (file and self._touched(name)):
                design = with_file(design, name, file)
        return design.with_blanks_filled()

    def _touched(self, *names: str) -> dict[str, Any]:
        """A box that is not ticked is the only control that sends nothing."""
        shown, chosen = self.cleaned_data["shown"], self.cleaned_data
        sent = (
            name
            for name in names
            if name in self.fields
            and (name in self.data or isinstance(self.fields[name], forms.BooleanField))
        )
        return {n: chosen[n] for n in sent if str(chosen[n] or "") != str(shown[n] or "")}

    def _has_new_file(self, name: str) -> bool:
        file, key = self.chosen_files.get(name), f"{name}_file"
        return key in self._now and (file.name if file else None) != self.cleaned_data["shown"][key]
