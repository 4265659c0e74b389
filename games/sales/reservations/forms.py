from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.guest_lists.addresses import LONGEST_ADDRESS, is_address
from games.core.guest_lists.checking import LONGEST_NAME
from games.models import Event
from games.models.event import LARGEST_HALL, LONGEST_POSTER_NOTE
from games.sales.reservations.limits import MOST_BOOKS
from games.sales.selling import MOST_A_SALE
from games.web.forms.fields import LineField, radios, whole_number
from games.web.forms.submitting import ActionForm, SettingsForm


class HallForm(SettingsForm):
    hall_size = whole_number(
        _("The hall’s size, in books"),
        LARGEST_HALL,
        min_value=1,
        max_value=LARGEST_HALL,
        help_text=_("Reservations stop once so many are reserved or sold."),
    )
    poster_note = LineField(
        label=_("Time and place"),
        help_text=_("Optional. It is on the poster, on its page and in the mail."),
        max_length=LONGEST_POSTER_NOTE,
        required=False,
    )

    def values_in(self, event: Event) -> dict[str, object]:
        return {name: getattr(event, name) for name in self.fields}


class RequestForm(ActionForm):
    name = LineField(
        label=_("Your name"),
        help_text=_("The door finds your books by it."),
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"autocomplete": "name"}),
    )
    email = LineField(
        label=_("Your email address"),
        help_text=_("We send you a link. Your books are reserved once you confirm there."),
        max_length=LONGEST_ADDRESS,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
    books = radios(_("How many books?"), {n: n for n in range(1, MOST_BOOKS + 1)}, int, initial=1)

    def offer_up_to(self, left: int) -> None:
        self.fields["books"].widget.choices = [(n, n) for n in range(1, min(left, MOST_BOOKS) + 1)]

    def clean_email(self) -> str:
        if not is_address(email := str(self.cleaned_data["email"])):
            raise forms.ValidationError(_("That is not an email address. Check it for a typo."))
        return email


class TelephoneForm(ActionForm):
    name = LineField(label=_("Name"), max_length=LONGEST_NAME)
    books = whole_number(
        _("How many books?"), MOST_A_SALE, min_value=1, max_value=MOST_A_SALE, initial=1
    )
    email = LineField(
        label=_("Email address"),
        help_text=_("Optional. No mail is sent."),
        max_length=LONGEST_ADDRESS,
        required=False,
        widget=forms.EmailInput,
    )
