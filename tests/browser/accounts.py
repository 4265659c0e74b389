"""The tests share one site, and each has an account of its own on it."""

import ast
import itertools
from dataclasses import dataclass

from tests.harness.processes import wait_for
from tests.harness.sites import Site

_AT_ONCE = 80
_MAKE = """
from django.test import Client
from bingo_site.accounts.models import ApiToken, User

for email in {emails}:
    account, client = User.objects.for_email(email), Client()
    client.force_login(account)
    print((email, ApiToken.issue(account), client.cookies["sessionid"].value))
"""


@dataclass
class Account(Site):
    """This is the site as one organiser meets it."""

    email: str = ""
    session: str = ""

    @property
    def cookie(self):
        return {"name": "sessionid", "value": self.session}

    def mail_about(self, words):
        def arrived():
            return [m for m in self.mails() if m["To"] == self.email and words in m["Subject"]]

        return wait_for(arrived, f"a mail about “{words}”")[-1]


def accounts_on(site):
    """They are made many at a time, since most of the cost is in starting Django."""
    for first in itertools.count(step=_AT_ONCE):
        emails = [f"organiser{first + n}@example.org" for n in range(_AT_ONCE)]
        for line in site.run_python(_MAKE.format(emails=emails)).splitlines():
            email, token, session = ast.literal_eval(line)
            account = Account(site.url, site.folder, site.settings, email=email, session=session)
            account.token = token
            yield account
