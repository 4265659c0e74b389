"""Each person has a browser and a token."""

from django.test import Client

from bingo_site.accounts.models import ApiToken, User
from tests.guests.steps import ok
from tests.harness.api import Api


class Person:
    def __init__(self, email):
        self.email, self.account = email, User.objects.for_email(email)
        self.token, self.web = ApiToken.issue(self.account), Client()
        self.web.force_login(self.account)
        self.api = self.within(None)

    def within(self, team):
        """Returns the API, with the header that names the team."""
        api = Api.__new__(Api)
        headers = {"Authorization": f"Bearer {self.token}"}
        api.client = Client(headers=headers | ({"Bingo-Team": team} if team else {}))
        return api

    def make_team(self, name="Hill School"):
        return ok(self.api.post("teams", {"name": name}), 201)["id"]

    def invite(self, team, email, role):
        return self.api.post(f"teams/{team}/invitations", {"email": email, "role": role})

    def bring(self, team, role, email=""):
        """Returns a new member, with the path of their membership."""
        person = Person(email or f"{role}@example.org")
        invitation = ok(self.invite(team, person.email, role), 201)["id"]
        member = ok(person.api.post(f"invitations/{invitation}/accept"))
        person.path = f"teams/{team}/members/{member['id']}"
        return person


def code_of(response):
    return response.status_code, response.json()["errors"][0]["code"]
