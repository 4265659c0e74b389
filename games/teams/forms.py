from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.guest_lists.addresses import LONGEST_ADDRESS
from games.models.owned import MAX_NAME_LENGTH
from games.models.roles import Role
from games.web.forms.fields import LineField
from games.web.forms.submitting import ActionForm, SettingsForm
from games.web.spaces import Space


class TeamForm(SettingsForm):
    name = LineField(label=_("Name of the team"), max_length=MAX_NAME_LENGTH)


class DeletionForm(forms.Form):
    name = LineField(label=_("Type the team’s name to confirm"), max_length=MAX_NAME_LENGTH)

    def __init__(self, *args: Any, name: str) -> None:
        super().__init__(*args)
        self._name = name

    def clean_name(self) -> str:
        if self.cleaned_data["name"].casefold() != self._name.casefold():
            raise forms.ValidationError(_("That is not the name of this team."))
        return self._name


class InvitationForm(ActionForm):
    shown_at = {"status": "email"}

    email = LineField(label=_("Their email address"), max_length=LONGEST_ADDRESS)
    role = forms.TypedChoiceField(
        label=_("Role"),
        choices=Role.choices[::-1],
        coerce=Role,
        initial=Role.HELPER,
        widget=forms.RadioSelect,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].widget = forms.EmailInput(attrs={"autocomplete": "off"})


class FirstInvitationForm(InvitationForm):
    """It makes a team for an event, as it invites someone to help."""

    shown_at = {}

    name = LineField(
        label=_("Name of the team"),
        help_text=_("Such as your school, club or committee."),
        max_length=MAX_NAME_LENGTH,
    )


class MoveForm(ActionForm):
    to = forms.ChoiceField(label=_("Move it to"), widget=forms.RadioSelect)

    def __init__(self, *args: Any, destinations: Sequence[Space], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = cast(forms.ChoiceField, self.fields["to"])
        field.choices = [(each.key, each.name) for each in destinations]
        field.initial = destinations[0].key if len(destinations) == 1 else None
