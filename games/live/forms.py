from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.core.cards.capacity import MAX_CARDS
from games.events.programmes import EventChanges
from games.live.ticking import hours
from games.models import Event
from games.web.forms.fields import radios, whole_number
from games.web.forms.submitting import SettingsForm
from games.web.time_zones import zone_names


class PhonesForm(SettingsForm):
    shown_at = {"cards": "room_for_phones"}

    room_for_phones = whole_number(_("Room for how many players?"), MAX_CARDS, min_value=1)
    asks_names = forms.BooleanField(label=_("Ask each player for a name"), required=False)
    phones_see_calls = forms.BooleanField(
        label=_("Show the calls so far on phones"), required=False
    )


class _WallClockField(forms.DateTimeField):
    """It holds a time as a clock shows it. The form's zone says which clock."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override("UTC"):
            moment = super().to_python(value)
        if moment and not 1970 < moment.year < 3000:
            raise forms.ValidationError(_("Check the year."))
        return moment and moment.replace(tzinfo=None)


class TickingForm(SettingsForm):
    approval = radios(
        _("A finish counts"),
        {Event.AUTO: _("At once"), Event.BY_THE_HOST: _("When the host has looked at it")},
    )
    opens_at = _WallClockField(label=_("Play opens"), required=False)
    closes_at = _WallClockField(label=_("Play closes"), required=False)
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=lambda: [(n, n.replace("_", " ")) for n in zone_names()]
    )

    def __init__(self, data: QueryDict | None, event: Event) -> None:
        with hours.in_its_zone(event):
            shown = {"approval": event.approval, "time_zone": timezone.get_current_timezone_name()}
            times = {name: getattr(event, name) for name in ("opens_at", "closes_at")}
            clocks = {n: t and _on_the_clock(t) for n, t in times.items()}
        super().__init__(data, initial=shown | clocks)

    @property
    def changes(self) -> EventChanges:
        chosen, zone = self.cleaned_data, ZoneInfo(self.cleaned_data["time_zone"])
        opens, closes = (
            chosen[n] and chosen[n].replace(tzinfo=zone) for n in ("opens_at", "closes_at")
        )
        return EventChanges(
            approval=chosen["approval"], opens_at=opens, closes_at=closes, time_zone=zone.key
        )


def _on_the_clock(moment: datetime) -> datetime:
    return timezone.make_naive(moment).replace(second=0, microsecond=0)
