from django.urls import include, path

from games.guests.views import guests, invitations
from games.models.roles import Action
from games.web.rules import Open, allow

_OF_AN_EVENT = [
    path("players", guests.index, name="guests"),
    path("players/add", guests.add, name="guests-add"),
    path("players/read", guests.read, name="guests-read"),
    path("players/links.csv", guests.export, name="guests-export"),
    path("players/erase", guests.erase, name="guests-erase"),
    path("players/send", invitations.send, name="guests-send"),
    path("players/send-new", invitations.send_new, name="guests-send-new"),
    path("players/print-new-names", guests.print_new_names, name="guests-print-new-names"),
    path("players/letter", invitations.preview, name="guests-letter"),
    path("players/letter.html", invitations.framed_preview, name="guests-letter-frame"),
    path("players/resend", invitations.resend, name="guests-resend"),
    path("players/<int:player>", guests.edit, name="guest-edit"),
    path("players/<int:player>/move", guests.move, name="guest-move"),
    path("players/<int:player>/remove", guests.remove, name="guest-remove"),
]
urlpatterns = [
    *allow(Open.BY_SECRET, path("u/<str:token>", invitations.unsubscribe, name="unsubscribe")),
    *allow(Action.EDIT, path("events/<uuid:pk>/", include(_OF_AN_EVENT))),
]
