from django.urls import path

from games.models import Event, Game, WordList
from games.models.roles import Action
from games.teams.views import history, invitations, moves, teams
from games.web.rules import Open, allow

urlpatterns = [
    *allow(
        Open.TO_ACCOUNTS,
        path("teams/", teams.index, name="teams"),
        path("teams/switch", teams.switch, name="team-switch"),
        path("invitations/<uuid:invitation>/answer", invitations.answer, name="invitation-answer"),
    ),
    *allow(
        Open.BY_SECRET, path("invitations/<uuid:invitation>", invitations.page, name="invitation")
    ),
    *allow(Action.SEE, path("teams/<uuid:team>", teams.page, name="team"), to_post=Action.MANAGE),
    *allow(Action.SEE, path("teams/<uuid:team>/members/<int:member>", teams.member, name="member")),
    *allow(Action.EDIT, path("events/<uuid:pk>/history", history.page, name="event-history")),
    *allow(
        Action.MANAGE,
        path("teams/<uuid:team>/delete", teams.delete, name="team-delete"),
        path("teams/<uuid:team>/withdraw/<uuid:invitation>", teams.withdraw, name="team-withdraw"),
        path("lists/<uuid:pk>/move", moves.move, {"kind": WordList}, name="list-move"),
        path("games/<uuid:pk>/move", moves.move, {"kind": Game}, name="game-move"),
        path("events/<uuid:pk>/move", moves.move, {"kind": Event}, name="event-move"),
        path("events/<uuid:pk>/help", moves.ask_for_help, name="event-help"),
    ),
]
