"""Teams' lives, as steps in any order, beside a plain model of who is in which."""

import itertools

import hypothesis
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from games.models import Event, Game, Membership, Round, Team, TeamInvitation
from tests.guests.steps import ok
from tests.teams.people import Person

_NUMBERS = itertools.count()
_ITEMS = [f"w{n}" for n in range(20)]
ANYONE, ANY = st.integers(0, 2), st.integers(0, 5)
ROLES = st.sampled_from(["owner", "editor", "helper"])
has_teams = precondition(lambda self: self.roles)


class Teams(RuleBasedStateMachine):
    @initialize()
    def begin(self):
        self.people = [Person(f"{next(_NUMBERS)}@example.org") for _ in range(3)]
        # An event's home is a team's id or a person.
        self.roles, self.invited, self.homes, self.kept_links = {}, {}, {}, set()
        self.make_team(0)
        for who, role in ((1, "owner"), (2, "editor")):
            self.invite(0, 0, who, role)
            self.accept(who)
        self.make_event(0, 1, False)

    def team(self, n):
        return list(self.roles)[n % len(self.roles)]

    def home(self, person, n):
        return [person, *self.roles][n % (len(self.roles) + 1)]

    def role(self, person, home):
        return self.roles[home].get(person) if home in self.roles else home is person and "owner"

    def api(self, person, home):
        return person.within(home if home in self.roles else None)

    def expect(self, answer, person, home, roles, is_possible=True):
        """Returns whether it was done, which the model must have foreseen."""
        role = self.role(person, home)
        foreseen = 404 if not role else 403 if role not in roles else 200 if is_possible else 409
        assert max(200, answer.status_code // 300 * answer.status_code) == foreseen, answer.text
        return foreseen == 200

    def lose(self, person, team, role=None):
        if role:
            self.roles[team][person] = role
        else:
            del self.roles[team][person]
        if role != "owner":
            for key in [k for k, (_, by) in self.invited.items() if (k[0], by) == (team, person)]:
                del self.invited[key]

    def has_another_owner(self, team, person):
        return any(role == "owner" for who, role in self.roles[team].items() if who is not person)

    @rule(who=ANYONE)
    def make_team(self, who):
        self.roles[self.people[who].make_team()] = {self.people[who]: "owner"}

    @has_teams
    @rule(who=ANYONE, n=ANY, whom=ANYONE, role=ROLES)
    def invite(self, who, n, whom, role):
        person, team, guest = self.people[who], self.team(n), self.people[whom]
        answer = person.invite(team, guest.email, role)
        if self.expect(answer, person, team, ["owner"], guest not in self.roles[team]):
            self.invited[team, guest] = role, person

    @precondition(lambda self: self.invited)
    @rule(who=ANYONE, n=ANY)
    def withdraw(self, who, n):
        team, guest = list(self.invited)[n % len(self.invited)]
        row = TeamInvitation.objects.get(team=team, email=guest.email)
        answer = self.people[who].api.send("delete", f"teams/{team}/invitations/{row.pk}")
        if self.expect(answer, self.people[who], team, ["owner"]):
            del self.invited[team, guest]

    @rule(who=ANYONE, declines=st.sampled_from([False, False, True]))
    def accept(self, who, declines=False):
        person = self.people[who]
        offers = ok(person.api.get("invitations"))["items"]
        assert {each["team_id"] for each in offers} == {t for t, p in self.invited if p is person}
        for offer in offers:
            role, _by = self.invited.pop((offer["team_id"], person))
            if declines:
                person.api.send("delete", f"invitations/{offer['id']}")
            else:
                ok(person.api.post(f"invitations/{offer['id']}/accept"))
                self.roles[offer["team_id"]][person] = role

    @has_teams
    @rule(who=ANYONE, n=ANY, whom=ANY, role=st.one_of(st.none(), ROLES))
    def change_or_remove(self, who, n, whom, role):
        person, team = self.people[who], self.team(n)
        member = list(self.roles[team])[whom % len(self.roles[team])]
        row = Membership.objects.get(team=team, account=member.account)
        path = f"teams/{team}/members/{row.pk}"
        answer = person.api.send(*(("patch", path, {"role": role}) if role else ("delete", path)))
        roles = ["owner", "editor", "helper"] if member is person and not role else ["owner"]
        is_possible = role == "owner" or self.has_another_owner(team, member)
        if self.expect(answer, person, team, roles, is_possible):
            self.lose(member, team, role)

    @rule(who=ANYONE, n=ANY, shares_a_game=st.booleans())
    def make_event(self, who, n, shares_a_game):
        person = self.people[who]
        api = self.api(person, home := self.home(person, n))
        words = api.post("lists", {"name": "Words", "items": _ITEMS})
        if self.expect(words, person, home, ["owner", "editor"]):
            games = ok(api.get("games"))["items"] if shares_a_game else []
            game = games or [ok(api.post("games", {"list_id": words.json()["id"], "grid": 3}), 201)]
            body = {"name": "Fair", "rounds": [{"game_id": game[0]["id"]}]}
            self.homes[ok(api.post("events", body), 201)["id"]] = home

    @precondition(lambda self: self.homes)
    @rule(which=ANY, n=ANY, kind=st.sampled_from(["events", "events", "games", "lists"]))
    def move(self, which, n, kind):
        event = list(self.homes)[which % len(self.homes)]
        source = self.homes[event]
        person = next(each for each in self.people if self.role(each, source) == "owner")
        game, target = Round.objects.get(event=event).saved_game, self.home(person, n)
        thing = {"events": event, "games": game.pk, "lists": game.word_list_id}[kind]
        body = {"team_id": None if target is person else target}
        answer = self.api(person, source).post(f"{kind}/{thing}/move", body)
        if self.expect(answer, person, target, ["owner", "editor"]) and kind == "events":
            self.homes[event] = target

    @has_teams
    @rule(who=ANYONE, n=ANY)
    def delete_team(self, who, n):
        person, team = self.people[who], self.team(n)
        if self.expect(person.api.send("delete", f"teams/{team}"), person, team, ["owner"]):
            del self.roles[team]
            self.forget(team)

    @rule(who=ANYONE)
    def delete_account(self, who):
        person = self.people[who]
        teams = [team for team, members in self.roles.items() if person in members]
        is_free = all(self.has_another_owner(team, person) for team in teams)
        answer = person.web.post("/accounts/delete", {"email": person.email})
        assert (answer.status_code == 302) == is_free
        if is_free:
            for team in teams:
                self.lose(person, team)
            self.forget(person)
            self.people[who] = Person(f"{next(_NUMBERS)}@example.org")

    def forget(self, home):
        self.homes = {event: at for event, at in self.homes.items() if at != home}
        self.invited = {key: offer for key, offer in self.invited.items() if home not in key}

    @invariant()
    def each_team_has_its_members_and_an_owner_for_a_sponsor(self):
        for team in Team.objects.filter(pk__in=self.roles):
            stored = dict(team.members.values_list("account__email", "role"))
            assert stored == {each.email: role for each, role in self.roles[str(team.pk)].items()}
            assert stored[team.workspace.keeper.email] == "owner"

    @invariant()
    def nothing_is_lost_and_nothing_rests_on_another_workspace(self):
        assert Event.objects.filter(pk__in=self.homes).count() == len(self.homes)
        for row in Round.objects.filter(event__in=self.homes):
            game = Game.objects.get(pk=row.saved_game_id)
            assert row.event.workspace_id == game.workspace_id == game.word_list.workspace_id
            assert list(game.word_list.contents.texts) == _ITEMS

    @invariant()
    def only_members_see_an_event_or_hold_its_host_link(self):
        for event in Event.objects.filter(pk__in=self.homes):
            home = self.homes[str(event.pk)]
            for person in self.people:
                is_member = bool(self.role(person, home))
                answer = self.api(person, home).get(f"events/{event.pk}")
                assert (answer.status_code == 200) == is_member
                if is_member:
                    self.kept_links.add((person, event.host_token))
                assert is_member or (person, event.host_token) not in self.kept_links


def test_teams_keep_their_work_their_owners_and_their_secrets(site):
    run_state_machine_as_test(
        Teams, settings=hypothesis.settings(max_examples=10, stateful_step_count=20)
    )
