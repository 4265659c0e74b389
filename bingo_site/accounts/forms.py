from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from bingo_site.accounts.models import User
from games.core.guest_lists.addresses import LONGEST_ADDRESS
from games.web.forms.submitting import ActionForm


class AddressForm(ActionForm):
    email = forms.EmailField(label=_("Email address"), max_length=LONGEST_ADDRESS)

    def clean_email(self) -> str:
        account = User(email=self.cleaned_data["email"].lower())
        if not account.can_get_mail:
            raise ValidationError(_("No mail can reach this address. Give a real one."))
        return account.email
