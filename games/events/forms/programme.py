"""The programme editor's rounds travel as one JSON field, since they have thousands of parts."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from games.core import language
from games.core.cards.programme import LONGEST_PRIZE_NAME, Prize
from games.core.cards.rounds import COLOURS, LONGEST_LABEL, MAX_ROUNDS
from games.core.cards.rules import Rules
from games.core.language import LANGUAGES, card_language, current_language
from games.core.play.patterns import DEFAULT_PRIZES, MAX_PRIZES, SHAPES, label_of
from games.core.play.stakes import Stake
from games.core.refusal import Refusal
from games.core.text import one_line
from games.events import outline
from games.events.programmes import EventChanges, RoundChoice, choices_of, is_dealt
from games.library.design_files import DesignFile
from games.library.forms.design_files import DesignFilesForm
from games.models import Event
from games.models.owned import MAX_NAME_LENGTH
from games.web.forms.fields import LineField
from games.web.forms.money import AmountField, currency_choices
from games.web.forms.submitting import ActionForm

# The longest programme, with every character escaped, is well under this.
_MOST_CHARACTERS = 500_000


class _PrizeRow(BaseModel):
    pattern: str = Field(max_length=100)
    name: str = ""
    # Another page sets this, and the editor only carries it along with its prize.
    stake: Stake | None = None


class _RoundRow(BaseModel):
    # This is the id of a saved game, or the number of the event's own copy of a deleted one.
    game: str = Field(max_length=36)
    label: str = ""
    colour: str = ""
    prizes: list[_PrizeRow] = Field([], fail_fast=True)
    skips: bool = False

    @classmethod
    def of(cls, choice: RoundChoice) -> "_RoundRow":
        return cls(
            game=str(choice.game_id or choice.frozen_id or ""),
            label=choice.label,
            colour=choice.colour,
            prizes=[
                _PrizeRow(**p._asdict(), stake=choice.stakes.get(p.pattern)) for p in choice.prizes
            ],
            skips=choice.skips_unused,
        )

    def choice(self) -> RoundChoice:
        game_id = frozen_id = None
        with suppress(ValueError):
            if "-" in self.game:
                game_id = UUID(self.game)
            else:
                frozen_id = int(self.game)
        prizes = tuple(Prize(prize.pattern, one_line(prize.name)) for prize in self.prizes)
        label = one_line(self.label)
        stakes = {prize.pattern: prize.stake for prize in self.prizes if prize.stake}
        return RoundChoice(game_id, label, self.colour, prizes, self.skips, frozen_id, stakes)


_ROWS = TypeAdapter(list[_RoundRow])


def name_field() -> forms.Field:
    return LineField(
        label=_("Name of the event"),
        max_length=MAX_NAME_LENGTH,
        error_messages={"required": _("Give the event a name.")},
    )


def date_field() -> forms.Field:
    return forms.DateField(
        label=_("Date"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        error_messages={"invalid": _("Write the date like 2030-12-31, or leave it blank.")},
    )


class DuplicateForm(ActionForm):
    name = name_field()
    with_guests = forms.BooleanField(
        label=_("Copy the guest list too"),
        help_text=_("In the copy, each guest gets a new link and has not been mailed."),
        required=False,
    )


class ProgrammeForm(DesignFilesForm):
    name, date = name_field(), date_field()
    language = forms.ChoiceField(
        label=_("Language of the event"),
        help_text=_("It is used for new cards, for the guests’ mail and for anything read aloud."),
        choices=LANGUAGES,
        required=False,
    )
    price = AmountField(
        label=_("Price of a book"),
        help_text=_("With a price, you get a page for the door, prize money and a report."),
        required=False,
    )
    currency = forms.ChoiceField(label=_("Currency"), choices=currency_choices, required=False)
    # After Back, a browser restores a text area, but not a hidden field.
    rounds = forms.CharField(required=False, widget=forms.Textarea({"hidden": True}))

    def __init__(
        self,
        *args: Any,
        event: Event,
        rounds: Sequence[RoundChoice] | None = None,
        usual_currency: str = "",
        **kwargs: Any,
    ) -> None:
        """It starts from these `rounds`, or else from the event's own."""
        logo = DesignFile(event.logo) if event.logo else None
        super().__init__(*args, workspace_id=event.workspace_id, saved={"logo": logo}, **kwargs)
        self._event, self._round_refusal = event, dict[str, object]()
        # Rounds that were typed before the cards were dealt are shown again, with the refusal.
        self.is_settled = is_dealt(event) and "rounds" not in self.data
        self._rounds = choices_of(event) if rounds is None else rounds
        rows = [_RoundRow.of(choice) for choice in self._rounds]
        self.initial = {name: getattr(event, name) for name in ("name", "date")}
        is_new = not event.created_at
        self.initial["language"] = card_language(current_language()) if is_new else event.language
        self.initial["rounds"] = _ROWS.dump_json(rows, exclude_none=True).decode()
        self.initial |= {"price": event.price, "currency": event.currency or usual_currency}

    def clean_rounds(self) -> list[RoundChoice]:
        if len(sent := self.cleaned_data["rounds"] or "[]") <= _MOST_CHARACTERS:
            with suppress(ValidationError):
                return [row.choice() for row in _ROWS.validate_json(sent)]
        raise forms.ValidationError(_("The rounds arrived damaged. Reload the page."))

    def show(self, refusal: Refusal) -> None:
        if refusal.round:
            self._round_refusal = {"round": refusal.round, "message": refusal.message}
        else:
            own = refusal.field in ("name", "price", "currency")
            self.add_error(refusal.field if own else None, refusal.message)

    @property
    def changes(self) -> EventChanges:
        chosen = self.cleaned_data
        changes = EventChanges(name=chosen["name"], date=chosen["date"])
        if chosen["language"]:
            changes["language"] = chosen["language"]
        if "price" in self.data:
            changes["price"] = chosen["price"]
            if chosen["price"] is not None:
                changes["currency"] = chosen["currency"]
        if not self.is_settled:
            changes["rounds"] = chosen["rounds"]
            changes["logo"] = logo.name if (logo := self.chosen_files["logo"]) else ""
        return changes

    @property
    def facts(self) -> dict[str, Any]:
        """The page's script reads these to draw the rounds."""
        cards: dict[Rules, int] = {}

        def offered(key: object, name: object, card: Rules, **more: object) -> dict[str, object]:
            place = cards.setdefault(card, len(cards))
            own_columns = not card.per_row and len(card.pools) > 1
            known = {"prizes": DEFAULT_PRIZES, "canSkip": own_columns, "card": place}
            return {"key": str(key), "name": name, **known, **more}

        games = []
        for game in outline.saved_games(self._event.workspace_id).order_by("name", "created_at"):
            columns = {"canSkip": True} if game.word_list and game.word_list.columns else {}
            card = outline.blank_card(game)
            games.append(offered(game.pk, game.name, card, prizes=game.prizes, **columns))
        copies = self._event.rounds.filter(game__in=[each.frozen_id for each in self._rounds])
        for key, card in outline.frozen_cards(copies).items():
            games.append(offered(key, _("A deleted game, as it was"), card, isCopy=True))
        return {
            "games": games,
            "cards": [_card_facts(card) for card in cards],
            "labels": {name: label_of(name) for name in SHAPES},
            "colours": COLOURS,
            "usualLabels": language.in_each_language(language.gettext("Round {n}", n="#")),
            "language": self._event.language,
            "most": {
                "rounds": MAX_ROUNDS,
                "prizes": MAX_PRIZES,
                "label": LONGEST_LABEL,
                "name": LONGEST_PRIZE_NAME,
            },
            "refusal": self._round_refusal,
        }


def _card_facts(card: Rules) -> dict[str, object]:
    pictures = {name: outline.picture_of(name, card) for name in SHAPES}
    return {
        "pictures": {name: picture for name, picture in pictures.items() if picture},
        # Nothing can be drawn on a ticket, whose blanks lie anywhere.
        "grid": None if card.per_row else [card.rows, card.columns],
    }
